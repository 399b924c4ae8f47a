import { signerNameOf } from "../../../kubernetes/identity";
import { AUTHORITY_LABEL, bundleNameOf } from "../../../kubernetes/trust-domain";
import type { ApiClient } from "../../shared/api-client";
import { follow } from "../../shared/follow";
import { CERTIFICATES, type ClusterTrustBundle } from "../api/objects";
import { hasStatus } from "../../shared/json-endpoint";
import { log, messageOf } from "../../shared/log";
import type { Ledger } from "./ledger";

const BUNDLES = `${CERTIFICATES}/clustertrustbundles`;

/** The signer's ClusterTrustBundles, one for each root. It leaves alone those that others made under its name. */
export class Bundles {
  constructor(
    private readonly api: ApiClient,
    private readonly domain: string,
  ) {}

  /** Each root in PEM, by its authority's name. */
  async published(): Promise<Map<string, string>> {
    const bundles = await this.api.list<ClusterTrustBundle>(BUNDLES, this.selectors()).catch(explainMissingApi);
    return new Map(bundles.map(({ metadata, spec }) => [metadata.labels?.[AUTHORITY_LABEL] ?? "", spec.trustBundle]));
  }

  /** Kubelets pass on a bundle's loss to every pod, so it has to be put back at once. */
  watch(onChange: () => void, signal: AbortSignal): Promise<void> {
    const follower = {
      present: onChange,
      gone: onChange,
      interrupted: (error: unknown) => log("watch-interrupted", { of: "bundles", message: messageOf(error) }),
    };
    return follow(this.api, BUNDLES, this.selectors(), follower, signal);
  }

  /** Makes them match the ledger, which must have been read after `published`, or a new bundle could look retired. */
  async match({ plan, records }: Ledger, published: ReadonlyMap<string, string>): Promise<void> {
    for (const [authority, { root }] of records) {
      if (published.get(authority) === root) continue;
      const name = bundleNameOf(this.domain, authority);
      await this.api.apply(`${BUNDLES}/${name}`, {
        apiVersion: "certificates.k8s.io/v1",
        kind: "ClusterTrustBundle",
        metadata: { name, labels: { [AUTHORITY_LABEL]: authority } },
        spec: { signerName: signerNameOf(this.domain), trustBundle: root },
      });
      log("root-published", { authority });
    }
    for (const authority of published.keys()) {
      // A planned authority has no record if the ledger was lost, and it has not been loaded since.
      if (records.has(authority) || plan.authorities.includes(authority)) continue;
      await this.api.delete(`${BUNDLES}/${bundleNameOf(this.domain, authority)}`);
      log("root-retired", { authority });
    }
  }

  private selectors() {
    return { fieldSelector: `spec.signerName=${signerNameOf(this.domain)}`, labelSelector: AUTHORITY_LABEL };
  }
}

/** Components take the user's word for the cluster's version, so this is where a wrong one shows. */
function explainMissingApi(error: unknown): never {
  if (!hasStatus(error, 404)) throw error;
  throw new Error("This cluster has no ClusterTrustBundles in certificates.k8s.io/v1. It needs Kubernetes 1.37.");
}
