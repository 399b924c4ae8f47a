import { Argument, Command } from "commander";
import { toolchain, type ProgramName } from ".";
import { command } from "../command";
import { programs } from "./programs";

command(async () => {
  const { args } = new Command("npm run toolchain --")
    .description("Gets the programs, and prints a folder that holds them.")
    .addArgument(new Argument("<program...>").choices(Object.keys(programs)))
    .parse();
  console.log(await toolchain(args as ProgramName[]));
});
