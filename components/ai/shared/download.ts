import * as k8s from "@pulumi/kubernetes";
import * as pulumi from "@pulumi/pulumi";
import { z } from "zod";
import { Annotation } from "../../../lib/contracts/labels";
import { input, known, objectOf, refuse, type Path } from "../../core/arguments/schema";
import { bytes, objectName } from "../../core/arguments/values";
import { mergeMaps } from "../../core/maps";
import { sortedEntries } from "../../../lib/util/collections";
import { allowTo, type AllowToArgs } from "../../pod/network-args";
import { selectorOf } from "../../pod/pod";
import { placementOf, type PlacementArgs } from "../../pod/placement";
import { mountAll, type VolumeArgs } from "../../pod/volume";
import { createJob, RUNS_ONCE } from "../../workloads/job";
import { createSupportResources, createTemplate } from "../../workloads/workload-objects";
import { caCertificate, urlWithoutCredentials, type Part } from "./args";
import { workloadOf, type WorkloadDescription } from "./pods";
import { ROOTS_FILE, rootsVolumes } from "./roots";

/** How a Job fetches models into a new volume, so that the server itself needs no egress. */
export interface DownloadArgs {
  /** The size of the volume, such as "200Gi". */
  readonly size: pulumi.Input<string>;
  /** What the Job may connect to: the hub, a mirror or a proxy. */
  readonly allowTo: AllowToArgs[];
  /** The volume's StorageClass. Defaults to the cluster's default. */
  readonly storageClass?: pulumi.Input<string>;
  /** Whether pods on several nodes can mount a volume of that class, as a server with more than one pod needs. Defaults to false. */
  readonly shared?: boolean;
  /** A proxy for HTTPS, such as "http://proxy.example.com:3128". Defaults to none. */
  readonly proxy?: pulumi.Input<string>;
  /** The only roots that the Job trusts, in PEM. Defaults to the image's own. */
  readonly caCertificate?: pulumi.Input<string>;
  /** How long the Job may take. Defaults to 7200. */
  readonly timeoutSeconds?: pulumi.Input<number>;
}

export const download = objectOf<DownloadArgs>()({
  size: input(bytes),
  allowTo: z.array(allowTo).min(1, "must name the hub, a mirror or a proxy, or the Job can fetch nothing"),
  storageClass: input(objectName).optional(),
  shared: z.boolean().prefault(false),
  proxy: input(urlWithoutCredentials(["http", "https"], "http://proxy.example.com:3128")).optional(),
  caCertificate,
  timeoutSeconds: input(z.int().min(60)).prefault(7200),
});

export type Download = z.output<typeof download>;

/** Refuses several pods on a volume that only one node can mount. */
export function requireSharedVolume(
  pods: pulumi.Input<number>,
  given: Download | undefined,
  context: z.RefinementCtx,
  path: Path,
): void {
  if (!given || given.shared || (known(pods) ?? 1) <= 1) return;
  refuse(
    context,
    "conflict",
    [...path, "shared"],
    "must be true with more than one pod: use a class that many nodes can mount, or run one pod",
  );
}

export const MODELS_FOLDER = "/models";

/** Returns what a container of the Job needs to reach the source and to write to MODELS_FOLDER. */
export function downloadContainer({ proxy, caCertificate: roots }: Download) {
  return {
    resources: { requests: { cpu: "100m", memory: "512Mi" }, limits: { cpu: "2", memory: "4Gi" } },
    env: {
      HOME: "/tmp",
      ...(proxy !== undefined && { HTTPS_PROXY: proxy }),
      ...(roots !== undefined && { SSL_CERT_FILE: ROOTS_FILE }),
    },
    mounts: [{ volume: "models", path: MODELS_FOLDER }, ...mountAll(rootsVolumes(roots)).mounts],
  };
}

export interface DownloadPod extends Pick<WorkloadDescription, "container" | "sidecars" | "runAsUser" | "runAsGroup"> {
  /** Identifies the models. A change creates a new volume, so the running server keeps the old one until the rollout ends. */
  readonly contents: pulumi.Input<string>;
}

const NO_NODE_SELECTOR_WARNING =
  "The download needs no GPU, so its volume may be made in a zone, or on a node, that has none. Give a nodeSelector for the nodes that do.";

/** Creates the volume, and the Job that the server must wait for. */
export function createDownload(
  server: string,
  part: Part & PlacementArgs & { readonly gpus?: object },
  given: Download,
  { contents, ...containers }: DownloadPod,
  parent: pulumi.Resource,
): { readonly volume: VolumeArgs; readonly job: pulumi.Resource } {
  const name = `${server}-download`;
  // A new node selector needs a new volume too: on other nodes, the Job could not attach the one that the server holds.
  const nodes = pulumi.output(part.nodeSelector ?? {}).apply((labels) =>
    sortedEntries(labels)
      .map((label) => ` ${label.join("=")}`)
      .join(""),
  );
  if (part.gpus && !given.shared && !part.nodeSelector) void pulumi.log.warn(NO_NODE_SELECTOR_WARNING, parent);
  // With most classes a claim is bound only once a pod uses it.
  const annotations = { [Annotation.contents]: pulumi.concat(contents, nodes), "pulumi.com/skipAwait": "true" };
  const claim = new k8s.core.v1.PersistentVolumeClaim(
    `${server}-models`,
    {
      metadata: { namespace: part.namespace, labels: mergeMaps(part.labels, selectorOf(server)), annotations },
      spec: {
        accessModes: [given.shared ? "ReadWriteMany" : "ReadWriteOnce"],
        storageClassName: given.storageClass,
        resources: { requests: { storage: given.size } },
      },
    },
    { parent, replaceOnChanges: [`metadata.annotations["${Annotation.contents}"]`] },
  );
  // Most volumes that many nodes can mount are NFS.
  const volume = { claim: { name: claim.metadata.name, nfs: given.shared } };

  const workload = workloadOf(name, part, {
    ...containers,
    volumes: {
      models: volume,
      ...mountAll(rootsVolumes(given.caCertificate)).volumes,
    },
    allowTo: given.allowTo,
    ...placementOf(part),
  });
  const support = createSupportResources(name, workload, { parent });
  const { metadata, spec } = createTemplate(support, workload, RUNS_ONCE).template;
  // When the Job runs again, the volume may be attached to the server's node.
  const podAffinityTerm = { topologyKey: "kubernetes.io/hostname", labelSelector: { matchLabels: selectorOf(server) } };
  const affinity = {
    podAffinity: { preferredDuringSchedulingIgnoredDuringExecution: [{ weight: 100, podAffinityTerm }] },
  };
  return { volume, job: createJob(support, { metadata, spec: { ...spec, affinity } }, given.timeoutSeconds) };
}
