import type * as pulumi from "@pulumi/pulumi";
import { z } from "zod";
import { isDnsLabel } from "../../lib/kubernetes/names";
import { formatMinor, type Minor } from "../../lib/kubernetes/version";
import { fault, input, objectOf, refuse } from "../core/arguments/schema";
import { dnsLabel, extraLabelsInput, image, objectName, text } from "../core/arguments/values";
import { cluster, type ClusterArgs } from "../core/cluster";
import { commonMetadataShape, type CommonMetadataArgs } from "../core/common-metadata";
import { explainMissingFeature, hasFeature } from "../core/cluster-features";
import { allowFrom, allowTo, type AllowFromArgs, type AllowToArgs } from "../pod/network-args";
import { placementShape, type PlacementArgs } from "../pod/placement";
import { imagePullSecrets } from "../pod/pod-args";
import { resources, type ResourcesArgs } from "../pod/resources";
import { requiredLabel } from "../tenancy/regulated-namespace-args";
import { authority, type AuthorityArgs } from "./authority-args";

export interface TrustDomainArgs extends PlacementArgs, CommonMetadataArgs {
  /** The name in every identity, `spiffe://<domain>/ns/<namespace>/sa/<service account>`, such as "prod.example.com". It need not exist in DNS. */
  readonly domain: string;
  /** The namespaces whose pods get certificates. Pods elsewhere wait until theirs is listed. Defaults to every namespace. */
  readonly allowedNamespaces?: pulumi.Input<pulumi.Input<string>[]>;
  /** The certificate authorities whose roots pods trust, by a name of your choice. Defaults to one named "initial", generated inside the cluster. */
  readonly authorities?: Record<string, AuthorityArgs>;
  /** The authority that signs new certificates. Required when there are several. Defaults to the only one. */
  readonly signWith?: string;
  /** Former authorities to withdraw at once, because their key is lost or stolen. Other pods stop trusting the certificates that these issued. Defaults to none. */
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
  /** Your own build of the signer's Dockerfile, instead of `nodeImage` and the ConfigMap. Defaults to the program on `nodeImage`. */
  readonly image?: pulumi.Input<string>;
  /** Names of Secrets that hold registry credentials. Defaults to none. */
  readonly imagePullSecrets?: pulumi.Input<string>[];
  /** Who may read the signer's metrics. Defaults to nobody. */
  readonly allowFrom?: AllowFromArgs[];
  /** The addresses of the API server and of any Vault, which the signer may connect to. Defaults to any address on ports 443 and 6443, and on each Vault's port. */
  readonly allowTo?: AllowToArgs[];
  /** Further labels for the signer's pods and the objects around them. Defaults to none. */
  readonly labels?: pulumi.Input<Record<string, pulumi.Input<string>>>;
  /** Facts about the cluster. Defaults to stack config `plimsoll:cluster`. */
  readonly cluster?: ClusterArgs;
}

export const METRICS_PORT_NAME = "metrics";

/** The first release that serves requests and bundles as certificates.k8s.io/v1. */
const STABLE_SINCE: Minor = 37;
const GATES = ["PodCertificateRequest", "ClusterTrustBundle", "ClusterTrustBundleProjection"] as const;

// Object names contain both the domain and an authority's name, so these limits keep them short enough.
const domain = text(
  (name) => name.length <= 128 && name.includes(".") && name.split(".").every(isDnsLabel),
  'a lower-case DNS name of two or more labels and at most 128 characters, such as "prod.example.com"',
).refine(
  (name) => !/(?:^|\.)(?:kubernetes|k8s)\.io$/.test(name),
  fault("reserved", "must not be one of Kubernetes' own domains"),
);
const authorityName = dnsLabel.refine(
  (name) => name.length <= 40,
  fault("out-of-range", "must be at most 40 characters long"),
);

export const trustDomainArgs = objectOf<TrustDomainArgs>()({
  domain,
  allowedNamespaces: input(z.array(input(dnsLabel))).optional(),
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
  owner: requiredLabel.prefault("platform"),
  replicas: input(
    z.int().min(2, "must be at least 2, since no pod with a certificate starts without a signer"),
  ).prefault(2),
  resources: resources.prefault({ requests: { cpu: "100m", memory: "128Mi" }, limits: { cpu: "1", memory: "256Mi" } }),
  nodeImage: input(image).optional(),
  image: input(image).optional(),
  imagePullSecrets,
  ...placementShape,
  allowFrom: z.array(allowFrom).prefault([]),
  allowTo: z.array(allowTo).min(1, "must at least name the API server").optional(),
  labels: extraLabelsInput,
  ...commonMetadataShape,
  cluster,
}).superRefine((args, context) => {
  if (args.cluster.minor < STABLE_SINCE) {
    const message =
      `is Kubernetes ${formatMinor(args.cluster.minor)}, which by default drops a pod's certificate volume in silence, ` +
      `and has no certificates.k8s.io/v1 to ask for one: upgrade to ${formatMinor(STABLE_SINCE)}`;
    refuse(context, "unsupported-by-cluster", ["cluster"], message);
  } else {
    for (const gate of GATES.filter((needed) => !hasFeature(args.cluster, needed))) {
      refuse(
        context,
        "unsupported-by-cluster",
        ["cluster"],
        `cannot work: a pod's certificate volume ${explainMissingFeature(args.cluster, gate)}`,
      );
    }
  }

  const names = Object.keys(args.authorities).sort();
  if (args.signWith === undefined ? names.length > 1 : !names.includes(args.signWith)) {
    const code = args.signWith === undefined ? "required" : "unknown-reference";
    refuse(context, code, ["signWith"], `must name the authority that signs: ${names.join(" or ")}`);
  }
  args.distrust.forEach((name, index) => {
    if (names.includes(name))
      refuse(context, "conflict", ["distrust", index], "is still among the authorities: remove it there");
  });
  if (args.image !== undefined && args.nodeImage !== undefined) {
    refuse(context, "conflict", ["nodeImage"], "cannot be set with image, which holds Node.js itself");
  }
  args.allowFrom.forEach(({ ports = [] }, index) => {
    if (ports.every((port) => port === METRICS_PORT_NAME)) return;
    refuse(
      context,
      "unknown-reference",
      ["allowFrom", index, "ports"],
      `can only name the signer's one port, "${METRICS_PORT_NAME}"`,
    );
  });
});

export type TrustDomainSettings = z.output<typeof trustDomainArgs>;
