import type * as pulumi from "@pulumi/pulumi";
import { z } from "zod";
import { Annotation } from "../../lib/contracts/labels";
import { formatMinor, OLDEST_MINOR, parseMinor } from "../../lib/kubernetes/version";
import { fault, input, known, objectOf, refuse } from "../core/arguments/schema";
import { dnsLabel, extraKey, extraLabelsInput, labelValue, text } from "../core/arguments/values";
import { cluster, type ClusterArgs } from "../core/cluster";
import { commonMetadataShape, type CommonMetadataArgs } from "../core/common-metadata";
import { resources, type ResourcesArgs } from "../pod/resources";
import { quota, type QuotaArgs } from "./quota";
import { teamAccess, type TeamAccessArgs } from "./team-access";

/** How much the business depends on a service. */
export const Criticality = { Critical: "critical", Important: "important", Standard: "standard" } as const;
export type Criticality = (typeof Criticality)[keyof typeof Criticality];

/** How sensitive data is, from least to most. */
export const DataClassification = {
  Public: "public",
  Internal: "internal",
  Confidential: "confidential",
  Restricted: "restricted",
} as const;
export type DataClassification = (typeof DataClassification)[keyof typeof DataClassification];

export interface RegulatedNamespaceArgs extends CommonMetadataArgs {
  /** The namespace's name in Kubernetes. Defaults to the resource's name. */
  readonly name?: pulumi.Input<string>;
  /** The accountable team, as a label value such as "payments-engineering". */
  readonly owner: pulumi.Input<string>;
  /** The business service that the namespace supports, as a label value such as "card-payments". */
  readonly businessService: pulumi.Input<string>;
  /** How much the business depends on that service. */
  readonly criticality: pulumi.Input<Criticality>;
  /** The most sensitive data that the namespace handles. */
  readonly dataClassification: pulumi.Input<DataClassification>;
  /** The release whose definition of Pod Security `restricted` is enforced, such as "1.36". Defaults to the cluster's version. */
  readonly podSecurityVersion?: pulumi.Input<string>;
  /** The total resources that the namespace may use. Defaults to requests of 16 cores and 64Gi, 100 pods and 500Gi of storage. */
  readonly quota?: QuotaArgs;
  /** Resources for containers that state none. Defaults to requests of 100m and 128Mi, and limits of 500m and 512Mi. */
  readonly containerDefaults?: ResourcesArgs;
  /** Who may work in the namespace. Defaults to nobody. */
  readonly access?: TeamAccessArgs;
  /** Leaves the namespace, its policies and its volumes in the cluster when the component is removed. Defaults to false. */
  readonly retain?: boolean;
  /** Installs the cluster-wide admission policies that refuse to delete volume claims. If false, the claims are protected only after another stack has installed those policies. Defaults to true. */
  readonly installClaimGuard?: boolean;
  /** Further labels for the Namespace. Defaults to none. */
  readonly labels?: pulumi.Input<Record<string, pulumi.Input<string>>>;
  /** Annotations for the Namespace. Defaults to none. */
  readonly annotations?: pulumi.Input<Record<string, pulumi.Input<string>>>;
  /** Facts about the cluster. Defaults to stack config `plimsoll:cluster`. */
  readonly cluster?: ClusterArgs;
}

// Some provider versions adopt an existing object, so the component could block all traffic in kube-system.
export const namespaceName = dnsLabel.refine(
  (name) => name !== "default" && !name.startsWith("kube-"),
  fault("reserved", 'must not be "default" or start with "kube-": those namespaces belong to Kubernetes'),
);

export const requiredLabel = input(labelValue.refine((value) => value !== "", "must not be empty"));

const podSecurityVersion = text(
  (version) => /^1\.[1-9]\d$/.test(version) && (parseMinor(version) ?? 0) >= OLDEST_MINOR,
  `a minor release, "${formatMinor(OLDEST_MINOR)}" or later`,
);

// This is the only annotation under the reserved prefix that users set themselves.
const annotationKey = z.string().superRefine((key, context) => {
  if (key === Annotation.deleteVolumeClaims) return;
  for (const issue of extraKey.safeParse(key).error?.issues ?? []) context.addIssue({ ...issue });
});

export const regulatedNamespaceArgs = objectOf<RegulatedNamespaceArgs>()({
  name: input(namespaceName).optional(),
  owner: requiredLabel,
  businessService: requiredLabel,
  criticality: input(z.enum(Criticality)),
  dataClassification: input(z.enum(DataClassification)),
  podSecurityVersion: input(podSecurityVersion).optional(),
  quota: quota.prefault({}),
  containerDefaults: resources.prefault({
    requests: { cpu: "100m", memory: "128Mi" },
    limits: { cpu: "500m", memory: "512Mi" },
  }),
  access: teamAccess.prefault({}),
  retain: z.boolean().optional(),
  installClaimGuard: z.boolean().optional(),
  labels: extraLabelsInput,
  annotations: input(z.record(annotationKey, input(z.string()))).prefault({}),
  ...commonMetadataShape,
  cluster,
}).superRefine((args, context) => {
  // Kubernetes treats a version later than its own as "latest", so the version would not be pinned.
  if ((parseMinor(known(args.podSecurityVersion) ?? "") ?? 0) > args.cluster.minor) {
    refuse(
      context,
      "unsupported-by-cluster",
      ["podSecurityVersion"],
      `must not be later than the cluster's version, ${formatMinor(args.cluster.minor)}`,
    );
  }
});
