export const MAX_JSON_DEPTH = 128;

/** The approximate memory that a parsed object, list, key or item takes beyond its text. */
const BYTES_PER_NODE = 32;

export interface JsonSize {
  readonly isTooDeep: boolean;
  /** The estimated memory of the parsed value. Four megabytes of `[{},{},…]` take twenty times as much when parsed. */
  readonly parsedBytes: number;
}

/** Measures JSON without parsing it, so that it can be refused before it exhausts the memory or the stack. */
export function sizeOf(json: string): JsonSize {
  let [depth, nodes] = [0, 0];
  for (let at = 0; at < json.length && depth <= MAX_JSON_DEPTH; at++) {
    const character = json[at];
    if (character === '"') at = endOfString(json, at);
    else if (character === "," || character === ":") nodes++;
    else if (character === "]" || character === "}") depth--;
    else if (character === "[" || character === "{") {
      depth++;
      nodes++;
    }
  }
  return { isTooDeep: depth > MAX_JSON_DEPTH, parsedBytes: nodes * BYTES_PER_NODE };
}

function endOfString(json: string, start: number): number {
  for (let at = json.indexOf('"', start + 1); at >= 0; at = json.indexOf('"', at + 1)) {
    let backslashes = 0;
    while (json[at - backslashes - 1] === "\\") backslashes++;
    if (backslashes % 2 === 0) return at;
  }
  return json.length;
}
