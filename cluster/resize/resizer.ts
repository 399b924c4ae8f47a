import { setTimeout as sleep } from "node:timers/promises";
import { ClusterError, type ClusterClient } from "../client";
import { resourcesOf, statusOf, type LivePod, type Resources } from "./pod";
import { obstacleOf } from "./progress";
import { POD_GONE, refusalByApiServer, type Refusal } from "./refusals";
import { podPath } from "./workload";

export interface Resize {
  readonly namespace: string;
  readonly container: string;
  readonly wanted: Resources;
  /** For each pod. */
  readonly timeoutSeconds: number;
}

export type Result =
  | { readonly restarts: number }
  | {
      readonly refusal: Refusal;
      /** The pod's spec still asks for the new size, because the old one could not be put back. */
      readonly isStillAsked?: boolean;
    };

const POLL_MS = 500;

/** Resizes one container of running pods, through their `resize` subresource. */
export class Resizer {
  constructor(
    private readonly client: ClusterClient,
    private readonly resize: Resize,
  ) {}

  /** Asks the API server whether it would refuse, and changes nothing. */
  rehearse(pod: LivePod): Promise<Refusal | undefined> {
    return this.ask(pod, this.resize.wanted, { dryRun: true });
  }

  /** Resizes a pod and waits. One that fails gets its old size back, or it could be restarted at any later time. */
  async apply(pod: LivePod): Promise<Result> {
    const { container, wanted } = this.resize;
    const refusal = await this.ask(pod, wanted);
    if (refusal) return { refusal };

    const result = await this.outcome(pod);
    if (!("refusal" in result) || result.refusal === POD_GONE) return result;
    const undoRefusal = await this.ask(pod, replacing(resourcesOf(pod, container)));
    return { ...result, isStillAsked: undoRefusal !== undefined };
  }

  private async outcome(before: LivePod): Promise<Result> {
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
      if (error instanceof ClusterError && error.status === 404) return undefined;
      throw error;
    }
  }

  private async ask(pod: LivePod, resources: object, options?: { dryRun: boolean }): Promise<Refusal | undefined> {
    const { namespace, container: name } = this.resize;
    const list = pod.spec.containers.some((container) => container.name === name) ? "containers" : "initContainers";
    const path = `${podPath(namespace, pod.metadata.name)}/resize`;
    try {
      await this.client.patch(path, { spec: { [list]: [{ name, resources }] } }, options);
      return undefined;
    } catch (error) {
      if (!(error instanceof ClusterError) || ![403, 404, 422].includes(error.status ?? 0)) throw error;
      const words = error.reason ?? error.message;
      return /^pods "[^"]+" not found$/.test(words) ? POD_GONE : refusalByApiServer(words);
    }
  }
}

/** A patch that also drops what `resources` lacks. The API server refuses that, and so says that the undo is not whole. */
function replacing(resources: Resources): object {
  return { ...resources, $patch: "replace" };
}
