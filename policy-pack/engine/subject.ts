import { atLine, Field } from "../../lib/util/field";
import { Contents, type Unreadable } from "./contents";
import type { Identity } from "./finding";
import type { Outcome } from "./rule";

/** One unit of input for the rules, from a file, a Pulumi resource or a cluster. */
export interface Subject {
  readonly identity: Identity;
  readonly root: Field;
  readonly contents: Contents;
  /** Rules compare an object only with others in the same cluster. */
  readonly cluster?: string;
  /** Maps a path in a generated document to the path that the user wrote. */
  readonly shownPath?: (path: string) => string;
  /** Drops findings that are reported on another subject. The returned function must not keep the field alive. */
  readonly filter?: (rule: string, field: Field) => (outcome: Outcome) => Outcome;
  /** The subject duplicates an object that is counted elsewhere, so it counts only if it has findings of its own. */
  readonly isCopy?: boolean;
  /** The subject is only there to inform the rules about others. It is neither counted nor reported. */
  readonly isContext?: boolean;
  /** The object was read from a cluster, together with whatever it has deployed there. */
  readonly isLive?: boolean;
  /** The object may hold variables that are substituted before it is applied. */
  readonly hasVariables?: boolean;
}

/** A subject for input that could not be read, so that the report lists it as not inspected. */
export function notInspectedSubject(identity: Identity, reason: Omit<Unreadable, "field">, line?: number): Subject {
  const root = Field.root(undefined, { position: line === undefined ? undefined : atLine(line) });
  const contents = new Contents();
  contents.unreadable.push({ field: root, ...reason });
  return { identity, root, contents };
}
