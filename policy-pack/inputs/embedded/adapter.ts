import type { GroupKind, Manifest } from "../../../lib/kubernetes/manifest";
import type { Contents } from "../../engine/contents";

/** Reads what objects of one kind embed, and adds it to their contents in a form that the rules know. */
export interface Adapter extends GroupKind {
  readonly read: (contents: Contents, manifest: Manifest) => void;
}
