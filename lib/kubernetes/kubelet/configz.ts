import { Field, isMap } from "../../util/field";
import { parseJson } from "../../util/json";

/**
 * The configuration in a kubelet's answer to /configz, or undefined for any other text.
 *
 * It has the defaults, the drop-ins and nearly all flags applied. A field whose Go type is not a pointer is left out
 * while it is false, 0 or empty, so only a text that is surely whole may be read this way.
 */
export function parseConfigz(text: string): Field | undefined {
  const config = Field.root(parseJson(text)).get("kubeletconfig");
  const isWhole = isMap(config.get("authentication").raw) && isMap(config.get("authorization").raw);
  return isWhole ? Field.root(config.raw) : undefined;
}
