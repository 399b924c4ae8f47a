// These types have only the fields that the signer uses. The official client has none for certificates.k8s.io/v1.

import type { ApiObject, StringMap } from "../../../lib/client/api-object";

export interface PodCertificateRequest extends ApiObject {
  readonly metadata: ApiObject["metadata"] & { readonly namespace: string };
  readonly spec: {
    readonly podName: string;
    readonly podUID: string;
    readonly serviceAccountName: string;
    readonly nodeName: string;
    readonly maxExpirationSeconds: number;
    /** DER, in base64. */
    readonly stubPKCS10Request?: string;
    readonly unverifiedUserAnnotations?: StringMap;
  };
  readonly status?: { readonly conditions?: readonly unknown[] };
}

export interface Pod extends ApiObject {
  readonly spec: {
    readonly serviceAccountName?: string;
    readonly hostname?: string;
    readonly subdomain?: string;
    readonly volumes?: readonly { readonly projected?: { readonly sources?: readonly ProjectedSource[] } }[];
  };
}

interface ProjectedSource {
  readonly podCertificate?: { readonly signerName: string; readonly maxExpirationSeconds?: number };
}

export interface Service extends ApiObject {
  readonly spec: { readonly type?: string; readonly clusterIP?: string; readonly selector?: StringMap };
}

export function trimPod({ metadata, spec: { serviceAccountName, hostname, subdomain } }: Pod): Pod {
  return { metadata: trimMetadata(metadata), spec: { serviceAccountName, hostname, subdomain } };
}

export function trimService({ metadata, spec: { type, clusterIP, selector } }: Service): Service {
  return { metadata: trimMetadata(metadata), spec: { type, clusterIP, selector } };
}

function trimMetadata({ name, namespace, uid, resourceVersion, labels }: ApiObject["metadata"]): ApiObject["metadata"] {
  return { name, namespace, uid, resourceVersion, labels };
}

export interface ClusterTrustBundle extends ApiObject {
  readonly spec: { readonly trustBundle: string };
}

export const CERTIFICATES = "/apis/certificates.k8s.io/v1";
export const FIELD_MANAGER = "plimsoll-signer";
