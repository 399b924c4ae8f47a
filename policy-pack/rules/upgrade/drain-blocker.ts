import { Kind } from "../../../kubernetes/kinds";
import { selectorOf, type Selector } from "../../../kubernetes/label-selector";
import { isKind, nameOf, namespaceOf } from "../../../kubernetes/manifest";
import { Multimap } from "../../../kubernetes/multimap";
import { UNKNOWN_ELSEWHERE, type Outcome, type Problem, type Rule } from "../../rule";
import { WorkloadIndex, type Workload } from "../../workload-index";

interface Budget {
  readonly name: string | undefined;
  readonly namespace: string;
  readonly selector: Selector;
}

/** How many pods a budget lets go, given how many there are. */
interface Allowance {
  readonly of: (pods: number) => number;
  /** It allows none at any size. */
  readonly isNever: boolean;
}

const blocker = (message: string, fix: string): Problem => ({
  weight: "breaking",
  message: `${message}, so no node that runs one can be drained.`,
  fix,
});

const NEVER = blocker(
  "This budget lets none of its pods be evicted",
  "Set maxUnavailable: 1, which allows an eviction at any number of pods.",
);
const TOO_FEW = blocker(
  "This budget needs all the pods that its workloads have at their smallest",
  "Set maxUnavailable: 1 in its place, or run more replicas.",
);
const OVERLAP = blocker(
  "Another budget selects some of the same pods, and Kubernetes evicts no pod that has two",
  "Narrow the selectors until each pod has one budget.",
);

export const drainBlocker: Rule = {
  id: "drain-blocker",
  docs: {
    summary: "Every disruption budget allows an eviction.",
    why:
      "Nodes are drained to be upgraded, and a budget that allows no eviction stops the upgrade halfway. That is " +
      "`maxUnavailable: 0`, `minAvailable: 100%`, a `minAvailable` that the selected workloads only just meet (at an " +
      "autoscaler's minimum, with percentages rounded up), or two budgets on one pod. Only workloads in the input " +
      "count: a budget whose pods are not there is not guessed at, nor is an empty selector in a namespace that the " +
      "input does not declare. Mandatory.",
    fix: "Prefer `maxUnavailable: 1` to `minAvailable`. A single pod that must not move needs an exception and a planned outage.",
    dora: "Art. 9(4)(e) and (f); RTS Art. 10(4) and 17(1)(h)",
  },
  create(_settings, report) {
    const workloads = new WorkloadIndex();
    const ownNamespaces = new Set<string | undefined>();
    const budgets: Budget[] = [];
    /** Who selects whom. Worked out when first needed, and again after the input has grown. */
    let matches: { readonly selectedBy: Map<Budget, Workload[]>; readonly budgetsOf: Multimap<Budget> } | undefined;

    function match() {
      const selectedBy = new Map<Budget, Workload[]>();
      const budgetsOf = new Multimap<Budget>();
      for (const budget of budgets) {
        const selected = workloads.select(budget.namespace, budget.selector);
        selectedBy.set(budget, selected);
        for (const { id } of selected) budgetsOf.add(id, budget);
      }
      return { selectedBy, budgetsOf };
    }

    function decide(budget: Budget, allowance: Allowance | undefined): Outcome {
      const { namespace, selector, name } = budget;
      const { selectedBy, budgetsOf } = (matches ??= match());
      const selected = selectedBy.get(budget) ?? [];
      const running = selected.filter(({ replicas }) => replicas !== 0);
      if (allowance?.isNever && (running.length > 0 || (selected.length === 0 && !workloads.isUncertain(namespace))))
        return NEVER;
      if (running.some(({ id }) => budgetsOf.get(id).some((other) => other.name !== name))) return OVERLAP;
      if (workloads.isUncertain(namespace)) return UNKNOWN_ELSEWHERE;

      const maySelectOthers = selector.length === 0 && !ownNamespaces.has(namespace);
      const pods = running.reduce((sum, { replicas = NaN }) => sum + replicas, 0);
      return allowance && !maySelectOthers && pods > 0 && allowance.of(pods) <= 0 ? TOO_FEW : undefined;
    }

    return {
      pod(pod) {
        workloads.addPod(pod);
        matches = undefined;
      },
      object(manifest) {
        workloads.addAutoscaler(manifest);
        if (isKind(manifest, Kind.Namespace) && !manifest.root.isPartial) ownNamespaces.add(nameOf(manifest));
        if (!isKind(manifest, Kind.PodDisruptionBudget)) return;

        const spec = manifest.root.get("spec");
        const limit = spec.get("maxUnavailable").isPresent ? spec.get("maxUnavailable") : spec.get("minAvailable");
        const allowance = allowanceOf(String(limit.key), limit.scalar());
        if (spec.isPartial) return report.now(limit, allowance?.isNever ? NEVER : undefined);

        const [namespace, selector] = [namespaceOf(manifest), selectorOf(spec.get("selector"))];
        if (namespace === undefined || !selector) return;
        const budget = { name: nameOf(manifest), namespace, selector };
        budgets.push(budget);
        matches = undefined;
        report.later(limit, decide.bind(undefined, budget, allowance));
      },
    };
  },
};

function allowanceOf(key: string, limit: string | undefined): Allowance | undefined {
  const [, digits, percent] = /^(\d+)(%?)$/.exec(limit ?? "") ?? [];
  if (digits === undefined) return undefined;
  const amount = Number(digits);
  const count = (pods: number) => (percent ? Math.ceil((amount * pods) / 100) : amount);
  return key === "maxUnavailable"
    ? { of: count, isNever: amount === 0 }
    : { of: (pods) => pods - count(pods), isNever: percent === "%" && amount >= 100 };
}
