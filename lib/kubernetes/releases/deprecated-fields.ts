import type { Minor } from "../version";

/** A field, annotation or label that upstream has deprecated. */
export interface Deprecation {
  readonly since: Minor;
  /** Completes "… is deprecated since 1.x". */
  readonly consequence?: string;
  readonly instead: string;
}

/** Keyed by kind. An annotation that ends in a slash is a prefix. "Pod" also covers pod templates. */
export const DEPRECATED_ANNOTATIONS: Readonly<Partial<Record<string, Readonly<Record<string, Deprecation>>>>> = {
  Pod: {
    "container.apparmor.security.beta.kubernetes.io/": { since: 30, instead: "securityContext.appArmorProfile" },
    "container.seccomp.security.alpha.kubernetes.io/": {
      since: 19,
      consequence: "does nothing since 1.27",
      instead: "securityContext.seccompProfile",
    },
    "seccomp.security.alpha.kubernetes.io/pod": {
      since: 19,
      consequence: "does nothing since 1.27",
      instead: "securityContext.seccompProfile",
    },
    "scheduler.alpha.kubernetes.io/critical-pod": {
      since: 13,
      consequence: "does nothing since 1.16",
      instead: "priorityClassName",
    },
  },
  Service: {
    "service.kubernetes.io/topology-aware-hints": { since: 27, instead: "spec.trafficDistribution" },
    "service.kubernetes.io/topology-mode": { since: 33, instead: "spec.trafficDistribution" },
  },
  ServiceAccount: {
    "kubernetes.io/enforce-mountable-secrets": { since: 32, instead: "separate namespaces to keep Secrets apart" },
  },
  PersistentVolumeClaim: {
    "volume.beta.kubernetes.io/storage-class": { since: 8, instead: "spec.storageClassName" },
  },
};

export const DEPRECATED_NODE_LABELS: ReadonlyMap<string, Deprecation> = new Map([
  ["beta.kubernetes.io/arch", { since: 14, instead: "kubernetes.io/arch" }],
  ["beta.kubernetes.io/os", { since: 14, instead: "kubernetes.io/os" }],
  ["beta.kubernetes.io/instance-type", { since: 17, instead: "node.kubernetes.io/instance-type" }],
  ["failure-domain.beta.kubernetes.io/region", { since: 17, instead: "topology.kubernetes.io/region" }],
  ["failure-domain.beta.kubernetes.io/zone", { since: 17, instead: "topology.kubernetes.io/zone" }],
  [
    "node-role.kubernetes.io/master",
    { since: 20, consequence: "is on no kubeadm node since 1.24", instead: "node-role.kubernetes.io/control-plane" },
  ],
]);

export const EXTERNAL_IPS: Deprecation = {
  since: 36,
  consequence: "lets a Service take over any address (CVE-2020-8554)",
  instead: "a LoadBalancer Service or a Gateway",
};

export const PREFER_CLOSE: Deprecation = { since: 35, instead: "PreferSameZone" };

/** Where addresses are held to the strict form under the gate StrictIPCIDRValidation, by `group/Kind`. */
export const ADDRESS_FIELDS: Readonly<Record<string, readonly string[]>> = {
  "/Service": ["spec.clusterIP", "spec.clusterIPs[]|externalIPs[]|loadBalancerSourceRanges[]"],
  "/Endpoints": ["subsets[].addresses[]|notReadyAddresses[].ip"],
  "discovery.k8s.io/EndpointSlice": ["endpoints[].addresses[]"],
  "networking.k8s.io/NetworkPolicy": [
    "spec.ingress[].from[].ipBlock.cidr",
    "spec.ingress[].from[].ipBlock.except[]",
    "spec.egress[].to[].ipBlock.cidr",
    "spec.egress[].to[].ipBlock.except[]",
  ],
};

export const POD_ADDRESS_FIELDS = ["dnsConfig.nameservers[]", "hostAliases[].ip"];
