import { Option } from "commander";

/** The `--format` option with the choices text and json. `what` completes the help text "how to print". */
export const textOrJson = (what: string) =>
  new Option("--format <format>", `how to print ${what}`).choices(["text", "json"]).default("text");
