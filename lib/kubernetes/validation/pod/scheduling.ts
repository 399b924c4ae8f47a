import { isMap } from "../../../util/field";
import { itemsOf } from "../../../util/raw-values";
import { between, dnsLabel, labelValue, matching, oneOf, positive, qualifiedName } from "../checks/formats";
import { has, is, notIf, onlyIf, requiredIf, when } from "../checks/relations";
import { labelSelector, nodeSelector, nodeSelectorTerm } from "../checks/selectors";
import { distinct, each, evenZero, fields, gated, required, tuple } from "../checks/structure";
import type { Check, Relation, Validation } from "../checks/validation";
import { child, isEmpty, textOr, type Values } from "../checks/values";

export const taintEffect = oneOf("NoSchedule", "PreferNoSchedule", "NoExecute");

const isEqual = is("operator", ["Equal"], "Equal");
const integer = matching(/^(?:0|-?[1-9]\d*)$/, "a whole number", "Give digits, with no leading zero.");

const valueIs =
  (check: Check): Relation =>
  ({ value }, run) =>
    run.at("value", value ?? "", check);

// The rule unavailable-feature reports Lt and Gt while their gate is off.
export const toleration = fields(
  { key: qualifiedName, operator: oneOf("Equal", "Exists", "Lt", "Gt"), effect: taintEffect },
  requiredIf("key", { ...is("operator", ["Equal", "Lt", "Gt"], "Equal"), text: "operator is not Exists" }),
  onlyIf("tolerationSeconds", is("effect", ["NoExecute"])),
  notIf("value", is("operator", ["Exists"])),
  when(isEqual, valueIs(labelValue)),
  when(is("operator", ["Lt", "Gt"]), valueIs(integer)),
);

/** How often a label selector names each key. */
function keyCounts(selector: unknown): Map<unknown, number> {
  const matchLabels = child(selector, "matchLabels");
  const expressions = itemsOf(child(selector, "matchExpressions")).map((expression) => child(expression, "key"));
  const counts = new Map<unknown, number>();
  for (const key of [...(isMap(matchLabels) ? Object.keys(matchLabels) : []), ...expressions])
    counts.set(key, (counts.get(key) ?? 0) + 1);
  return counts;
}

const keyList = each(qualifiedName);

/** `allowed` is how often the selector may name such a key. An API server that merges the key in adds it once. */
function checkLabelKeys(term: Values, run: Validation, allowed: number): void {
  for (const key of ["matchLabelKeys", "mismatchLabelKeys"]) {
    run.at(key, term[key], keyList);
    onlyIf(key, has("labelSelector"))(term, run);
  }
  const counts = keyCounts(term.labelSelector);
  const mismatched = new Set(itemsOf(term.mismatchLabelKeys));
  itemsOf(term.matchLabelKeys).forEach((key, at) => {
    if (typeof key === "string" && (mismatched.has(key) || (counts.get(key) ?? 0) > allowed))
      run.fail(["matchLabelKeys", at], "This term already selects by this key.", "Name the key in one place.");
  });
}

const hasLabelKeys = ({ matchLabelKeys, mismatchLabelKeys }: Values) =>
  !isEmpty(matchLabelKeys) || !isEmpty(mismatchLabelKeys);

const affinityTerm = fields(
  { labelSelector, namespaceSelector: labelSelector, namespaces: each(dnsLabel), topologyKey: required(qualifiedName) },
  (term, run) => {
    if (hasLabelKeys(term) && run.context.isGateOn("MatchLabelKeysInPodAffinity")) checkLabelKeys(term, run, 1);
  },
);

const weight = required(between(1, 100));

const podAffinity = fields({
  requiredDuringSchedulingIgnoredDuringExecution: each(affinityTerm),
  preferredDuringSchedulingIgnoredDuringExecution: each(fields({ weight, podAffinityTerm: required(affinityTerm) })),
});

export const affinity = fields({
  nodeAffinity: fields({
    requiredDuringSchedulingIgnoredDuringExecution: nodeSelector,
    preferredDuringSchedulingIgnoredDuringExecution: each(fields({ weight, preference: nodeSelectorTerm() })),
  }),
  podAffinity,
  podAntiAffinity: podAffinity,
});

const inclusionPolicy = evenZero(gated("NodeInclusionPolicyInPodTopologySpread", oneOf("Honor", "Ignore")));

export const spreadConstraints = each(
  fields(
    {
      maxSkew: required(positive),
      topologyKey: required(),
      whenUnsatisfiable: required(oneOf("DoNotSchedule", "ScheduleAnyway")),
      minDomains: evenZero(positive),
      nodeAffinityPolicy: inclusionPolicy,
      nodeTaintsPolicy: inclusionPolicy,
      labelSelector,
    },
    onlyIf("minDomains", is("whenUnsatisfiable", ["DoNotSchedule"])),
    (constraint, run) => {
      if (!hasLabelKeys(constraint) || !run.context.isGateOn("MatchLabelKeysInPodTopologySpread")) return;
      checkLabelKeys(constraint, run, run.context.isGateOn("MatchLabelKeysInPodTopologySpreadSelectorMerge") ? 1 : 0);
    },
  ),
  distinct("topologyKey and whenUnsatisfiable", (constraint) =>
    tuple(textOr(child(constraint, "topologyKey")), textOr(child(constraint, "whenUnsatisfiable"))),
  ),
);
