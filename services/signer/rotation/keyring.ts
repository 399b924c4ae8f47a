import type { Authority, Issuer } from "../authorities/authority";
import { MIN_LIFETIME, validityOf } from "../x509/lifetime";
import { clusterClock } from "../../../lib/client/clock";
import { log } from "../../shared/log";
import { metrics } from "../metrics";
import { PostponedError } from "../postponed";
import { MINUTE, pause, SECOND } from "../../../lib/util/time";
import { messageOf } from "../../../lib/util/errors";
import { CLOCK_TOLERANCE } from "../x509/leaf-check";
import { checkNameConstraints } from "../x509/name-constraints";
import type { TrustBundles } from "./trust-bundles";
import type { RotationState } from "./state";
import type { RotationStateRepair } from "./state-repair";
import type { RotationStateStore } from "./state-store";

const REFRESH_INTERVAL = 15 * SECOND;
const REFRESH_INTERVAL_AFTER_ERROR = 2 * SECOND;
/**
 * Replicas whose clocks differ briefly disagree about the state, and without a pause each write would wake the other.
 */
const MIN_REFRESH_INTERVAL = 250;
/** Reserving ahead needs only one write in this period, and makes a rotation wait this much longer. */
const RESERVE_AHEAD = 5 * MINUTE;

/** Keeps the authorities loaded and their roots published, and selects the one that signs. */
export class Keyring {
  /** Each authority's last good load. It stays in use during an error, such as a Secret that is half replaced. */
  private readonly issuers = new Map<string, Issuer>();
  private readonly errors = new Map<string, string>();
  private reserving?: Promise<unknown>;

  constructor(
    private readonly domain: string,
    private readonly authorities: ReadonlyMap<string, Authority>,
    private readonly store: RotationStateStore,
    private readonly bundles: TrustBundles,
    private readonly repair?: RotationStateRepair,
  ) {}

  /** Never throws. Errors are logged, and reported by `readinessErrors`. */
  async refresh(): Promise<void> {
    await this.trackErrors("the rotation state and its bundles", () => this.loadAndPublish());
    const state = this.store.current;
    if (state) await this.trackErrors("the rotation state's times", async () => this.repair?.run(state));
  }

  async run(signal: AbortSignal): Promise<void> {
    let changed = new AbortController();
    const wake = () => changed.abort();
    signal.addEventListener("abort", wake);
    const watching = Promise.all([this.store.watch(wake, signal), this.bundles.watch(wake, signal)]);
    while (!signal.aborted) {
      changed = new AbortController();
      const startedAt = clusterClock.now();
      await this.refresh();
      await pause(MIN_REFRESH_INTERVAL, signal);
      const interval = this.errors.size === 0 ? REFRESH_INTERVAL : REFRESH_INTERVAL_AFTER_ERROR;
      const untilNextChange = (this.store.current?.nextChange(startedAt) ?? Infinity) - clusterClock.now();
      await pause(Math.max(0, Math.min(interval, untilNextChange)), changed.signal);
    }
    await watching;
  }

  /** Returns the reasons why this replica is not ready. */
  readinessErrors(): string[] {
    const skewError = clusterClock.skewError();
    if (skewError !== undefined) return [skewError];
    const state = this.store.current;
    const missing = [...this.authorities.keys()]
      // An authority that has left the plan is not required, so that replicas stay ready until the rollout replaces
      // them.
      .filter((name) => state?.plan.authorities.includes(name) ?? true)
      .filter((name) => !this.issuers.has(name) || state?.records.get(name)?.publishedAt === undefined);
    if (missing.length === 0) return [];
    return [`Not yet loaded and published: ${missing.join(", ")}.`, ...this.errors.values()];
  }

  signing(): { readonly authority: string; readonly issuer: Issuer } {
    const skewError = clusterClock.skewError();
    if (skewError !== undefined) throw new PostponedError("ClockSkew", skewError);
    const state = this.store.current;
    const authority = state?.signingAuthority(clusterClock.now());
    const issuer = this.issuers.get(authority ?? "");
    if (authority !== undefined && issuer && issuer.chain.root === state?.records.get(authority)?.root) {
      return { authority, issuer };
    }
    throw new PostponedError("IssuerUnavailable", ["No authority can sign yet.", ...this.errors.values()].join(" "));
  }

  /** Records in the state that the authority's root must stay published until `notAfter`. */
  async reserve(authority: string, notAfter: Date): Promise<void> {
    const needed = notAfter.getTime() + CLOCK_TOLERANCE;
    while ((this.store.current?.records.get(authority)?.inUseUntil ?? 0) < needed) {
      this.reserving ??= this.store
        .update((state, now) => {
          const stillSigns = state.signingAuthority(now) === authority;
          return stillSigns ? state.withReservation(authority, needed + RESERVE_AHEAD) : state;
        })
        .finally(() => (this.reserving = undefined));
      await this.reserving;
      if (this.signing().authority !== authority) {
        throw new PostponedError("IssuerUnavailable", `The authority "${authority}" has just stopped signing.`);
      }
    }
  }

  private async loadAndPublish(): Promise<void> {
    await this.loadAll(await this.store.read());
    const roots = new Map([...this.issuers].map(([name, { chain }]) => [name, chain.root]));
    const state = await this.publish(roots);
    // A second pass records what the first one published.
    if ([...state.records.values()].some(({ publishedAt }) => publishedAt === undefined)) await this.publish(roots);
    for (const name of this.authorities.keys()) {
      metrics.authoritySigning.set(
        { authority: name },
        Number(this.store.current?.signingAuthority(clusterClock.now()) === name),
      );
    }
  }

  private async publish(roots: ReadonlyMap<string, string>): Promise<RotationState> {
    const published = await this.bundles.published();
    const state = await this.store.update((stored, now) => stored.reconciled(roots, published, now));
    await this.bundles.reconcile(state, published);
    return state;
  }

  private async loadAll({ plan, records, distrustedRoots }: RotationState): Promise<void> {
    const planned = [...this.authorities].filter(([name]) => plan.authorities.includes(name));
    const loads = planned.map(async ([name, authority]) => {
      const isHealthy = await this.trackErrors(`the authority "${name}"`, async () => {
        const recordedRoot = records.get(name)?.root;
        const issuer = await authority.load(recordedRoot === undefined);
        if (recordedRoot !== undefined && recordedRoot !== issuer.chain.root) {
          throw new Error(
            "Its root has changed, and no pod trusts the new one. Put it back, and rotate to a new name.",
          );
        }
        if (issuer.chain.root === distrustedRoots.get(name)) {
          this.issuers.delete(name);
          throw new Error("Its root was withdrawn by distrust. Give the authority another name.");
        }
        // The check is skipped after a restart, since no earlier load exists and an outgoing authority may have
        // expired.
        if (recordedRoot === undefined || this.issuers.has(name)) this.checkCanSign(issuer);
        this.issuers.set(name, issuer);
        metrics.issuerExpiry.set({ authority: name }, issuer.chain.notAfter.getTime() / SECOND);
      });
      metrics.authorityUp.set({ authority: name }, Number(isHealthy));
    });
    await Promise.all(loads);
  }

  /** This check keeps an unusable CA from being published, and an unusable renewal from replacing one that works. */
  private checkCanSign({ chain }: Issuer): void {
    validityOf(clusterClock.now(), MIN_LIFETIME / SECOND, chain);
    checkNameConstraints(chain.nameConstraints, { spiffeId: `spiffe://${this.domain}`, dnsNames: [] });
  }

  /** Runs `work` and returns whether it succeeded. An error is logged when it first occurs, changes or clears. */
  private async trackErrors(subject: string, work: () => Promise<void>): Promise<boolean> {
    try {
      await work();
      if (this.errors.delete(subject)) log("fault-cleared", { subject });
      return true;
    } catch (error) {
      const message = `Cannot use ${subject}: ${messageOf(error)}`;
      if (this.errors.get(subject) !== message) log("fault", { subject, message });
      this.errors.set(subject, message);
      return false;
    }
  }
}
