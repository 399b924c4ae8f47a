import type { Field } from "../../../lib/util/field";
import { labelsOf, matches } from "../../../lib/kubernetes/label-selector";
import { nameOf } from "../../../lib/kubernetes/metadata";

/** Checks the pod's node selector, required node affinity and tolerations. */
export function mayRunOn(pod: Field, node: Field): boolean {
  const spec = pod.get("spec");
  const labels = labelsOf(node.get("metadata")) ?? {};
  const terms = spec
    .get("affinity", "nodeAffinity", "requiredDuringSchedulingIgnoredDuringExecution", "nodeSelectorTerms")
    .items();
  const tolerates = (taint: Field) =>
    spec
      .get("tolerations")
      .items()
      .some((toleration) => {
        const agrees = (key: string) => (toleration.get(key).text() ?? "") === (taint.get(key).text() ?? "");
        const agreesOrAny = (key: string) => !toleration.get(key).text() || agrees(key);
        return (
          agreesOrAny("key") &&
          agreesOrAny("effect") &&
          (toleration.get("operator").raw === "Exists" || agrees("value"))
        );
      });
  return (
    spec
      .get("nodeSelector")
      .entries()
      .every(({ key, raw }) => labels[key] === raw) &&
    (terms.length === 0 || terms.some((term) => matchesTerm(term, node))) &&
    node
      .get("spec", "taints")
      .items()
      .every((taint) => taint.get("effect").raw === "PreferNoSchedule" || tolerates(taint))
  );
}

function matchesTerm(term: Field, node: Field): boolean {
  const facts = {
    matchExpressions: labelsOf(node.get("metadata")) ?? {},
    matchFields: { "metadata.name": nameOf(node) },
  };
  return Object.entries<Readonly<Record<string, unknown>>>(facts).every(([list, known]) =>
    term
      .get(list)
      .items()
      .every((requirement) => {
        const [key = "", operator = ""] = [requirement.get("key").text(), requirement.get("operator").text()];
        const values = requirement.get("values").texts();
        const excess = Number(known[key]) - Number(values[0]);
        return operator === "Gt"
          ? excess > 0
          : operator === "Lt"
            ? excess < 0
            : matches([{ key, operator, values }], known);
      }),
  );
}
