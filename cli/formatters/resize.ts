import { amountsOf, resourcesOf, type LivePod, type Resources } from "../../operations/resize/pod";
import type { WorkloadName } from "../../operations/resize/workload";
import { Label } from "../../lib/contracts/labels";
import { plural } from "../../lib/util/wording";
import type { ResizeOutcome, ResizePlan } from "../../operations/resize";

export function describeStart({ context, workload, container, wanted, pods, skipped }: ResizePlan): string {
  const { kind, namespace, name } = workload;
  return [
    `${kind} ${namespace}/${name} in "${context}", container ${container}: ${describeChange(pods[0], container, wanted)}.`,
    ...skipped.map(({ metadata, status }) => `  ${metadata.name}: left as it is, since it is ${status.phase}.`),
  ].join("\n");
}

export function describeResizedPod({ metadata }: LivePod, restarts: number): string {
  return `  ${metadata.name}: resized, ${restarts > 0 ? "and restarted" : "with no restart"}.`;
}

export function describeResizeOutcome(
  { workload, container, wanted, pods }: ResizePlan,
  outcome: ResizeOutcome,
): string {
  if (outcome.status === "resized") return `\n${describeProgramChange(workload, pods[0], container, wanted)}`;
  if (outcome.status === "allowed")
    return `The API server would allow it for ${plural(pods.length, "pod")}. Nothing was changed.`;

  const { name } = outcome.pod.metadata;
  const reason = `  ${name}: not resized. ${outcome.refusal.cause}\n  Fix: ${outcome.refusal.fix}`;
  if (outcome.status === "refused") return `${reason}\nNothing was changed.`;
  const lines = [reason, `Stopped with ${outcome.resizedPods} of ${plural(pods.length, "pod")} resized.`];
  if (outcome.isReverted) lines.push(`${name} asks for its earlier size again.`);
  if (outcome.isReverted === false)
    lines.push(`${name} still asks for the new size, since Kubernetes cannot take it back. Delete the pod to undo it.`);
  return lines.join("\n");
}

/** Returns text such as `cpu request 2 → 3, cpu limit 4 → 6`. */
function describeChange(pod: LivePod, container: string, wanted: Resources): string {
  const today = resourcesOf(pod, container);
  return amountsOf(wanted)
    .map(({ bound, resource, quantity }) => {
      return `${resource} ${bound.slice(0, -1)} ${today[bound]?.[resource] ?? "none"} → ${quantity}`;
    })
    .join(", ");
}

/** Says what to write in the program. It includes the unchanged amounts, so that it can be pasted. */
function describeProgramChange(workload: WorkloadName, pod: LivePod, container: string, wanted: Resources): string {
  const today = resourcesOf(pod, container);
  const bounds = (["requests", "limits"] as const).flatMap((bound) => {
    const amounts = (["cpu", "memory"] as const).flatMap((resource) => {
      const quantity = wanted[bound]?.[resource] ?? today[bound]?.[resource];
      return quantity === undefined ? [] : [`${resource}: "${quantity}"`];
    });
    return amounts.length === 0 ? [] : [`${bound}: { ${amounts.join(", ")} }`];
  });
  return [
    `A new pod will have the old size. To make the new one last, give ${containerInProgram(workload, pod, container)}:`,
    `  resources: { ${bounds.join(", ")} }`,
    "The next `pulumi up` then replaces the pods.",
  ].join("\n");
}

function containerInProgram({ kind, name }: WorkloadName, pod: LivePod, container: string): string {
  const componentName = pod.metadata.labels?.[Label.workload];
  if (componentName === undefined) return `the container ${container} of the ${kind} ${name}`;
  const isApplication = pod.spec.containers.some((one) => one.name === container);
  return `${isApplication ? "`container`" : `the sidecar ${container}`} of the HardenedWorkload ${componentName}`;
}
