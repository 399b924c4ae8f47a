import { signerNameOf } from "../../../lib/contracts/identity";
import { AUTHORITY_LABEL, bundleNameOf } from "../../../lib/contracts/trust-domain";
import type { ClusterClient } from "../../../lib/client/cluster-client";
import { runInformer } from "../../../lib/client/informer";
import { CERTIFICATES, FIELD_MANAGER, type ClusterTrustBundle } from "../api/objects";
import { hasStatus } from "../../../lib/client/json-endpoint";
import { log, logWatchError } from "../../shared/log";
import type { RotationState } from "./state";

const BUNDLES = `${CERTIFICATES}/clustertrustbundles`;

/** Manages one ClusterTrustBundle for each root. It ignores bundles that others created with the same signer name. */
export class TrustBundles {
  constructor(
    private readonly api: ClusterClient,
    private readonly domain: string,
  ) {}

  /** Returns each published root in PEM, by its authority's name. */
  async published(): Promise<Map<string, string>> {
    const bundles = await this.api.list<ClusterTrustBundle>(BUNDLES, this.selectors()).catch(explainMissingApi);
    return new Map(bundles.map(({ metadata, spec }) => [metadata.labels?.[AUTHORITY_LABEL] ?? "", spec.trustBundle]));
  }

  /** A deleted bundle must be restored at once, because kubelets remove its root from every pod. */
  watch(onChange: () => void, signal: AbortSignal): Promise<void> {
    const handler = {
      onUpdate: onChange,
      onDelete: onChange,
      onError: (error: unknown) => logWatchError("bundles", error),
    };
    return runInformer(this.api, BUNDLES, this.selectors(), handler, signal);
  }

  /** Makes the bundles match the state. Read the state after `published`, or a new bundle could look retired. */
  async reconcile({ plan, records }: RotationState, published: ReadonlyMap<string, string>): Promise<void> {
    for (const [authority, { root }] of records) {
      if (published.get(authority) === root) continue;
      const name = bundleNameOf(this.domain, authority);
      await this.api.apply(
        `${BUNDLES}/${name}`,
        {
          apiVersion: "certificates.k8s.io/v1",
          kind: "ClusterTrustBundle",
          metadata: { name, labels: { [AUTHORITY_LABEL]: authority } },
          spec: { signerName: signerNameOf(this.domain), trustBundle: root },
        },
        FIELD_MANAGER,
      );
      log("root-published", { authority });
    }
    for (const authority of published.keys()) {
      // A planned authority has no record if the state was lost and the authority has not been loaded since.
      if (records.has(authority) || plan.authorities.includes(authority)) continue;
      await this.api.delete(`${BUNDLES}/${bundleNameOf(this.domain, authority)}`);
      log("root-retired", { authority });
    }
  }

  private selectors() {
    return { fieldSelector: `spec.signerName=${signerNameOf(this.domain)}`, labelSelector: AUTHORITY_LABEL };
  }
}

/** Components trust the cluster version that the user declares, so a wrong one is first detected here. */
function explainMissingApi(error: unknown): never {
  if (!hasStatus(error, 404)) throw error;
  throw new Error("This cluster has no ClusterTrustBundles in certificates.k8s.io/v1. It needs Kubernetes 1.37.");
}
