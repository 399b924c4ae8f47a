import { spiffeIdOf } from "../../lib/contracts/identity";
import type { SignerSettings } from "../../lib/contracts/trust-domain";
import type { ClusterClient } from "../../lib/client/cluster-client";
import { CERTIFICATES, trimPod, trimService, type Pod, type PodCertificateRequest, type Service } from "./api/objects";
import type { Issuer } from "./authorities/authority";
import { dnsNamesOf } from "./dns-names";
import { clusterClock } from "../../lib/client/clock";
import { HttpError } from "../../lib/client/json-endpoint";
import { messageOf } from "../../lib/util/errors";
import { namespacedPath } from "../../lib/client/api-object";
import { sha256 } from "../../lib/util/sha256";
import { refreshTimeOf, validityOf } from "./x509/lifetime";
import { log, logDurably } from "../shared/log";
import { metrics } from "./metrics";
import { PostponedError } from "./postponed";
import type { Keyring } from "./rotation/keyring";
import { ListCache } from "./list-cache";
import { parseKeyRequest, type Certificate, type KeyRequest, type LeafTemplate } from "./x509/certificates";
import { checkNameConstraints } from "./x509/name-constraints";
import { toPem } from "./x509/pem";

/** Answers requests. It denies only what that pod could never be granted, and throws to postpone anything else. */
export class Signer {
  private readonly pods: ListCache<Pod>;
  private readonly services: ListCache<Service>;

  constructor(
    private readonly api: ClusterClient,
    private readonly keyring: Keyring,
    private readonly settings: SignerSettings,
  ) {
    this.pods = new ListCache(api, trimPod);
    this.services = new ListCache(api, trimService);
  }

  async answer(request: PodCertificateRequest, since: number): Promise<void> {
    const { namespace } = request.metadata;
    const { allowedNamespaces, clusterDomain } = this.settings;
    if (allowedNamespaces && !allowedNamespaces.includes(namespace)) {
      throw new PostponedError("NamespaceNotAllowed", `Add "${namespace}" to the TrustDomain's allowedNamespaces.`);
    }
    const annotations = Object.keys(request.spec.unverifiedUserAnnotations ?? {});
    if (annotations.length > 0) {
      const message = `This signer takes no userAnnotations. Remove ${annotations.join(", ")} from the pod's volume.`;
      return this.deny(request, "InvalidUnverifiedUserAnnotations", message);
    }
    // An older kubelet uses v1beta1, and may put its key in a field that v1 lacks.
    const { stubPKCS10Request } = request.spec;
    if (!stubPKCS10Request) {
      return this.deny(
        request,
        "UnsupportedKeyType",
        "The request has no stubPKCS10Request. Upgrade the kubelet to 1.37.",
      );
    }
    const [pod, services] = await Promise.all([
      this.podOf(request, since),
      this.services.listSince(since, namespacedPath(namespace, "services")),
    ]);
    await this.issue(request, parseKeyRequest(stubPKCS10Request), dnsNamesOf(pod, services, clusterDomain));
  }

  /** NodeRestriction admission checks these fields too, but a cluster may have it turned off. */
  private async podOf({ metadata, spec }: PodCertificateRequest, since: number): Promise<Pod> {
    // Pods are listed by node, because a kubelet that restarts asks again for all of its pods at once.
    const onNode = { fieldSelector: `spec.nodeName=${spec.nodeName}` };
    const pods = await this.pods.listSince(since, namespacedPath(metadata.namespace, "pods"), onNode);
    const pod = pods.find(({ metadata: { name, uid } }) => name === spec.podName && uid === spec.podUID);
    if (pod?.spec.serviceAccountName === spec.serviceAccountName) return pod;
    throw new PostponedError("PodMismatch", "No pod has the request's name, UID, service account and node.");
  }

  private async issue(request: PodCertificateRequest, key: KeyRequest, dnsNames: string[]): Promise<void> {
    const { domain: trustDomain, certificateLifetimeSeconds } = this.settings;
    const { maxExpirationSeconds, serviceAccountName: serviceAccount } = request.spec;
    const spiffeId = spiffeIdOf({ trustDomain, namespace: request.metadata.namespace, serviceAccount });
    const { authority, issuer } = this.keyring.signing();
    const validity = validityOf(
      clusterClock.now(),
      Math.min(maxExpirationSeconds, certificateLifetimeSeconds),
      issuer.chain,
    );

    await this.keyring.reserve(authority, validity.notAfter);
    const leaf = await signed(issuer, { request: key, spiffeId, dnsNames, ...validity });
    const { serial, notBefore, notAfter } = leaf;
    const entry = { serial, sha256: sha256(leaf.der), spiffeId, dnsNames, notBefore, notAfter, authority };
    // The certificate is logged before delivery, so that no pod can hold one that the log lacks.
    await logDurably("certificate-signed", { ...entry, ...requesterOf(request) });

    try {
      await this.writeStatus(request, condition("Issued", "Issued", `Signed by the authority "${authority}".`), {
        certificateChain: toPem("CERTIFICATE", leaf.der) + issuer.chain.intermediates,
        notBefore,
        notAfter,
        beginRefreshAt: refreshTimeOf(leaf),
      });
      metrics.issued.inc({ authority });
    } catch (error) {
      // After a server error or a lost connection, the write may have been stored.
      if (error instanceof HttpError && error.status !== undefined && error.status < 500)
        log("certificate-discarded", { serial, status: error.status });
      throw error;
    }
  }

  private async deny(request: PodCertificateRequest, reason: string, message: string): Promise<void> {
    await this.writeStatus(request, condition("Denied", reason, message));
    metrics.denied.inc({ reason });
    log("request-denied", { reason, message, ...requesterOf(request) });
  }

  private async writeStatus(request: PodCertificateRequest, outcome: object, fields: object = {}): Promise<void> {
    const { namespace, name } = request.metadata;
    await this.api.replace(`${CERTIFICATES}/namespaces/${namespace}/podcertificaterequests/${name}/status`, {
      ...request,
      status: { conditions: [outcome], ...fields },
    });
  }
}

async function signed(issuer: Issuer, template: LeafTemplate): Promise<Certificate> {
  try {
    checkNameConstraints(issuer.chain.nameConstraints, template);
    return await issuer.sign(template);
  } catch (error) {
    throw new PostponedError("IssuerUnavailable", messageOf(error));
  }
}

function condition(type: "Issued" | "Denied", reason: string, message: string) {
  return { type, status: "True", reason, message, lastTransitionTime: new Date(clusterClock.now()) };
}

function requesterOf({ metadata, spec }: PodCertificateRequest) {
  return {
    namespace: metadata.namespace,
    request: metadata.name,
    pod: spec.podName,
    podUid: spec.podUID,
    node: spec.nodeName,
  };
}
