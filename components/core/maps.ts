import * as pulumi from "@pulumi/pulumi";
import { isPlainObject, unlessEmptyMap } from "../../lib/util/collections";

type PlainMap = Record<string, pulumi.Input<string>>;

/** Labels or annotations. The whole map may be an Output, so never spread one: use `mergeMaps`. */
export type MapInput = pulumi.Input<PlainMap>;

/**
 * Later maps win. The result is a plain map if all of them are, so that an unknown value hides only its own
 * key. A plain result with no entries is undefined, which leaves the field out of a manifest.
 */
export function mergeMaps(...maps: (MapInput | undefined)[]): MapInput | undefined {
  const given = maps.filter((map) => map !== undefined);
  const merge = (plain: readonly unknown[]) => Object.assign({}, ...plain) as PlainMap;
  return given.every(isPlainObject) ? unlessEmptyMap(merge(given)) : pulumi.all(given).apply(merge);
}
