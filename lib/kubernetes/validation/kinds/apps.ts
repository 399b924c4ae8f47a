import { isMap } from "../../../util/field";
import { amountOf, countOrPercent, countOrShare, dnsLabel, nonNegative, oneOf } from "../checks/formats";
import { is, onlyIf, when } from "../checks/relations";
import { labelSelector, lacksAny, selectsTemplate } from "../checks/selectors";
import { each, evenZero, fields, gated, required, since, withSpec, type FieldRules } from "../checks/structure";
import type { Check, Relation } from "../checks/validation";
import { child, isAbsent, isEmpty, numberOr, valuesOf } from "../checks/values";
import { podTemplate, templateMetadata } from "../pod";
import { podAnnotations } from "../pod/annotations";
import { volumeClaimSpec } from "../pod/volume-claim";

const keepsRunning: Relation = ({ template }, run) => {
  const spec = child(template, "spec");
  const policy = child(spec, "restartPolicy");
  if (policy === "Never" || policy === "OnFailure") {
    const fix = "Remove restartPolicy, or use a Job.";
    run.fail(["template", "spec", "restartPolicy"], "The pods of this kind must always restart.", fix);
  }
  if (typeof child(spec, "activeDeadlineSeconds") === "number") {
    const fix = "Remove it, or use a Job.";
    run.fail(["template", "spec", "activeDeadlineSeconds"], "The pods of this kind cannot have a deadline.", fix);
  }
};

function hasNoKeys(map: unknown): boolean {
  const values = valuesOf(map);
  return values !== undefined && Object.keys(values).length === 0;
}

const selector: Check = (value, run) => {
  labelSelector(value, run);
  if (hasNoKeys(child(value, "matchLabels")) && isEmpty(child(value, "matchExpressions")))
    run.fail([], "The selector is empty, so it would select every pod.", "Give matchLabels the pod template's labels.");
};

function controller(rules: FieldRules, ...relations: Relation[]): Check {
  const shared = { replicas: nonNegative, minReadySeconds: nonNegative, selector: required(selector) };
  return withSpec(
    { ...shared, template: required(podTemplate), ...rules },
    selectsTemplate(),
    keepsRunning,
    ...relations,
  );
}

const isRolling = is("type", ["RollingUpdate"], "RollingUpdate");

/** The `rollingUpdate` of a strategy counts only if the strategy is of that type. */
function rolling(rules: FieldRules, ...relations: Relation[]): Relation {
  const check = fields(rules, ...relations);
  return when(isRolling, ({ rollingUpdate }, run) => run.at("rollingUpdate", rollingUpdate, check));
}

const amountOr = (value: unknown, byDefault: number) => (isAbsent(value) ? byDefault : amountOf(value));

const makesProgress =
  (defaultSurge: number): Relation =>
  ({ maxUnavailable, maxSurge }, run) => {
    if (amountOf(maxUnavailable) === 0 && amountOr(maxSurge, defaultSurge) === 0)
      run.fail(["maxUnavailable"], "This cannot be 0 while maxSurge is 0.", "Raise one of the two.");
  };

const deadlineAfterReady: Relation = ({ progressDeadlineSeconds, minReadySeconds }, run) => {
  if (numberOr(progressDeadlineSeconds, 600) <= numberOr(minReadySeconds, 0)) {
    const message = "This deadline, which is 600 by default, must be greater than minReadySeconds.";
    run.fail(["progressDeadlineSeconds"], message, "Raise it.");
  }
};

export const deployment = controller(
  {
    revisionHistoryLimit: nonNegative,
    strategy: fields(
      { type: oneOf("RollingUpdate", "Recreate") },
      onlyIf("rollingUpdate", isRolling),
      rolling({ maxUnavailable: evenZero(countOrShare), maxSurge: evenZero(countOrPercent) }, makesProgress(25)),
    ),
  },
  deadlineAfterReady,
);

export const replicaSet = controller({});

const surgesOrStops: Relation = ({ maxUnavailable, maxSurge }, run) => {
  if (amountOf(maxSurge) > 0 && amountOr(maxUnavailable, 1) > 0)
    run.fail(["maxSurge"], "A DaemonSet can surge only when maxUnavailable is 0.", "Set maxUnavailable: 0.");
};

export const daemonSet = controller({
  revisionHistoryLimit: nonNegative,
  updateStrategy: fields(
    { type: oneOf("RollingUpdate", "OnDelete") },
    rolling(
      { maxUnavailable: evenZero(countOrShare), maxSurge: evenZero(countOrShare) },
      makesProgress(0),
      surgesOrStops,
    ),
  ),
});

const atLeastOnePod: Check = (value, run) => {
  countOrShare(value, run);
  if (amountOf(value) === 0) run.fail([], "This cannot be 0.", "Give 1 or more.");
};

const retention = oneOf("Retain", "Delete");
const onlyMetadata = fields({ metadata: templateMetadata }, podAnnotations);

const claimTemplate = fields({
  metadata: required(fields({ name: required(dnsLabel) })),
  spec: required(volumeClaimSpec),
});

// Before 1.34 the API server checks neither a StatefulSet's pod spec nor its claims, but only what is made from them.
export const statefulSet = controller({
  template: required((template, run) => (run.context.target >= 34 ? podTemplate : onlyMetadata)(template, run)),
  volumeClaimTemplates: since(34, each(claimTemplate)),
  serviceName: since(33, dnsLabel),
  podManagementPolicy: oneOf("OrderedReady", "Parallel"),
  ordinals: fields({ start: nonNegative }),
  persistentVolumeClaimRetentionPolicy: fields({ whenDeleted: retention, whenScaled: retention }),
  updateStrategy: fields(
    // The rule unavailable-feature reports Recreate while its gate is off.
    { type: oneOf("RollingUpdate", "OnDelete", "Recreate") },
    onlyIf("rollingUpdate", isRolling),
    rolling({ partition: nonNegative, maxUnavailable: evenZero(gated("MaxUnavailableStatefulSet", atLeastOnePod)) }),
  ),
});

/** The selector defaults to the template's labels. */
const selectsSomething: Relation = ({ selector, template }, run) => {
  if (isMap(template) && hasNoKeys(selector) && hasNoKeys(child(template.metadata, "labels")))
    run.fail(["selector"], "There is no selector, and the pod template has no labels.", "Label the pod template.");
};

export const replicationController = withSpec(
  { replicas: nonNegative, minReadySeconds: nonNegative, template: required(podTemplate) },
  selectsTemplate(lacksAny),
  selectsSomething,
  keepsRunning,
);
