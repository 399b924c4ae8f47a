import { EVENT_ID, YAMLException, type Event } from "js-yaml";

/** Far past any real manifest. They turn a file that would exhaust memory or the stack into a quick refusal. */
export const Limit = {
  fileBytes: 128 * 2 ** 20,
  documentBytes: 64 * 2 ** 20,
  depth: 100,
  valuesFromAliases: 1_000_000,
} as const;

export const TOO_DEEP = `nesting is past the limit of ${Limit.depth} levels`;

interface Extent {
  values: number;
  depth: number;
}

/** Refuses aliases that contain themselves or expand past the limits, by counting and without expanding any. */
export function checkAliases(events: readonly Event[], source: string): void {
  const anchors = new Map<string, Extent>();
  const open: Extent[] = [];
  let expanded = 0;

  const addToParent = (child: Extent) => {
    const parent = open.at(-1);
    if (!parent) return;
    parent.values += child.values;
    parent.depth = Math.max(parent.depth, child.depth + 1);
  };

  for (const event of events) {
    if (event.type === EVENT_ID.DOCUMENT) continue;
    if (event.type === EVENT_ID.POP) {
      const closed = open.pop();
      if (closed) addToParent(closed);
      continue;
    }
    const anchor = event.anchorStart < 0 ? undefined : source.slice(event.anchorStart, event.anchorEnd);
    if (event.type === EVENT_ID.ALIAS) {
      const refuse = (reason: string) => YAMLException.throwAt(source, event.anchorStart, reason);
      const target = anchors.get(anchor ?? "") ?? refuse("an alias names no anchor above it");
      if (open.includes(target)) refuse("an alias contains itself");
      expanded += target.values;
      if (expanded > Limit.valuesFromAliases) {
        refuse(`aliases expand past the limit of ${Limit.valuesFromAliases.toLocaleString("en")} values`);
      }
      if (open.length + target.depth > Limit.depth) refuse(TOO_DEEP);
      addToParent(target);
      continue;
    }
    const extent = { values: 1, depth: 0 };
    if (anchor !== undefined) anchors.set(anchor, extent);
    if (event.type === EVENT_ID.SCALAR) addToParent(extent);
    else open.push(extent);
  }
}

export function isTooDeep(value: unknown, depth = 0): boolean {
  if (typeof value !== "object" || value === null) return false;
  return depth >= Limit.depth || Object.values(value).some((child) => isTooDeep(child, depth + 1));
}
