import { InvalidArgumentError, type Command } from "commander";
import type { WorkloadName } from "../../operations/resize/workload";
import { isDnsLabel, isDnsSubdomain } from "../../lib/kubernetes/names";
import { parseQuantity } from "../../lib/kubernetes/quantity";
import { UsageError } from "../../lib/util/errors";
import { addClusterOptions } from "../options/cluster";
import { ExitCode } from "../exit-code";
import { printableLines } from "../formatters/terminal";
import { ignoreHangUp } from "../signals";
import { parseSeconds } from "../options/parsers";

interface ResizeFlags {
  readonly namespace: string;
  readonly container?: string;
  readonly cpuRequest?: string;
  readonly cpuLimit?: string;
  readonly memoryRequest?: string;
  readonly memoryLimit?: string;
  readonly timeout: number;
  readonly dryRun?: true;
  readonly context?: string;
  readonly kubeconfig?: string;
}

const KINDS: readonly (readonly [RegExp, WorkloadName["kind"]])[] = [
  [/^(?:deploy|deployments?)(?:\.apps)?$/i, "Deployment"],
  [/^(?:sts|statefulsets?)(?:\.apps)?$/i, "StatefulSet"],
  [/^(?:ds|daemonsets?)(?:\.apps)?$/i, "DaemonSet"],
  [/^(?:po|pods?)$/i, "Pod"],
];

export function addResize(program: Command): void {
  addClusterOptions(program.command("resize"))
    .description("change the CPU or memory of a workload's running pods, without replacing them")
    .argument("<kind/name>", "a deployment, statefulset, daemonset or pod", parseWorkload)
    .requiredOption("-n, --namespace <name>", "its namespace", parseNamespace)
    .option("-c, --container <name>", "the container or sidecar, if the pod has several containers")
    .option("--cpu-request <cores>", "such as 2 or 500m", parseCpu)
    .option("--cpu-limit <cores>", "such as 2 or 500m", parseCpu)
    .option("--memory-request <size>", "such as 4Gi", parseMemory)
    .option("--memory-limit <size>", "such as 4Gi", parseMemory)
    .option("--timeout <seconds>", "how long to wait for each pod", parseSeconds, 120)
    .option("--dry-run", "only ask the API server whether it would refuse")
    .addHelpText("after", "\nExit code: 0 resized, 1 refused, 2 it could not be tried.")
    .action(async (workload: Omit<WorkloadName, "namespace">, options: ResizeFlags) => {
      const { namespace, cpuRequest, cpuLimit, memoryRequest, memoryLimit } = options;
      if ((cpuRequest ?? cpuLimit ?? memoryRequest ?? memoryLimit) === undefined)
        throw new UsageError("Give at least one of --cpu-request, --cpu-limit, --memory-request and --memory-limit.");
      const wanted = {
        requests: { cpu: cpuRequest, memory: memoryRequest },
        limits: { cpu: cpuLimit, memory: memoryLimit },
      };
      ignoreHangUp();
      const { resizeWorkload } = await import("../../operations/resize/index.js");
      const { describeResizedPod, describeResizeOutcome, describeStart } = await import("../formatters/resize.js");
      const { plan, outcome } = await resizeWorkload({ ...workload, namespace }, wanted, {
        ...options,
        onStart: (started) => printLines(describeStart(started)),
        onResized: (pod, restarts) => printLines(describeResizedPod(pod, restarts)),
      });
      printLines(describeResizeOutcome(plan, outcome));
      process.exitCode = "refusal" in outcome ? ExitCode.blocked : ExitCode.clear;
    });
}

const printLines = (text: string) => console.log(printableLines(text));

function parseWorkload(text: string): Omit<WorkloadName, "namespace"> {
  const [given = "", name = "", ...rest] = text.split("/");
  const kind = KINDS.find(([pattern]) => pattern.test(given))?.[1];
  if (!kind || !isDnsSubdomain(name) || rest.length > 0)
    throw new InvalidArgumentError("Give deployment/NAME, statefulset/NAME, daemonset/NAME or pod/NAME.");
  return { kind, name };
}

function parseNamespace(text: string): string {
  if (!isDnsLabel(text)) throw new InvalidArgumentError("No namespace can have this name.");
  return text;
}

function parseCpu(text: string): string {
  if (!/^[\d.]+m?$/.test(text) || (parseQuantity(text) ?? 0) < 0.001)
    throw new InvalidArgumentError("Give cores, such as 2 or 500m.");
  return text;
}

/** The minimum rejects 512 and 512m, which are valid quantities but mean 512 bytes and half a byte. */
function parseMemory(text: string): string {
  if ((parseQuantity(text) ?? 0) < 1e6)
    throw new InvalidArgumentError("Give a size with its unit, such as 512Mi or 4Gi.");
  return text;
}
