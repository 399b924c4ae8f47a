import * as k8s from "@pulumi/kubernetes";
import * as pulumi from "@pulumi/pulumi";
import { z } from "zod";
import { Annotation } from "../../../kubernetes/labels";
import { input, known, objectOf, refuse, type Path } from "../../arguments/schema";
import { bytes, objectName } from "../../arguments/values";
import { sortedEntries } from "../../collections";
import { allowTo, type AllowToArgs } from "../../network/rule-args";
import { selectorOf } from "../../pods/pod";
import type { VolumeArgs } from "../../pods/volume";
import { createJob, RUNS_ONCE } from "../../workloads/job";
import { createSurroundings, createTemplate } from "../../workloads/workload-objects";
import { address, caCertificate, placementOf, type Part, type PlacementArgs } from "./args";
import { workloadOf, type WorkloadDescription } from "./pods";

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
  proxy: input(address(["http", "https"], "http://proxy.example.com:3128")).optional(),
  caCertificate,
  timeoutSeconds: input(z.int().min(60)).prefault(7200),
});

export type Download = z.output<typeof download>;

export function requireSharedFor(
  pods: pulumi.Input<number>,
  given: Download | undefined,
  context: z.RefinementCtx,
  path: Path,
): void {
  if (!given || given.shared || (known(pods) ?? 1) <= 1) return;
  refuse(
    context,
    [...path, "shared"],
    "must be true with more than one pod: use a class that many nodes can mount, or run one pod",
  );
}

export const MODELS_FOLDER = "/models";
const ROOTS_FOLDER = "/etc/roots";

/** What a container of the Job needs to reach the source and to write to MODELS_FOLDER. */
export function fetchingContainer({ proxy, caCertificate: roots }: Download) {
  return {
    resources: { requests: { cpu: "100m", memory: "512Mi" }, limits: { cpu: "2", memory: "4Gi" } },
    env: {
      HOME: "/tmp",
      ...(proxy !== undefined && { HTTPS_PROXY: proxy }),
      ...(roots !== undefined && { SSL_CERT_FILE: `${ROOTS_FOLDER}/roots.pem` }),
    },
    mounts: [
      { volume: "models", path: MODELS_FOLDER },
      ...(roots === undefined ? [] : [{ volume: "roots", path: ROOTS_FOLDER }]),
    ],
  };
}

export interface Fetching extends Pick<WorkloadDescription, "container" | "sidecars" | "runAsUser" | "runAsGroup"> {
  /** Names what is fetched. Other contents get another volume, so the running server keeps its own until it is replaced. */
  readonly contents: pulumi.Input<string>;
}

const MAY_BIND_ELSEWHERE =
  "The download needs no GPU, so its volume may be made in a zone, or on a node, that has none. Give a nodeSelector for the nodes that do.";

/** The volume, and the Job that the server must wait for. */
export function createDownload(
  server: string,
  part: Part & PlacementArgs & { readonly gpus?: object },
  given: Download,
  { contents, ...containers }: Fetching,
  parent: pulumi.Resource,
): { readonly volume: VolumeArgs; readonly job: pulumi.Resource } {
  const name = `${server}-download`;
  // On other nodes, the Job could not attach a volume that the running server holds.
  const place = pulumi
    .output(sortedEntries(part.nodeSelector ?? {}))
    .apply((labels) => labels.map((label) => ` ${label.join("=")}`).join(""));
  if (part.gpus && !given.shared && !part.nodeSelector) void pulumi.log.warn(MAY_BIND_ELSEWHERE, parent);
  // With most classes a claim is bound only once a pod uses it.
  const annotations = { [Annotation.contents]: pulumi.concat(contents, place), "pulumi.com/skipAwait": "true" };
  const claim = new k8s.core.v1.PersistentVolumeClaim(
    `${server}-models`,
    {
      metadata: { namespace: part.namespace, labels: { ...part.labels, ...selectorOf(server) }, annotations },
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
      ...(given.caCertificate !== undefined && { roots: { files: { "roots.pem": given.caCertificate } } }),
    },
    allowTo: given.allowTo,
    ...placementOf(part),
  });
  const surroundings = createSurroundings(name, workload, { parent });
  const { metadata, spec } = createTemplate(surroundings, workload, RUNS_ONCE).template;
  // When the Job runs again, the volume may be attached to the server's node.
  const podAffinityTerm = { topologyKey: "kubernetes.io/hostname", labelSelector: { matchLabels: selectorOf(server) } };
  const affinity = {
    podAffinity: { preferredDuringSchedulingIgnoredDuringExecution: [{ weight: 100, podAffinityTerm }] },
  };
  return { volume, job: createJob(surroundings, { metadata, spec: { ...spec, affinity } }, given.timeoutSeconds) };
}
