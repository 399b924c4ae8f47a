import { Kind } from "../../../../lib/kubernetes/kinds";
import { selectorOf } from "../../../../lib/kubernetes/label-selector";
import { anyKindOf, isKind, nameOf, namespaceOf } from "../../../../lib/kubernetes/manifest";
import { Multimap } from "../../../../lib/util/multimap";
import { BudgetSelections, type Budget } from "./budget-selection";
import { UNKNOWN_ELSEWHERE, type Outcome, type Problem, type Rule } from "../../../engine/rule";
import { isScaledObject, WorkloadIndex } from "./workload-index";

/** A budget's `minAvailable` or `maxUnavailable`. */
interface Allowance {
  readonly isMaxUnavailable: boolean;
  readonly amount: number;
  readonly isPercent: boolean;
  /** The budget allows no eviction, whatever the number of pods. */
  readonly isNever: boolean;
}

const blocker = (value: string, message: string, fix: string): Problem => ({
  value,
  severity: "breaking",
  message: `${message}, so no node that runs one can be drained.`,
  fix,
});

const NEVER = blocker(
  "never",
  "This budget lets none of its pods be evicted",
  "Set maxUnavailable: 1, which allows an eviction at any number of pods.",
);
const TOO_FEW = blocker(
  "too-few",
  "This budget needs all the pods that its workloads have at their smallest",
  "Set maxUnavailable: 1 in its place, or run more replicas.",
);
const OVERLAP = blocker(
  "overlap",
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
  create(_settings, context) {
    /** A cache by namespace. An entry is dropped when the namespace's workloads change. */
    const selections = new Map<string, BudgetSelections>();
    const workloads = new WorkloadIndex((namespace) => selections.delete(namespace));
    const ownNamespaces = new Set<string | undefined>();
    const budgets = new Multimap<Budget>();
    /** An input may declare the same budget many times. */
    const distinct = new Map<string, Budget>();

    function addBudget(namespace: string, given: Budget): Budget {
      const id = JSON.stringify([namespace, given]);
      const known = distinct.get(id);
      if (known) return known;
      distinct.set(id, given);
      budgets.add(namespace, given);
      selections.get(namespace)?.add(given);
      return given;
    }

    function decide(namespace: string, budget: Budget, limit: unknown, allowance: Allowance | undefined): Outcome {
      const inNamespace =
        selections.get(namespace) ?? new BudgetSelections(workloads.workloadsIn(namespace), budgets.get(namespace));
      selections.set(namespace, inNamespace);
      const { hasRunning, hasScaledToZero, overlaps, pods } = inNamespace.of(budget);
      const { selector } = budget;
      const found = (problem: Problem) => ({ ...problem, value: { problem: problem.value, limit, selector } });

      const isUncertain = workloads.isUncertain(namespace);
      if (allowance?.isNever && (hasRunning || (!hasScaledToZero && !isUncertain))) return found(NEVER);
      if (overlaps) return found(OVERLAP);
      if (isUncertain || workloads.dependsOnVariable(namespace, selector, hasRunning)) return UNKNOWN_ELSEWHERE;

      const maySelectOthers = selector.length === 0 && !ownNamespaces.has(namespace);
      return allowance && !maySelectOthers && pods > 0 && evictionsAllowed(allowance, pods) <= 0
        ? found(TOO_FEW)
        : undefined;
    }

    return {
      understands: isScaledObject,
      pod: (pod) => workloads.addPod(pod),
      concerns: (type) =>
        isScaledObject(type) || anyKindOf(Kind.HorizontalPodAutoscaler, Kind.Namespace, Kind.PodDisruptionBudget)(type),
      object(manifest) {
        workloads.addAutoscaler(manifest);
        if (isKind(manifest, Kind.Namespace) && !manifest.root.isPartial) ownNamespaces.add(nameOf(manifest));
        if (!isKind(manifest, Kind.PodDisruptionBudget)) return;

        const spec = manifest.root.get("spec");
        const limit = spec.get("maxUnavailable").isPresent ? spec.get("maxUnavailable") : spec.get("minAvailable");
        const allowance = allowanceOf(String(limit.key), limit.scalar());
        if (spec.isPartial)
          return context.report(limit, allowance?.isNever ? { ...NEVER, value: limit.raw } : undefined);

        const namespace = namespaceOf(manifest);
        const selector = selectorOf(spec.get("selector"));
        if (namespace === undefined || !selector) return;
        const budget = addBudget(namespace, { name: nameOf(manifest), selector });
        context.defer(limit, decide.bind(undefined, namespace, budget, limit.raw, allowance));
      },
    };
  },
};

function allowanceOf(key: string, limit: string | undefined): Allowance | undefined {
  if (limit === undefined || !/^\d+%?$/.test(limit)) return undefined;
  const isMaxUnavailable = key === "maxUnavailable";
  const amount = parseInt(limit, 10);
  const isPercent = limit.endsWith("%");
  return { isMaxUnavailable, amount, isPercent, isNever: isMaxUnavailable ? amount === 0 : isPercent && amount >= 100 };
}

function evictionsAllowed({ isMaxUnavailable, amount, isPercent }: Allowance, pods: number): number {
  const count = isPercent ? Math.ceil((amount * pods) / 100) : amount;
  return isMaxUnavailable ? count : pods - count;
}
