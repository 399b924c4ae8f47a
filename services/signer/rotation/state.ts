import { RotationSpecKey, RecordKey, RotationStatusKey } from "../../../lib/contracts/trust-domain";
import type { StringMap } from "../../../lib/client/api-object";
import { MINUTE, SECOND } from "../../../lib/util/time";

/** A publication time further in the future than this was written by a wrong clock. */
const MAX_PUBLICATION_SKEW = 5 * MINUTE;

/** The authorities that the Pulumi program declares. */
export interface Plan {
  readonly authorities: readonly string[];
  readonly signWith: string;
  readonly distrust: readonly string[];
  /** How long a new root takes to reach every pod, in milliseconds. */
  readonly propagation: number;
}

export interface AuthorityRecord {
  /** The root in PEM. An authority never changes its root. */
  readonly root: string;
  /** The time since which the root's bundle has been in the cluster without a break. */
  readonly publishedAt?: number;
  /** No certificate from this authority expires later. This is written before a certificate is signed. */
  readonly inUseUntil?: number;
}

/** The state of a trust domain's roots, which decides the steps of a rotation that are safe. It reads no clock. */
export class RotationState {
  constructor(
    readonly plan: Plan,
    readonly records: ReadonlyMap<string, AuthorityRecord>,
    /** The roots that were withdrawn by `distrust`, by their authority's name. */
    readonly distrustedRoots: ReadonlyMap<string, string>,
  ) {}

  static parse(annotations: StringMap, data: StringMap): RotationState {
    const list = (key: string) => annotations[key]?.split(",").filter(Boolean) ?? [];
    const [signWith] = list(RotationSpecKey.signWith);
    const propagation = Number(list(RotationSpecKey.propagationSeconds)[0]) * SECOND;
    if (signWith === undefined || Number.isNaN(propagation)) {
      throw new Error("The annotations of the trust domain's ConfigMap were changed by hand. Run pulumi up --refresh.");
    }

    const records = new Map<string, AuthorityRecord>();
    const distrustedRoots = new Map<string, string>();
    for (const [key, root] of Object.entries(data)) {
      const [name = "", field] = key.split(".");
      if (field === RecordKey.distrustedRoot) distrustedRoots.set(name, root);
      if (field !== RecordKey.root) continue;
      const time = (timeKey: string) => Date.parse(data[`${name}.${timeKey}`] ?? "") || undefined;
      records.set(name, { root, publishedAt: time(RecordKey.publishedAt), inUseUntil: time(RecordKey.inUseUntil) });
    }
    const plan = {
      authorities: list(RotationSpecKey.authorities),
      signWith,
      distrust: list(RotationSpecKey.distrust),
      propagation,
    };
    return new RotationState(plan, records, distrustedRoots);
  }

  toData(now: number): StringMap {
    const names = [...this.records.keys()].sort();
    const data: Record<string, string> = {
      [RotationStatusKey.signable]: names.filter((name) => this.isSignable(name, now)).join(),
      [RotationStatusKey.inUse]: names.filter((name) => this.isInUse(name, now)).join(),
    };
    for (const [name, { root, publishedAt, inUseUntil }] of this.records) {
      data[`${name}.${RecordKey.root}`] = root;
      const times = {
        [RecordKey.publishedAt]: publishedAt,
        [RecordKey.signableFrom]: publishedAt && publishedAt + this.plan.propagation,
        [RecordKey.inUseUntil]: inUseUntil,
      };
      for (const [key, time] of Object.entries(times)) if (time) data[`${name}.${key}`] = new Date(time).toISOString();
    }
    for (const [name, root] of this.distrustedRoots) data[`${name}.${RecordKey.distrustedRoot}`] = root;
    return data;
  }

  isInUse(name: string, now: number): boolean {
    return !this.plan.distrust.includes(name) && (this.records.get(name)?.inUseUntil ?? 0) > now;
  }

  /** A new root must first reach the pods that hold certificates. If no pod holds one, it may sign at once. */
  isSignable(name: string, now: number): boolean {
    const publishedAt = this.records.get(name)?.publishedAt;
    if (publishedAt === undefined || !this.plan.authorities.includes(name)) return false;
    if (publishedAt + this.plan.propagation <= now || this.isInUse(name, now)) return true;
    return ![...this.records.keys()].some((other) => this.isInUse(other, now));
  }

  /** Returns the planned authority, or the one in use if an early switch got past the admission policy. */
  signingAuthority(now: number): string | undefined {
    const { signWith, authorities } = this.plan;
    if (this.isSignable(signWith, now)) return signWith;
    return authorities.find((name) => this.isInUse(name, now) && this.isSignable(name, now));
  }

  /** Returns the next time at which `isSignable` or `isInUse` may change without a write. */
  nextChange(now: number): number {
    const times = [...this.records.values()].flatMap(({ publishedAt = Infinity, inUseUntil = Infinity }) => [
      publishedAt + this.plan.propagation,
      inUseUntil,
    ]);
    return Math.min(...times.filter((time) => time > now));
  }

  /** Adds new roots, records which are published, and drops those that are neither planned nor in use. */
  reconciled(
    loadedRoots: ReadonlyMap<string, string>,
    publishedRoots: ReadonlyMap<string, string>,
    now: number,
  ): RotationState {
    const records = new Map<string, AuthorityRecord>();
    const distrustedRoots = new Map(this.distrustedRoots);
    for (const name of new Set([...this.records.keys(), ...loadedRoots.keys()])) {
      const record = this.records.get(name);
      const root = record?.root ?? loadedRoots.get(name);
      if (root !== undefined && this.plan.distrust.includes(name)) distrustedRoots.set(name, root);
      if (root === undefined || root === distrustedRoots.get(name)) continue;
      if (!(this.plan.authorities.includes(name) || this.isInUse(name, now))) continue;
      const recorded = record?.publishedAt ?? now;
      const since = recorded > now + MAX_PUBLICATION_SKEW ? now : recorded;
      const publishedAt = publishedRoots.get(name) === root ? since : undefined;
      records.set(name, { ...record, root, publishedAt });
    }
    return new RotationState(this.plan, records, distrustedRoots);
  }

  /** Records that the authority is about to sign certificates that expire by `until`. */
  withReservation(name: string, until: number): RotationState {
    const record = this.records.get(name);
    if (!record || (record.inUseUntil ?? 0) >= until) return this;
    return new RotationState(
      this.plan,
      new Map(this.records).set(name, { ...record, inUseUntil: until }),
      this.distrustedRoots,
    );
  }

  /** Shortens each reservation that goes beyond the limit. */
  withReservationsUpTo(limit: number): RotationState {
    const records = new Map(this.records);
    for (const [name, record] of records) {
      if ((record.inUseUntil ?? 0) > limit) records.set(name, { ...record, inUseUntil: limit });
    }
    return new RotationState(this.plan, records, this.distrustedRoots);
  }
}
