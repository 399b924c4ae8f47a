import { Option } from "commander";

/** The `--format` of a command that prints for a person or for a script. `what` completes "how to print". */
export const textOrJson = (what: string) =>
  new Option("--format <format>", `how to print ${what}`).choices(["text", "json"]).default("text");
