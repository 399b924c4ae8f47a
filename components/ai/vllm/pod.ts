import type * as pulumi from "@pulumi/pulumi";
import { Annotation } from "../../../lib/contracts/labels";
import type { VolumeArgs } from "../../pod/volume";
import type { Workload } from "../../workloads/hardened-workload-args";
import { placementOf } from "../../pod/placement";
import { MODELS_FOLDER } from "../shared/download";
import { gracePeriodFor } from "../shared/model-server";
import { withContainer, workloadOf, type WorkloadDescription } from "../shared/pods";
import type { Vllm } from "./args";
import { SERVE_COMMAND } from "./command";
import { HOME, VLLM_ENV } from "./reserved-settings";
import { VLLM_USER } from "./weights";

export interface Rank extends Omit<Partial<WorkloadDescription>, "container"> {
  readonly container: Partial<WorkloadDescription["container"]>;
  readonly envFromFields?: Record<string, string>;
}

/** Returns the workload of a rank, which is either the pod that serves HTTP or a worker. */
export function rankWorkload(
  name: string,
  server: Vllm,
  weights: VolumeArgs,
  { envFromFields, ...rank }: Rank,
): Workload {
  const { writableRootReason: reason } = server;
  const workload = workloadOf(name, server, {
    ...rank,
    container: {
      image: server.image,
      command: SERVE_COMMAND,
      resources: server.resources,
      env: { ...server.env, ...VLLM_ENV },
      mounts: [
        { volume: "weights", path: MODELS_FOLDER, readOnly: true },
        // vLLM caches compiled kernels here and trusts them, so pods must not share this volume.
        { volume: "home", path: HOME },
        { volume: "tmp", path: "/tmp" },
        { volume: "shared-memory", path: "/dev/shm" },
      ],
      ...rank.container,
    },
    volumes: {
      weights,
      home: { scratch: { size: "20Gi" } },
      tmp: { scratch: { size: "10Gi" } },
      "shared-memory": { scratch: { size: server.sharedMemory, inMemory: true } },
    },
    gpus: server.gpus,
    runAsUser: VLLM_USER,
    terminationGracePeriodSeconds: gracePeriodFor(server.drainSeconds),
    ...placementOf(server),
  });
  const podAnnotations: Record<string, pulumi.Input<string>> = reason === undefined
    ? {}
    : { [Annotation.writableRootReason]: reason };
  // The official image works only with group 0.
  return withContainer(
    { ...workload, runAsGroup: 0, podAnnotations },
    { envFromFields, hasWritableRoot: reason !== undefined },
  );
}
