import { UNKNOWN } from "../../kubernetes/field";

/** The engine's stand-ins for an unknown boolean, number, string, list, asset, archive and map. */
export const UNKNOWN_MARKERS: ReadonlySet<unknown> = new Set([
  "1c4a061d-8072-4f0a-a4cb-0ff528b18fe7",
  "3eeb2bf0-c639-47a8-9e75-3b44932eb421",
  "04da6b54-80e4-46f7-96ec-b56ff0331ba9",
  "6a19a0b0-7e62-4c92-b797-7f8e31da9cc2",
  "030794c1-ac77-496b-92df-f27374a8bd58",
  "e48ece36-62e2-4504-bad9-02848725956a",
  "dd056dcd-154b-4c76-9bd3-c8f88648b5ff",
]);

/**
 * A resource's properties as plain data. CrossGuard hands over a proxy that throws on reading an unknown, which would
 * end the policy and let the preview pass. A property's descriptor gives the value behind the proxy.
 */
export function plainProps(props: object): Record<string, unknown> {
  const descriptors = Object.entries(Object.getOwnPropertyDescriptors(props));
  return Object.fromEntries(descriptors.map(([key, { value }]) => [key, withUnknowns(value)]));
}

function withUnknowns(value: unknown): unknown {
  if (typeof value !== "object" || value === null) return UNKNOWN_MARKERS.has(value) ? UNKNOWN : value;
  if (Array.isArray(value)) return value.map(withUnknowns);
  return Object.fromEntries(Object.entries(value).map(([key, child]) => [key, withUnknowns(child)]));
}
