import { differences, statusOf, type LivePod, type Resources } from "./pod";
import { BY_KUBELET, type Refusal } from "./refusals";

/** A resize that is not done. Unless it is final, the refusal is what to say if time runs out. */
export interface Obstacle {
  readonly refusal: Refusal;
  readonly isFinal?: true;
}

/** What still stands between a pod and its wanted size, if anything. `before` is the pod as it was. */
export function obstacleOf(pod: LivePod, before: LivePod, container: string, wanted: Resources): Obstacle | undefined {
  // A condition outlives the resize that it is about, until the kubelet has seen the next one.
  const current = (type: string) =>
    pod.status.conditions?.find(
      (condition) =>
        condition.type === type && (condition.observedGeneration ?? Infinity) >= (pod.metadata.generation ?? 0),
    );
  const [pending, inProgress] = [current("PodResizePending"), current("PodResizeInProgress")];
  if (pending?.reason === "Infeasible") return { refusal: BY_KUBELET.infeasible(pending.message ?? ""), isFinal: true };
  if (pending) return { refusal: BY_KUBELET.deferred(pending.message ?? "") };
  if (inProgress?.reason === "Error") return { refusal: BY_KUBELET.failing(inProgress.message ?? "") };

  const status = statusOf(pod, container);
  if (inProgress || !status || differences(wanted, status.resources).length > 0) return { refusal: BY_KUBELET.silent };
  // One that was not ready before may be the very reason for the resize.
  return statusOf(before, container)?.ready && !status.ready ? { refusal: BY_KUBELET.unready } : undefined;
}
