import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";

/**
 * Holds what the code offers against a list of what users were promised. `npm run record-api` adds to the list, and
 * never takes from it, so that no break is accepted by habit.
 */
export function expectApiUnchanged(list: string, offered: readonly string[]): void {
  const file = join(__dirname, list);
  const read = () => (existsSync(file) ? readFileSync(file, "utf8").split("\n").filter(Boolean) : []);
  if (process.env.RECORD_API) writeFileSync(file, `${[...new Set([...read(), ...offered])].sort().join("\n")}\n`);

  const [promised, today] = [new Set(read()), new Set(offered)];
  expect({
    "gone, which breaks users": [...promised].filter((line) => !today.has(line)),
    "new: run `npm run record-api`": [...today].filter((line) => !promised.has(line)),
  }).toEqual({ "gone, which breaks users": [], "new: run `npm run record-api`": [] });
}
