import type * as pulumi from "@pulumi/pulumi";
import { z } from "zod";
import { DefaultImage } from "../../../kubernetes/images/defaults";
import { pemCertificates } from "../../arguments/certificates";
import { input, known, objectOf, refuse, type Path } from "../../arguments/schema";
import { dnsLabel, extraLabels, image } from "../../arguments/values";
import { cluster, type ClusterArgs } from "../../cluster";
import { mutualTls, type MutualTlsArgs } from "../../identity/sidecar/args";
import { networkPeer, type NetworkPeerArgs } from "../../network/rule-args";
import { trustDomainName } from "../../pods/identity";
import { podShape, type TolerationArgs } from "../../pods/pod-args";

/** What all parts of an AI platform have in common. */
export interface PlatformArgs {
  /** The `domain` of a TrustDomain. */
  readonly trustDomain: pulumi.Input<string>;
  /** The image and resources of the mutual-TLS sidecar. Defaults to the official nginx image, and small requests. */
  readonly mutualTls?: MutualTlsArgs;
  /** Names of Secrets that hold registry credentials. Defaults to none. */
  readonly imagePullSecrets?: pulumi.Input<string>[];
  /** Further labels for the pods and every object around them. Defaults to none. */
  readonly labels?: Record<string, pulumi.Input<string>>;
  /** Facts about the cluster. Defaults to stack config `plimsoll:cluster`. */
  readonly cluster?: ClusterArgs;
}

/** One part of an AI platform. */
export interface PartArgs extends PlatformArgs {
  /** Where it runs. Give a RegulatedNamespace's `name`, so that the pods start after its policies exist. */
  readonly namespace: pulumi.Input<string>;
}

/** For a part that has metrics. */
export interface ScrapedArgs {
  /** Who may scrape the port "metrics", which serves nothing else of the server. Defaults to nobody. */
  readonly metricsFrom?: NetworkPeerArgs[];
}

/** For a part that runs programs of ours. */
export interface NodeImageArgs {
  /** A stock Node.js image, from which our programs need only `node`. Defaults to the official one. */
  readonly nodeImage?: pulumi.Input<string>;
}

/** Which nodes a part runs on. */
export interface PlacementArgs {
  /** Labels that a node must have. Defaults to none. */
  readonly nodeSelector?: Record<string, pulumi.Input<string>>;
  /** Node taints that do not keep the pods away. Defaults to none. */
  readonly tolerations?: TolerationArgs[];
  /** The name of a PriorityClass. Defaults to the cluster's default. */
  readonly priorityClassName?: pulumi.Input<string>;
}

/** Another workload, by its name. */
export interface WorkloadReferenceArgs {
  /** Its name, which is also that of its ServiceAccount and its Service. */
  readonly workload: pulumi.Input<string>;
  /** Where it runs. Defaults to this component's namespace. */
  readonly namespace?: pulumi.Input<string>;
}

export const platformShape = {
  trustDomain: input(trustDomainName),
  mutualTls: mutualTls.optional(),
  imagePullSecrets: podShape.imagePullSecrets,
  labels: extraLabels,
  cluster,
};
export const partShape = { ...platformShape, namespace: input(dnsLabel) };
export type Part = z.output<z.ZodObject<typeof partShape>>;

export const metricsFrom = z.array(networkPeer).prefault([]);
export const nodeImage = input(image).prefault(DefaultImage.node);

const { nodeSelector, tolerations, priorityClassName } = podShape;
export const placementShape = { nodeSelector, tolerations, priorityClassName };

export function placementOf({ nodeSelector, tolerations, priorityClassName }: PlacementArgs): PlacementArgs {
  return { nodeSelector, tolerations, priorityClassName };
}

export const referenceShape = { workload: input(dnsLabel), namespace: input(dnsLabel).optional() };
export const workloadReference = objectOf<WorkloadReferenceArgs>()(referenceShape);

/** The names of CronJobs and StatefulSets have 52 characters, and Pulumi adds nine to a Job's. */
export const LONGEST_PART_NAME = 40;
export const partName = dnsLabel.refine(
  (name) => name.length <= LONGEST_PART_NAME,
  `must be at most ${LONGEST_PART_NAME} characters long, to leave room for the names that are made from it`,
);

export const caCertificate = input(pemCertificates).optional();

/** An address that may go into a pod's plain settings. */
export function address(schemes: string[], example: string) {
  const isPlain = (given: string) => {
    const url = URL.canParse(given) ? new URL(given) : undefined;
    return (
      url !== undefined && schemes.includes(url.protocol.slice(0, -1)) && !(url.username || url.password || url.search)
    );
  };
  const error = `must be an address with no password or query, such as "${example}"`;
  return z.string().refine(isPlain, { error, params: { secret: true } });
}

/** Two entries would be two grants, of which only one could count. */
export function refuseRepeatedCallers(
  { callers, namespace: own }: { callers: WorkloadReferenceArgs[]; namespace: pulumi.Input<string> },
  context: z.RefinementCtx,
): void {
  const names = callers.map(
    ({ workload, namespace = own }) =>
      known(workload) && known(namespace) && `${String(known(namespace))}/${String(known(workload))}`,
  );
  names.forEach((name, index) => {
    if (name && names.indexOf(name) < index) refuse(context, ["callers", index], `repeats ${name}: give it one entry`);
  });
}

/** Refuses each of `names` that is not a key of `declared`, which is the argument `where`. */
export function requireAmong(
  names: readonly (readonly [name: string, path: Path])[],
  declared: object,
  where: string,
  context: z.RefinementCtx,
): void {
  for (const [name, path] of names) {
    if (Object.hasOwn(declared, name)) continue;
    refuse(context, path, `must be a key of ${where}, which has ${Object.keys(declared).join(", ") || "none"}`);
  }
}

/** Refuses a range of addresses so wide that it is no longer one place. */
export function requireNarrow(
  peers: readonly NetworkPeerArgs[],
  leastBits: number,
  key: string,
  context: z.RefinementCtx,
): void {
  peers.forEach(({ cidr }, index) => {
    if (Number(known(cidr)?.split("/")[1] ?? leastBits) >= leastBits) return;
    refuse(context, [key, index, "cidr"], `must be /${leastBits} or narrower: name the addresses themselves`);
  });
}
