import { amountsOf, resourcesOf, type LivePod, type Resources } from "../../cluster/resize/pod";
import type { WorkloadName } from "../../cluster/resize/workload";
import { Label } from "../../kubernetes/labels";

/** Such as `cpu request 2 → 3, cpu limit 4 → 6`. */
export function describeChange(pod: LivePod, container: string, wanted: Resources): string {
  const today = resourcesOf(pod, container);
  return amountsOf(wanted)
    .map(({ bound, resource, quantity }) => {
      return `${resource} ${bound.slice(0, -1)} ${today[bound]?.[resource] ?? "none"} → ${quantity}`;
    })
    .join(", ");
}

/** What to write in the program, with the amounts that did not change too, so that it can be pasted. */
export function howToMakeItLast(workload: WorkloadName, pod: LivePod, container: string, wanted: Resources): string {
  const today = resourcesOf(pod, container);
  const bounds = (["requests", "limits"] as const).flatMap((bound) => {
    const amounts = (["cpu", "memory"] as const).flatMap((resource) => {
      const quantity = wanted[bound]?.[resource] ?? today[bound]?.[resource];
      return quantity === undefined ? [] : [`${resource}: "${quantity}"`];
    });
    return amounts.length === 0 ? [] : [`${bound}: { ${amounts.join(", ")} }`];
  });
  return [
    `A new pod will have the old size. To make the new one last, give ${placeInProgram(workload, pod, container)}:`,
    `  resources: { ${bounds.join(", ")} }`,
    "The next `pulumi up` then replaces the pods.",
  ].join("\n");
}

function placeInProgram({ kind, name }: WorkloadName, pod: LivePod, container: string): string {
  const ours = pod.metadata.labels?.[Label.workload];
  if (ours === undefined) return `the container ${container} of the ${kind} ${name}`;
  const isApplication = pod.spec.containers.some((one) => one.name === container);
  return `${isApplication ? "`container`" : `the sidecar ${container}`} of the HardenedWorkload ${ours}`;
}
