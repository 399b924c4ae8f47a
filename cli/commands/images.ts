import { InvalidArgumentError, type Command } from "commander";
import { isMirror, MIRROR_FORM } from "../../lib/contracts/images/mirror";
import { ExitCode } from "../exit-code";
import type { ImagesOptions } from "../../operations/images";
import { print, printError } from "../print";
import { safeJson } from "../formatters/safe-json";
import { printable } from "../formatters/terminal";
import { textOrJson } from "../options/format";
import { addProjectOptions } from "../options/project";

export function addImages(program: Command): void {
  addProjectOptions(program.command("images"))
    .description("list the images to mirror, and pin their tags to digests")
    .option("-s, --stack <name>", "every image that this Pulumi stack would run (default: the components' own)")
    .option("--mirror <registry>", "print each one's place in this mirror (default: the stack's mirror)", parseMirror)
    .option("--pin", "look up the tags that plimsoll.lock.json lacks, and add their digests to it")
    .option("--update", "with --pin, look up the tags that it has as well")
    .addOption(textOrJson("them"))
    .addHelpText("after", "\nExit code: 0 the list is complete, 2 something was not inspected or could not be done.")
    .action(async (options: ImagesOptions & { format: "text" | "json" }) => {
      const { result, notes } = await (await import("../../operations/images/index.js")).listImages(options);
      const lines = result.images.map(({ image, mirror }) => `${printable([image, mirror ?? []].flat().join(" "))}\n`);
      await print(options.format === "json" ? [safeJson(result)] : lines);
      for (const note of notes) printError(printable(note));
      if (result.notInspected.length > 0) process.exitCode = ExitCode.couldNotRun;
    });
}

function parseMirror(text: string): string {
  if (!isMirror(text)) throw new InvalidArgumentError(`It must be ${MIRROR_FORM}.`);
  return text;
}
