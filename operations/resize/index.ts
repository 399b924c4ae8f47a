import type { ClusterAddress } from "../../lib/client/kubeconfig";
import { longRunningContainersOf, type LivePod, type Resources } from "./pod";
import type { Refusal } from "./refusals";
import { Resizer, type PodFailure } from "./resizer";
import { podsOf, type WorkloadName } from "./workload";
import { UsageError } from "../../lib/util/errors";
import { suggest } from "../../lib/util/suggestion";
import { withCluster } from "../with-cluster";

export interface ResizeOptions extends ClusterAddress {
  readonly container?: string;
  /** How many seconds to wait for each pod. */
  readonly timeout: number;
  readonly dryRun?: boolean;
  /** Called once the pods and the container are chosen, before anything is changed. */
  readonly onStart?: (plan: ResizePlan) => void;
  /** Called after each pod that was resized. */
  readonly onResized?: (pod: LivePod, restarts: number) => void;
}

export interface ResizePlan {
  readonly context: string;
  readonly workload: WorkloadName;
  readonly container: string;
  readonly wanted: Resources;
  /** The running pods, as they were before the resize. */
  readonly pods: readonly [LivePod, ...LivePod[]];
  /** The pods that are not running, which are left as they are. */
  readonly skipped: readonly LivePod[];
}

export type ResizeOutcome =
  | { readonly status: "resized" }
  /** A dry run passed. */
  | { readonly status: "allowed" }
  /** The API server refused the dry run for this pod, so nothing was changed. */
  | { readonly status: "refused"; readonly pod: LivePod; readonly refusal: Refusal }
  /** This pod could not be resized, after `resizedPods` others were. */
  | ({ readonly status: "stopped"; readonly pod: LivePod; readonly resizedPods: number } & PodFailure);

/** Resizes one container in each running pod of a workload, without replacing the pods. */
export function resizeWorkload(
  workload: WorkloadName,
  wanted: Resources,
  options: ResizeOptions,
): Promise<{ plan: ResizePlan; outcome: ResizeOutcome }> {
  return withCluster(options, async (client) => {
    const { kind, namespace, name } = workload;
    const all = await podsOf(client, workload);
    const [first, ...others] = all.filter(isRunning);
    if (!first)
      throw new UsageError(
        `${kind} ${namespace}/${name} has no running pod. Change its resources in the program instead.`,
      );
    const pods = [first, ...others] as const;
    const container = chooseContainer(first, pods, options.container);
    const skipped = all.filter((pod) => !isRunning(pod));
    const plan = { context: client.context, workload, container, wanted, pods, skipped };
    options.onStart?.(plan);

    const resizer = new Resizer(client, { namespace, container, wanted, timeoutSeconds: options.timeout });
    return { plan, outcome: await resizePods(resizer, pods, options) };
  });
}

const isRunning = ({ status }: LivePod) => status.phase === "Running";

function chooseContainer(first: LivePod, pods: readonly LivePod[], given: string | undefined): string {
  const namesIn = (pod: LivePod) => longRunningContainersOf(pod).map(({ name }) => name);
  const [only, ...others] = first.spec.containers;
  const usual =
    others.length === 0 ? only?.name : first.metadata.annotations?.["kubectl.kubernetes.io/default-container"];
  const chosen = given ?? usual;
  if (chosen === undefined) throw new UsageError(`Choose one with --container: ${namesIn(first).join(", ")}.`);
  const lacking = pods.find((pod) => !namesIn(pod).includes(chosen));
  if (lacking) {
    const advice = suggest(chosen, namesIn(lacking));
    throw new UsageError(`The pod ${lacking.metadata.name} has no container or sidecar "${chosen}". ${advice}`);
  }
  return chosen;
}

async function resizePods(resizer: Resizer, pods: readonly LivePod[], options: ResizeOptions): Promise<ResizeOutcome> {
  for (const pod of pods) {
    const refusal = await resizer.dryRun(pod);
    if (refusal) return { status: "refused", pod, refusal };
  }
  if (options.dryRun) return { status: "allowed" };
  // Pods are resized one at a time, because a resize may restart the container.
  for (const [resizedPods, pod] of pods.entries()) {
    const result = await resizer.apply(pod);
    if ("refusal" in result) return { status: "stopped", pod, resizedPods, ...result };
    options.onResized?.(pod, result.restarts);
  }
  return { status: "resized" };
}
