import { differences, statusOf, type LivePod, type Resources } from "./pod";
import { BY_KUBELET, type Refusal } from "./refusals";

/** Why a resize is not done yet. Unless it is final, the refusal is reported only if time runs out. */
export interface Obstacle {
  readonly refusal: Refusal;
  readonly isFinal?: true;
}

/** Returns the reason that a pod does not have its wanted size yet, if any. `before` is the pod before the resize. */
export function obstacleOf(pod: LivePod, before: LivePod, container: string, wanted: Resources): Obstacle | undefined {
  // A condition from an earlier resize stays until the kubelet has seen the next one.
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
  // Readiness is required only if the container was ready before. A lack of it may be the reason for the resize.
  return statusOf(before, container)?.ready && !status.ready ? { refusal: BY_KUBELET.unready } : undefined;
}
