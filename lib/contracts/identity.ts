/** The identity in a pod certificate. The signer writes it, and sidecars and rules read it. */
export interface WorkloadIdentity {
  readonly trustDomain: string;
  readonly namespace: string;
  readonly serviceAccount: string;
}

/** A certificate's only URI name. It is also the subject's common name, because nginx cannot read a URI name. */
export function spiffeIdOf({ trustDomain, namespace, serviceAccount }: WorkloadIdentity): string {
  return `spiffe://${trustDomain}/ns/${namespace}/sa/${serviceAccount}`;
}

/** The signer of a trust domain's pod certificates, and of its ClusterTrustBundles. */
export function signerNameOf(trustDomain: string): string {
  return `${trustDomain}/spiffe`;
}

/** The DNS name that a client verifies. A pod's certificate has one for each Service that selects the pod. */
export function serviceDnsNameOf(service: string, namespace: string): string {
  return `${service}.${namespace}.svc`;
}

/** In this header the mutual-TLS sidecar gives the application the SPIFFE ID of the caller that it verified. */
export const CALLER_HEADER = "X-Plimsoll-Caller";
