import type { GroupKind, Manifest } from "../../../lib/kubernetes/manifest";
import type { Field } from "../../../lib/util/field";
import type { Contents } from "../../engine/contents";

/** Reads what objects of one kind embed, and adds it to their contents in a form that the rules know. */
export interface Adapter extends GroupKind {
  readonly read: (contents: Contents, manifest: Manifest) => void;
}

/** Reads an object's `spec`. */
export type SpecReader = (contents: Contents, spec: Field, root: Field) => void;

/** The adapters for the kinds of one API group. */
export function adaptersOf(group: string, readers: Readonly<Record<string, SpecReader>>): Adapter[] {
  return Object.entries(readers).map(([kind, reader]) => ({
    group,
    kind,
    read: (contents, { root }) => reader(contents, root.get("spec"), root),
  }));
}

/** The adapter for a format whose settings are at the top of its document. */
export function adapterOf(kind: GroupKind, reader: (contents: Contents, root: Field) => void): Adapter {
  return { ...kind, read: (contents, { root }) => reader(contents, root) };
}
