import { LabelIndex } from "../../../../lib/kubernetes/label-index";
import type { Selector } from "../../../../lib/kubernetes/label-selector";
import { Multimap } from "../../../../lib/util/multimap";
import type { Workload } from "./workload-index";

export interface Budget {
  readonly name: string | undefined;
  readonly selector: Selector;
}

/** What one disruption budget selects. */
export interface Selection {
  /** Whether it selects a workload that has pods. */
  readonly hasRunning: boolean;
  readonly hasScaledToZero: boolean;
  /** Whether a budget of another name selects one of the same running workloads. */
  readonly overlaps: boolean;
  /** The minimum number of selected pods, or NaN if a workload states none. It is accurate only without overlaps. */
  readonly pods: number;
}

/**
 * Matches the budgets of one namespace with its workloads. A workload that two budgets select is set aside, and later
 * budgets only ask whether they select any such, so no list of all pairs is ever made.
 */
export class BudgetSelections {
  private readonly scaledToZero = new LabelIndex<Workload>();
  private readonly unshared = new LabelIndex<Workload>();
  private readonly shared = new LabelIndex<Workload>();
  /** An input may declare a workload more than once. */
  private readonly declarations = new Multimap<Workload>();
  /** The budgets that select each workload. All budgets in one list have the same name. */
  private readonly selectedBy = new Multimap<Budget>();
  private readonly overlapping = new Set<Budget>();
  private readonly selections = new Map<Budget, Omit<Selection, "overlaps">>();

  constructor(workloads: Iterable<Workload>, budgets: Iterable<Budget>) {
    for (const workload of workloads) {
      (workload.replicas === 0 ? this.scaledToZero : this.unshared).add(workload);
      if (workload.replicas !== 0) this.declarations.add(workload.id, workload);
    }
    for (const budget of budgets) this.add(budget);
  }

  add(budget: Budget): void {
    const { name, selector } = budget;
    if (this.shared.hasMatch(selector)) this.overlapping.add(budget);
    const fewest = new Map<string, number>();
    for (const { id, replicas = Infinity } of this.unshared.select(selector))
      fewest.set(id, Math.min(replicas, fewest.get(id) ?? Infinity));

    for (const id of fewest.keys()) {
      const earlier = this.selectedBy.get(id);
      if (earlier[0] && earlier[0].name !== name) this.share(id, [budget, ...earlier]);
      else this.selectedBy.add(id, budget);
    }
    const pods = [...fewest.values()].reduce((sum, replicas) => sum + replicas, 0);
    this.selections.set(budget, {
      hasRunning: fewest.size > 0 || this.overlapping.has(budget),
      hasScaledToZero: this.scaledToZero.hasMatch(selector),
      pods: pods === Infinity ? NaN : pods,
    });
  }

  of(budget: Budget): Selection {
    const selection = this.selections.get(budget) ?? { hasRunning: false, hasScaledToZero: false, pods: 0 };
    return { ...selection, overlaps: this.overlapping.has(budget) };
  }

  private share(id: string, budgets: readonly Budget[]): void {
    for (const budget of budgets) this.overlapping.add(budget);
    for (const workload of this.declarations.get(id)) {
      this.unshared.delete(workload);
      this.shared.add(workload);
    }
  }
}
