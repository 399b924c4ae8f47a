/** Whom a pod certificate names. The signer writes this, and sidecars and rules read it. */
export interface WorkloadIdentity {
  readonly trustDomain: string;
  readonly namespace: string;
  readonly serviceAccount: string;
}

/** A certificate's one URI name. Its subject is `CN=` and this too, because nginx cannot read a URI name. */
export function spiffeIdOf({ trustDomain, namespace, serviceAccount }: WorkloadIdentity): string {
  return `spiffe://${trustDomain}/ns/${namespace}/sa/${serviceAccount}`;
}

/** The signer of a trust domain's pod certificates, and of its ClusterTrustBundles. */
export function signerNameOf(trustDomain: string): string {
  return `${trustDomain}/spiffe`;
}

/** The name by which a caller checks a server. A pod's certificate has it for each Service that selects the pod. */
export function serviceDnsNameOf(service: string, namespace: string): string {
  return `${service}.${namespace}.svc`;
}

/** In this header the mutual-TLS sidecar gives the application the SPIFFE ID of the caller that it verified. */
export const CALLER_HEADER = "X-Plimsoll-Caller";
