import { InvalidArgumentError } from "commander";

export function parseSeconds(text: string): number {
  if (!/^[1-9]\d*s?$/.test(text)) throw new InvalidArgumentError("Give a whole number of seconds.");
  return parseInt(text);
}
