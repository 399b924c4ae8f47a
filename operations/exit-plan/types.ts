import type { Field } from "../../lib/util/field";

/** A volume that outlives its pod: a claim, a template of claims, or a PersistentVolume. */
export interface Claim {
  /** The part of the object that has the claim's `metadata`, if it has any. */
  readonly template: Field;
  readonly size: string | undefined;
  readonly copies: number | undefined;
  readonly storageClass: Field;
}

export interface Backup {
  readonly by: string;
  readonly schedule?: string;
  readonly to?: string;
  /** Whether another provider can restore it. A disk's snapshot stays with the provider of the disk. */
  readonly portable: boolean;
}
