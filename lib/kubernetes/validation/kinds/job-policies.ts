// The checks of when a Job fails or succeeds. Each takes the Job's whole spec.
import { itemsOf } from "../../../util/raw-values";
import { nonNegative, oneOf, qualifiedName } from "../checks/formats";
import { atLeastOne, exactlyOne, has, is, notAbove, onlyIf, when } from "../checks/relations";
import { all, atMost, each, fields, required } from "../checks/structure";
import type { Check, Relation } from "../checks/validation";
import { child, isAbsent, numberOr } from "../checks/values";
import { containerNamesOf } from "../pod/containers";

export const isIndexed = is("completionMode", ["Indexed"]);

const ascending: Check = (list, run) => {
  if (itemsOf(list).some((code, at, codes) => numberOr(codes[at - 1]) >= numberOr(code)))
    run.fail([], "The exit codes are not in ascending order.", "Sort them, and list each once.");
};

const exitCodes = fields(
  { operator: required(oneOf("In", "NotIn")), values: required(all(ascending, atMost(255))) },
  ({ operator, values }, run) => {
    if (operator === "In" && itemsOf(values).includes(0))
      run.fail(["values"], "The exit code 0 is never a failure.", "Remove it.");
  },
);

const failureRule = fields(
  {
    action: required(oneOf("FailJob", "FailIndex", "Ignore", "Count")),
    onExitCodes: exitCodes,
    onPodConditions: each(
      fields({ type: required(qualifiedName), status: oneOf("True", "False", "Unknown") }),
      atMost(20),
    ),
  },
  exactlyOne("onExitCodes", "onPodConditions"),
);

const failurePolicyFitsJob: Relation = (spec, run) => {
  const names = containerNamesOf(child(spec.template, "spec"));
  itemsOf(child(spec.podFailurePolicy, "rules")).forEach((rule, at) => {
    const path = ["podFailurePolicy", "rules", at];
    const name = child(child(rule, "onExitCodes"), "containerName");
    if (typeof name === "string" && names?.has(name) === false)
      run.fail(
        [...path, "onExitCodes", "containerName"],
        "The pod has no container of this name.",
        "Correct the name.",
      );
    if (child(rule, "action") === "FailIndex" && isAbsent(spec.backoffLimitPerIndex))
      run.fail([...path, "action"], "This action needs backoffLimitPerIndex.", "Set that, or use FailJob.");
  });
  if (spec.podReplacementPolicy === "TerminatingOrFailed" && run.context.isGateOn("JobPodReplacementPolicy"))
    run.fail(["podReplacementPolicy"], "With a podFailurePolicy, only failed pods are replaced.", "Use Failed.");
};

export const failurePolicy = fields(
  { podFailurePolicy: fields({ rules: each(failureRule, atMost(20)) }) },
  when(has("podFailurePolicy"), failurePolicyFitsJob),
);

/** How many indexes a text such as "0,2-4" lists, or undefined unless they ascend and are all below `completions`. */
function countIndexes(text: string, completions: number): number | undefined {
  let [count, previous] = [0, -1];
  for (const interval of text === "" ? [] : text.split(",")) {
    const [, first, last] = /^(\+?\d+)(?:-(\+?\d+))?$/.exec(interval) ?? [];
    const [from, to] = [Number(first), Number(last ?? first)];
    if (!(from > previous) || (last !== undefined && from >= to) || to >= completions) return undefined;
    [count, previous] = [count + to - from + 1, to];
  }
  return count;
}

const successPolicyFitsJob: Relation = ({ successPolicy, completions }, run) => {
  const total = numberOr(completions, 1);
  itemsOf(child(successPolicy, "rules")).forEach((rule, at) => {
    const indexes = child(rule, "succeededIndexes");
    const listed = typeof indexes === "string" ? countIndexes(indexes, total) : total;
    const path = ["successPolicy", "rules", at];
    if (listed === undefined) {
      const fix = 'Write them like "0,2-4", in ascending order and below completions.';
      run.fail([...path, "succeededIndexes"], "This is not a list of the Job's indexes.", fix);
    } else if (numberOr(child(rule, "succeededCount")) > listed) {
      run.fail([...path, "succeededCount"], "This is more than the number of indexes.", "Lower it.");
    }
  });
};

const successRule = fields({ succeededCount: nonNegative }, (rule, run) => {
  if (rule.succeededIndexes !== "") atLeastOne("succeededIndexes", "succeededCount")(rule, run);
});

export const successPolicy = fields(
  { successPolicy: fields({ rules: required(each(successRule, atMost(20))) }) },
  onlyIf("successPolicy", isIndexed),
  successPolicyFitsJob,
);

export const limitsPerIndex = fields(
  { backoffLimitPerIndex: nonNegative, maxFailedIndexes: nonNegative },
  onlyIf("backoffLimitPerIndex", isIndexed),
  onlyIf("maxFailedIndexes", has("backoffLimitPerIndex")),
  notAbove("maxFailedIndexes", "completions"),
);
