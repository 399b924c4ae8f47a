import type { KeyObject } from "node:crypto";
import { Multimap } from "../../../lib/util/multimap";
import { keyIdOf } from "./keys";

export const ROLES = ["requester", "approver", "operator"] as const;
export type Role = (typeof ROLES)[number];

/** A key of a person or a pipeline, with its roles. The name is the identity, and may have several keys. */
export interface Signer {
  readonly name: string;
  readonly key: KeyObject;
  readonly roles: readonly Role[];
  /** The first and the last day on which the key is valid, in UTC. */
  readonly from?: string;
  readonly until?: string;
}

/** The keys that the reader trusts. They never come from the record itself. */
export class Signers {
  private readonly byKeyId = new Multimap<Signer>();

  constructor(signers: readonly Signer[]) {
    for (const signer of signers) this.byKeyId.add(keyIdOf(signer.key), signer);
  }

  withKey(id: string): Signer | undefined {
    return this.byKeyId.get(id)[0];
  }

  allows(id: string, role: Role, time: string): boolean {
    const day = time.slice(0, 10);
    return this.byKeyId
      .get(id)
      .some(({ roles, from = day, until = day }) => roles.includes(role) && from <= day && day <= until);
  }
}

/** Ignores case, accents and punctuation, so that another spelling does not count as another person. */
export function isSamePerson(name: string, other: string): boolean {
  const plain = (text: string) =>
    text
      .normalize("NFKD")
      .replace(/[^\p{L}\p{N}]/gu, "")
      .toLowerCase();
  return plain(name) === plain(other);
}
