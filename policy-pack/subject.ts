import { Field, type DocumentOptions } from "../kubernetes/field";
import { manifestAt } from "../kubernetes/manifest";
import { Contents } from "../kubernetes/node-config/contents";
import { contentsOf } from "../kubernetes/node-config/embedded";
import type { Identity } from "./finding";

/** One thing to judge, from a file, a Pulumi resource or a cluster. */
export interface Subject {
  readonly identity: Identity;
  readonly root: Field;
  readonly contents: Contents;
  /** Objects bear on each other only within one cluster. */
  readonly cluster?: string;
}

export interface ObjectOrigin extends DocumentOptions, Pick<Identity, "file" | "urn"> {
  readonly inStaticPodFolder?: boolean;
  readonly cluster?: string;
}

/** The subject for a Kubernetes object, or undefined if the value states no apiVersion and kind. */
export function subjectOf(object: unknown, origin: ObjectOrigin = {}): Subject | undefined {
  const root = Field.root(object, origin);
  const manifest = manifestAt(root, origin.inStaticPodFolder);
  if (!manifest) return undefined;
  const metadata = root.get("metadata");
  const identity = {
    kind: manifest.kind,
    namespace: knownText(metadata.get("namespace")),
    name: knownText(metadata.get("name")) ?? knownText(metadata.get("generateName")),
    file: origin.file,
    urn: origin.urn,
  };
  return { identity, root, contents: contentsOf(manifest), cluster: origin.cluster };
}

/** A subject that could not be opened, so that the report says so. */
export function unopenedSubject(identity: Identity, reason: string, line?: number): Subject {
  const root = Field.root(undefined, line === undefined ? {} : { locate: () => ({ line, opensTextBlock: false }) });
  const contents = new Contents();
  contents.unreadable.push({ field: root, reason });
  return { identity, root, contents };
}

function knownText(field: Field): string | undefined {
  return field.isUnknown ? undefined : field.scalar() || undefined;
}
