import type { Format } from "./report";

/** One finding to a line, so that the report stays easy to grep and to diff. */
export const formatJson: Format = function* ({ target, profile, findings, exceptions, errors, summary }) {
  yield `{\n  "target": ${JSON.stringify(target)},\n  "profile": ${JSON.stringify(profile)},\n`;
  for (const [name, list] of Object.entries({ findings, exceptions, errors })) {
    yield `  "${name}": `;
    yield* jsonList<unknown>(list, (item) => item);
    yield ",\n";
  }
  yield `  "summary": ${JSON.stringify(summary)}\n}\n`;
};

export function* jsonList<Item>(items: readonly Item[], toJson: (item: Item) => unknown): Generator<string> {
  let separator = "[";
  for (const item of items) {
    yield `${separator}\n    ${JSON.stringify(toJson(item))}`;
    separator = ",";
  }
  yield items.length === 0 ? "[]" : "\n  ]";
}
