import { printableJson } from "../../../lib/util/printable";
import type { Format } from "./common";

/** Prints one finding per line, so that the report is easy to grep and to diff. */
export const formatJson: Format = function* (report) {
  const { target, profile, sources, findings, exceptions, errors, customKinds, ignored, summary } = report;
  yield `{\n  "target": ${printableJson(target)},\n  "profile": ${printableJson(profile)},\n`;
  const { addOns, unrecognisedImages, auditLogs = [] } = report;
  const seen = { customKinds, addOns, unrecognisedImages, auditLogs };
  for (const [name, list] of Object.entries({ sources, findings, exceptions, errors, ...seen })) {
    yield `  "${name}": `;
    yield* jsonList<unknown>(list, (item) => item);
    yield ",\n";
  }
  if (ignored) yield `  "ignored": ${printableJson(ignored)},\n`;
  yield `  "summary": ${printableJson(summary)}\n}\n`;
};

export function* jsonList<Item>(items: readonly Item[], toJson: (item: Item) => unknown): Generator<string> {
  let separator = "[";
  for (const item of items) {
    yield `${separator}\n    ${printableJson(toJson(item))}`;
    separator = ",";
  }
  yield items.length === 0 ? "[]" : "\n  ]";
}
