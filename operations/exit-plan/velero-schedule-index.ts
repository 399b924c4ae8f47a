import { textOf } from "../../lib/util/field";
import type { Labels } from "../../lib/kubernetes/label-selector";
import { Multimap } from "../../lib/util/multimap";
import { keyOf, type Scope } from "./stack-objects";
import type { Schedule } from "./velero-schedule";

/** Indexes schedules by namespace and label, because a stack may have one for each namespace or application. */
export class ScheduleIndex {
  private readonly byScope = new Multimap<Schedule>();
  private readonly byLabel = new Multimap<Schedule>();

  constructor(schedules: readonly Schedule[]) {
    for (const schedule of schedules) {
      for (const namespace of schedule.namespaces ?? [""]) {
        const scope = { cluster: schedule.object.cluster, namespace };
        this.byScope.add(keyOf(scope), schedule);
        for (const label of requiredLabels(schedule)) this.byLabel.add(keyOf(scope, label), schedule);
      }
    }
  }

  /**
   * Returns the schedules that include this namespace. With `labelSets`, it omits those that cannot select any of them.
   */
  candidates(scope: Scope, labelSets?: readonly Labels[]): Schedule[] {
    const labels = labelSets?.flatMap((set) => Object.entries(set).map(([key, value]) => `${key}=${textOf(value)}`));
    const found = [scope, { ...scope, namespace: "" }].flatMap((where) =>
      labels
        ? ["", ...labels].flatMap((label) => this.byLabel.get(keyOf(where, label)))
        : this.byScope.get(keyOf(where)),
    );
    return [...new Set(found)].filter((schedule) => schedule.includesNamespace(scope.namespace));
  }
}

/** Every object that the schedule selects has one of these labels. The empty string stands for any object. */
function requiredLabels({ selectors, unknown }: Schedule): string[] {
  if (selectors.length === 0 || unknown !== undefined) return [""];
  return selectors.flatMap((selector) => {
    const required = selector.find(({ operator }) => operator === "In");
    return required ? required.values.map((value) => `${required.key}=${value}`) : "";
  });
}
