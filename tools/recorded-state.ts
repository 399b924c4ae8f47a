import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync, gzipSync } from "node:zlib";
import { checkout } from "./checkout";

/** A folder for each release, with a program that was written against it and the state which that left. */
export const RELEASES = join(checkout, "test/e2e/upgrades/releases");

/** The provider would replace everything if its folder were another. */
const RENDER_FOLDER = "<render folder>";

/** Longer texts are the bundled services, whose ConfigMaps any release may replace. */
const LONGEST_TEXT = 20_000;

const stateFile = (release: string) => join(RELEASES, release, "state.json.gz");

/** A project that declares a release's program, with these options for each component. */
export function projectFilesOf(release: string, options = "{}"): Record<string, string> {
  return {
    "program.ts": readFileSync(join(RELEASES, release, "program.ts"), "utf8"),
    "index.ts": `require("./program").declare(${options});\n`,
  };
}

export function writeState(release: string, exported: string, renderTo: string): void {
  const state: unknown = JSON.parse(exported.replaceAll(renderTo, RENDER_FOLDER), (key, value: unknown) => {
    // They hold this machine's paths.
    if (key === "sourcePosition" || key === "stackTrace") return undefined;
    return typeof value === "string" && value.length > LONGEST_TEXT ? "<left out>" : value;
  });
  writeFileSync(stateFile(release), gzipSync(JSON.stringify(state), { level: 9 }));
}

export function readState(release: string, renderTo: string): string {
  return gunzipSync(readFileSync(stateFile(release)))
    .toString()
    .replaceAll(RENDER_FOLDER, renderTo);
}
