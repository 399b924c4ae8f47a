import { readdirSync } from "node:fs";
import { join } from "node:path";
import { pathsIn, replaced } from "./paths";
import { collectCases } from "./rule-table";

// The rules' own cases are the starting points, since random objects seldom get past a rule's first line.
const folder = join(__dirname, "../rules");
export const cases = collectCases(() => {
  for (const file of readdirSync(folder, { recursive: true }))
    if (file.endsWith(".test.ts")) jest.requireActual(join(folder, file));
});
export const objects = cases.flatMap(({ given }) => given).filter((given) => !given.$subject);

export { pathsIn, replaced };

const fieldsOf = (object) => pathsIn(object).filter(([key]) => key !== "apiVersion" && key !== "kind");

/** Each case, with each field of each of its objects replaced in turn. */
export function* variationsOf(selected, replace) {
  for (const { rule, given, settings } of selected) {
    const list = [given].flat();
    for (const [index, object] of list.entries()) {
      for (const path of object.$subject ? [] : fieldsOf(object))
        yield { rule, settings, path, given: list.with(index, replaced(object, path, replace)) };
    }
  }
}
