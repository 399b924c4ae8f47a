import { setTimeout as sleep } from "node:timers/promises";
import { ClusterError, type ClusterClient } from "../../lib/client/cluster-client";
import { hasStatus } from "../../lib/client/json-endpoint";
import { resourcesOf, statusOf, type LivePod, type Resources } from "./pod";
import { obstacleOf } from "./progress";
import { POD_GONE, refusalByApiServer, type Refusal } from "./refusals";
import { podPath } from "./workload";

export interface Resize {
  readonly namespace: string;
  readonly container: string;
  readonly wanted: Resources;
  /** How long to wait for each pod. */
  readonly timeoutSeconds: number;
}

export interface PodFailure {
  readonly refusal: Refusal;
  /** Whether the pod's spec got its old size back. Absent if the spec never changed, or the pod is gone. */
  readonly isReverted?: boolean;
}

type Result = { readonly restarts: number } | PodFailure;

const POLL_MS = 500;

/** Resizes one container of running pods, through their `resize` subresource. */
export class Resizer {
  constructor(
    private readonly client: ClusterClient,
    private readonly resize: Resize,
  ) {}

  /** Asks the API server whether it would refuse, and changes nothing. */
  dryRun(pod: LivePod): Promise<Refusal | undefined> {
    return this.patch(pod, this.resize.wanted, { dryRun: true });
  }

  /**
   * Resizes a pod and waits. If that fails, it restores the old size, or the pod could be restarted at any later time.
   */
  async apply(pod: LivePod): Promise<Result> {
    const { container, wanted } = this.resize;
    const refusal = await this.patch(pod, wanted);
    if (refusal) return { refusal };

    const result = await this.waitForResize(pod);
    if (!("refusal" in result) || result.refusal === POD_GONE) return result;
    const undoRefusal = await this.patch(pod, replacing(resourcesOf(pod, container)));
    return { ...result, isReverted: undoRefusal === undefined };
  }

  private async waitForResize(before: LivePod): Promise<Result> {
    const { container, wanted, timeoutSeconds } = this.resize;
    const deadline = Date.now() + 1000 * timeoutSeconds;
    for (; ; await sleep(POLL_MS)) {
      const pod = await this.reread(before);
      if (!pod) return { refusal: POD_GONE };
      const obstacle = obstacleOf(pod, before, container, wanted);
      const restartsOf = (one: LivePod) => statusOf(one, container)?.restartCount ?? 0;
      if (!obstacle) return { restarts: restartsOf(pod) - restartsOf(before) };
      if (obstacle.isFinal || Date.now() >= deadline) return { refusal: obstacle.refusal };
    }
  }

  private async reread({ metadata }: LivePod): Promise<LivePod | undefined> {
    try {
      const pod = await this.client.get<LivePod>(podPath(this.resize.namespace, metadata.name));
      // A StatefulSet gives a new pod the old one's name.
      return pod.metadata.uid === metadata.uid && !pod.metadata.deletionTimestamp ? pod : undefined;
    } catch (error) {
      if (hasStatus(error, 404)) return undefined;
      throw error;
    }
  }

  private async patch(pod: LivePod, resources: object, options?: { dryRun: boolean }): Promise<Refusal | undefined> {
    const { namespace, container: name } = this.resize;
    const list = pod.spec.containers.some((container) => container.name === name) ? "containers" : "initContainers";
    const path = `${podPath(namespace, pod.metadata.name)}/resize`;
    try {
      await this.client.patch(path, { spec: { [list]: [{ name, resources }] } }, options);
      return undefined;
    } catch (error) {
      if (!(error instanceof ClusterError) || !hasStatus(error, 403, 404, 422)) throw error;
      const message = error.reason ?? error.message;
      return /^pods "[^"]+" not found$/.test(message) ? POD_GONE : refusalByApiServer(message);
    }
  }
}

/**
 * The patch also removes amounts that `resources` lacks. The API server refuses that, which shows that a full undo is
 * impossible.
 */
function replacing(resources: Resources): object {
  return { ...resources, $patch: "replace" };
}
