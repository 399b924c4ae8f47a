import { signerNameOf } from "../../../lib/contracts/identity";
import type { SignerSettings } from "../../../lib/contracts/trust-domain";
import type { ClusterClient } from "../../../lib/client/cluster-client";
import { clusterClock } from "../../../lib/client/clock";
import { log } from "../../shared/log";
import { HOUR, SECOND } from "../../../lib/util/time";
import type { Pod } from "../api/objects";
import type { RotationState } from "./state";
import type { RotationStateStore } from "./state-store";

/** The lifetime that a pod requests unless its volume sets another. */
const DEFAULT_LIFETIME = 24 * HOUR;
/** This exceeds what a healthy signer reserves past the end of a certificate, and any skew between API servers. */
const MARGIN = HOUR / 2;

/** Shortens reservations that are so far in the future that only a wrong clock can have written them. */
export class RotationStateRepair {
  /** Reservations up to this time have been compared with the pods. */
  private checkedUntil = 0;

  constructor(
    private readonly api: Pick<ClusterClient, "pages">,
    private readonly store: RotationStateStore,
    private readonly settings: SignerSettings,
  ) {}

  async run({ records }: RotationState): Promise<void> {
    const expectedLimit = clusterClock.checkedNow() + this.configuredLifetime() + MARGIN;
    const latest = Math.max(...[...records.values()].map(({ inUseUntil = 0 }) => inUseUntil));
    if (latest <= Math.max(expectedLimit, this.checkedUntil)) return;

    const lifetime = await this.maxRequestedLifetime();
    const limit = clusterClock.checkedNow() + lifetime + MARGIN;
    if (latest > limit) {
      await this.store.update((state) => state.withReservationsUpTo(limit));
      log("ledger-repaired", { inUseUntil: new Date(limit), was: new Date(latest) });
    }
    this.checkedUntil = Math.min(latest, limit);
  }

  private configuredLifetime(): number {
    return Math.max(DEFAULT_LIFETIME, this.settings.certificateLifetimeSeconds * SECOND);
  }

  /** Reads the pods, because earlier settings may have allowed more. No certificate outlasts what its pod requested. */
  private async maxRequestedLifetime(): Promise<number> {
    const signerName = signerNameOf(this.settings.domain);
    let longest = this.configuredLifetime();
    for await (const { items } of this.api.pages<Pod>("/api/v1/pods")) {
      const sources = items.flatMap(({ spec }) => spec.volumes ?? []).flatMap((one) => one.projected?.sources ?? []);
      for (const { podCertificate } of sources) {
        if (podCertificate?.signerName !== signerName) continue;
        longest = Math.max(longest, (podCertificate.maxExpirationSeconds ?? 0) * SECOND);
      }
    }
    return longest;
  }
}
