import type * as pulumi from "@pulumi/pulumi";
import { z } from "zod";
import { isDnsLabel } from "../../kubernetes/names";
import { formatMinor, type Minor } from "../../kubernetes/version";
import { input, objectOf, refuse } from "../arguments/schema";
import { dnsLabel, extraLabels, image, labelValue, objectName, text } from "../arguments/values";
import { cluster, type ClusterArgs } from "../cluster";
import { explainMissingFeature, hasFeature } from "../cluster-features";
import { allowFrom, allowTo, type AllowFromArgs, type AllowToArgs } from "../network/rule-args";
import { podShape, type TolerationArgs } from "../pods/pod-args";
import { resources, type ResourcesArgs } from "../resources";
import { authority, type AuthorityArgs } from "./authority-args";

export interface TrustDomainArgs {
  /** The name in every identity, `spiffe://<domain>/ns/<namespace>/sa/<service account>`, such as "prod.example.com". It need not exist in DNS. */
  readonly domain: string;
  /** The namespaces whose pods get certificates. Pods elsewhere wait until theirs is listed. Defaults to every namespace. */
  readonly allowedNamespaces?: pulumi.Input<string>[];
  /** The certificate authorities whose roots pods trust, by a name of your choice. Defaults to one named "initial", generated inside the cluster. */
  readonly authorities?: Record<string, AuthorityArgs>;
  /** The authority that signs new certificates. Required when there are several. */
  readonly signWith?: string;
  /** Former authorities to withdraw at once, because their key is lost or stolen. Pods with their certificates are cut off. Defaults to none. */
  readonly distrust?: string[];
  /** The longest that a certificate lasts, from 3600 to 7862400. A pod may ask for less. Defaults to 86400. */
  readonly certificateLifetimeSeconds?: pulumi.Input<number>;
  /** How long a new root is published before it may sign, so that every pod has loaded it. Defaults to 900. */
  readonly propagationSeconds?: pulumi.Input<number>;
  /** The suffix of the cluster's DNS names. Defaults to "cluster.local". */
  readonly clusterDomain?: pulumi.Input<string>;
  /** An existing namespace to run the signer in. Defaults to the domain's own, `trust-<domain with hyphens for dots>`. */
  readonly namespace?: pulumi.Input<string>;
  /** The accountable team, as a label of the domain's own namespace. Defaults to "platform". */
  readonly owner?: pulumi.Input<string>;
  /** The number of signer pods, at least 2. Defaults to 2. */
  readonly replicas?: pulumi.Input<number>;
  /** The signer's CPU and memory. Defaults to requests of 100m and 128Mi, and limits of 1 core and 256Mi. */
  readonly resources?: ResourcesArgs;
  /** The stock Node.js image that runs the signer from a ConfigMap. Defaults to a release of Node.js 24, by its tag. */
  readonly nodeImage?: pulumi.Input<string>;
  /** Your own build of the signer's Dockerfile, instead of `nodeImage` and the ConfigMap. Defaults to none. */
  readonly image?: pulumi.Input<string>;
  /** Names of Secrets that hold registry credentials. Defaults to none. */
  readonly imagePullSecrets?: pulumi.Input<string>[];
  /** Labels that the signer's nodes must have. Defaults to none. */
  readonly nodeSelector?: Record<string, pulumi.Input<string>>;
  /** Node taints that do not keep the signer away. Defaults to none. */
  readonly tolerations?: TolerationArgs[];
  /** The name of a PriorityClass for the signer. Defaults to the cluster's default. */
  readonly priorityClassName?: pulumi.Input<string>;
  /** Who may read the signer's metrics. Defaults to nobody. */
  readonly allowFrom?: AllowFromArgs[];
  /** Where the API server and any Vault are. Defaults to any address on ports 443 and 6443, and on each Vault's port. */
  readonly allowTo?: AllowToArgs[];
  /** Further labels for the signer's pods and the objects around them. Defaults to none. */
  readonly labels?: Record<string, pulumi.Input<string>>;
  /** Facts about the cluster. Defaults to stack config `plimsoll:cluster`. */
  readonly cluster?: ClusterArgs;
}

export const METRICS_PORT_NAME = "metrics";

/** The first release that serves requests and bundles as certificates.k8s.io/v1. */
const STABLE_SINCE: Minor = 37;
const GATES = ["PodCertificateRequest", "ClusterTrustBundle", "ClusterTrustBundleProjection"] as const;

// The limits leave room for the names of objects, which hold both.
const domain = text(
  (name) => name.length <= 128 && name.includes(".") && name.split(".").every(isDnsLabel),
  'a lower-case DNS name of two or more labels and at most 128 characters, such as "prod.example.com"',
).refine((name) => !/(?:^|\.)(?:kubernetes|k8s)\.io$/.test(name), "must not be one of Kubernetes' own domains");
const authorityName = dnsLabel.refine((name) => name.length <= 40, "must be at most 40 characters long");

export const trustDomainArgs = objectOf<TrustDomainArgs>()({
  domain,
  allowedNamespaces: z.array(input(dnsLabel)).optional(),
  authorities: z
    .record(authorityName, authority)
    .refine((given) => Object.keys(given).length > 0, "must not be empty: leave it out to have one generated")
    .prefault({ initial: {} }),
  signWith: z.string().optional(),
  distrust: z.array(authorityName).prefault([]),
  certificateLifetimeSeconds: input(z.int().min(3600).max(7_862_400)).prefault(86_400),
  propagationSeconds: input(z.int().min(0).max(7_862_400)).prefault(900),
  clusterDomain: input(objectName).prefault("cluster.local"),
  namespace: input(dnsLabel).optional(),
  owner: input(labelValue.refine((value) => value !== "", "must not be empty")).prefault("platform"),
  replicas: input(
    z.int().min(2, "must be at least 2, since no pod with a certificate starts without a signer"),
  ).prefault(2),
  resources: resources.prefault({ requests: { cpu: "100m", memory: "128Mi" }, limits: { cpu: "1", memory: "256Mi" } }),
  nodeImage: input(image).optional(),
  image: input(image).optional(),
  imagePullSecrets: podShape.imagePullSecrets,
  nodeSelector: podShape.nodeSelector,
  tolerations: podShape.tolerations,
  priorityClassName: podShape.priorityClassName,
  allowFrom: z.array(allowFrom).prefault([]),
  allowTo: z.array(allowTo).min(1, "must at least name the API server").optional(),
  labels: extraLabels,
  cluster,
}).superRefine((args, context) => {
  if (args.cluster.minor < STABLE_SINCE) {
    const message =
      `is Kubernetes ${formatMinor(args.cluster.minor)}, which by default drops a pod's certificate volume in silence, ` +
      `and has no certificates.k8s.io/v1 to ask for one: upgrade to ${formatMinor(STABLE_SINCE)}`;
    refuse(context, ["cluster"], message);
  } else {
    for (const gate of GATES.filter((needed) => !hasFeature(args.cluster, needed))) {
      refuse(
        context,
        ["cluster"],
        `cannot work: a pod's certificate volume ${explainMissingFeature(args.cluster, gate)}`,
      );
    }
  }

  const names = Object.keys(args.authorities).sort();
  if (args.signWith === undefined ? names.length > 1 : !names.includes(args.signWith)) {
    refuse(context, ["signWith"], `must name the authority that signs: ${names.join(" or ")}`);
  }
  args.distrust.forEach((name, index) => {
    if (names.includes(name)) refuse(context, ["distrust", index], "is still among the authorities: remove it there");
  });
  if (args.image !== undefined && args.nodeImage !== undefined) {
    refuse(context, ["nodeImage"], "cannot be set with image, which holds Node.js itself");
  }
  args.allowFrom.forEach(({ ports = [] }, index) => {
    if (ports.every((port) => port === METRICS_PORT_NAME)) return;
    refuse(context, ["allowFrom", index, "ports"], `can only name the signer's one port, "${METRICS_PORT_NAME}"`);
  });
});

export type Trust = z.output<typeof trustDomainArgs>;
