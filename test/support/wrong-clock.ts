import { renameSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { scratchFolder } from ".";

const PRELOAD = `const { readFileSync } = require("node:fs");
const TrueDate = Date;
const now = () => TrueDate.now() + Number(readFileSync(__dirname + "/skew", "utf8"));
globalThis.Date = new Proxy(TrueDate, {
  construct: (_, args) => new TrueDate(...(args.length > 0 ? args : [now()])),
  get: (_, key) => (key === "now" ? now : TrueDate[key]),
});
`;

/** A wall clock for the Node.js processes that get `env`. A test can move it while they run. */
export function wrongClock(skewMs: number) {
  const folder = scratchFolder({ "preload.js": PRELOAD, skew: String(skewMs) });
  return {
    env: { NODE_OPTIONS: `--require=${join(folder, "preload.js")}` },
    jumpTo(newSkewMs: number): void {
      writeFileSync(join(folder, "next"), String(newSkewMs));
      renameSync(join(folder, "next"), join(folder, "skew"));
    },
  };
}
