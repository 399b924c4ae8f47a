import type * as pulumi from "@pulumi/pulumi";
import { z } from "zod";
import { DefaultImage } from "../../../lib/contracts/images/defaults";
import { pemCertificates } from "../../core/arguments/certificates";
import { fault, input, objectOf } from "../../core/arguments/schema";
import { dnsLabel, extraLabelsInput, image, text } from "../../core/arguments/values";
import { cluster, type ClusterArgs } from "../../core/cluster";
import { commonMetadataShape, type CommonMetadataArgs } from "../../core/common-metadata";
import { mutualTls, type MutualTlsArgs } from "../../pod/sidecar/args";
import { networkPeer, type NetworkPeerArgs } from "../../pod/network-args";
import { trustDomainName } from "../../pod/identity";
import { imagePullSecrets } from "../../pod/pod-args";

/** What all parts of an AI platform have in common. */
export interface PlatformArgs extends CommonMetadataArgs {
  /** The `domain` of a TrustDomain. */
  readonly trustDomain: pulumi.Input<string>;
  /** The image and resources of the mutual-TLS sidecar. Defaults to the official nginx image, and small requests. */
  readonly mutualTls?: MutualTlsArgs;
  /** Names of Secrets that hold registry credentials. Defaults to none. */
  readonly imagePullSecrets?: pulumi.Input<string>[];
  /** Further labels for the pods and every object around them. Defaults to none. */
  readonly labels?: pulumi.Input<Record<string, pulumi.Input<string>>>;
  /** Facts about the cluster. Defaults to stack config `plimsoll:cluster`. */
  readonly cluster?: ClusterArgs;
}

/** One part of an AI platform. */
export interface PartArgs extends PlatformArgs {
  /** Where it runs. Give a RegulatedNamespace's `name`, so that the pods start after its policies exist. */
  readonly namespace: pulumi.Input<string>;
}

/** The argument of a component that serves metrics. */
export interface ScrapedArgs {
  /** Who may scrape the port "metrics", which serves nothing else of the server. Defaults to nobody. */
  readonly metricsFrom?: NetworkPeerArgs[];
}

/** The argument of a component that runs Plimsoll's services. */
export interface NodeImageArgs {
  /** A stock Node.js image, which runs each of Plimsoll's services that has no image of your own. It needs only `node`. Defaults to the official one. */
  readonly nodeImage?: pulumi.Input<string>;
}

/** The argument of a component that generates a key inside the cluster. */
export interface KeyMakerImageArgs {
  /** Your own build of the package's services/key-maker/Dockerfile, for the Job that generates a key. Defaults to your image of the gateway or the keeper, which holds that program too, or else to the program on `nodeImage`. */
  readonly keyMakerImage?: pulumi.Input<string>;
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
  imagePullSecrets,
  labels: extraLabelsInput,
  ...commonMetadataShape,
  cluster,
};
export const partShape = { ...platformShape, namespace: input(dnsLabel) };
export type Part = z.output<z.ZodObject<typeof partShape>>;

export const metricsFrom = z.array(networkPeer).prefault([]);
export const nodeImage = input(image).prefault(DefaultImage.node);
export const serviceImage = input(image).optional();

export const referenceShape = { workload: input(dnsLabel), namespace: input(dnsLabel).optional() };
export const workloadReference = objectOf<WorkloadReferenceArgs>()(referenceShape);

/** A CronJob's or StatefulSet's name has at most 52 characters, and Pulumi adds nine to a Job's. */
export const MAX_PART_NAME_LENGTH = 40;
export const partName = dnsLabel.refine(
  (name) => name.length <= MAX_PART_NAME_LENGTH,
  fault(
    "out-of-range",
    `must be at most ${MAX_PART_NAME_LENGTH} characters long, to leave room for the names that are made from it`,
  ),
);

export const caCertificate = input(pemCertificates).optional();

/** A relative path that cannot leave its root. `allowed` completes the sentence "… must be". */
export function relativePath(allowed: string) {
  return text((path) => /^\w[\w.-]*(?:\/\w[\w.-]*)*$/.test(path), allowed);
}

/** A URL that cannot hold a credential, so it is safe to write into a pod's spec or a ConfigMap. */
export function urlWithoutCredentials(schemes: string[], example: string) {
  const isPlain = (given: string) => {
    const url = URL.canParse(given) ? new URL(given) : undefined;
    return (
      url !== undefined && schemes.includes(url.protocol.slice(0, -1)) && !(url.username || url.password || url.search)
    );
  };
  const error = `must be an address with no password or query, such as "${example}"`;
  return z.string().refine(isPlain, { error, params: { secret: true } });
}
