// HorizontalPodAutoscalers and PodDisruptionBudgets.
import { itemsOf } from "../../../util/raw-values";
import {
  between,
  countOrShare,
  dnsLabel,
  matching,
  nonNegative,
  oneOf,
  pathSegment,
  positive,
} from "../checks/formats";
import { atLeastOne, atMostOne, exactlyIf, exactlyOne, is, notAbove } from "../checks/relations";
import { containerResourceName, nonNegativeQuantity, positiveQuantity } from "../checks/resources";
import { labelSelector } from "../checks/selectors";
import { each, evenZero, fields, gated, notEmpty, required, since, withSpec } from "../checks/structure";
import type { Relation } from "../checks/validation";
import { child, isEmpty, textOr } from "../checks/values";

const reference = {
  kind: required(pathSegment),
  name: required(pathSegment),
  apiVersion: since(34, matching(/^[^/]*\/?[^/]*$/, "an API version", 'Write it like "apps/v1".')),
};

const namesGroup: Relation = ({ apiVersion, kind }, run) => {
  const version = textOr(apiVersion);
  const needsGroup = run.context.target >= 34 && typeof kind === "string" && kind !== "ReplicationController";
  if (needsGroup && version !== undefined && !/^[^/]+\//.test(version))
    run.fail(["apiVersion"], "The target's API version must include its group.", 'Write it like "apps/v1".');
};

function target(amounts: Relation) {
  const quantity = evenZero(positiveQuantity);
  const type = required(oneOf("Utilization", "Value", "AverageValue"));
  return required(
    fields({ type, value: quantity, averageValue: quantity, averageUtilization: evenZero(positive) }, amounts),
  );
}

const metric = required(fields({ name: required(pathSegment) }));
const usage = target(exactlyOne("averageUtilization", "averageValue"));

const sources = {
  resource: fields({ name: required(), target: usage }),
  containerResource: fields({ name: required(containerResourceName), container: required(dnsLabel), target: usage }),
  pods: fields({ metric, target: target(atLeastOne("averageValue")) }),
  object: fields({
    describedObject: required(fields(reference)),
    metric,
    target: target(atLeastOne("value", "averageValue")),
  }),
  external: fields({ metric, target: target(exactlyOne("value", "averageValue")) }),
};

const typeOf = (source: string) => source.charAt(0).toUpperCase() + source.slice(1);

const metricSpec = fields(
  { type: required(oneOf(...Object.keys(sources).map(typeOf))), ...sources },
  ...Object.keys(sources).map((source) => exactlyIf(source, is("type", [typeOf(source)]))),
);

const scalingPolicy = fields({
  type: required(oneOf("Pods", "Percent")),
  value: required(positive),
  periodSeconds: required(between(1, 1800)),
});

const scalingRules = fields({
  stabilizationWindowSeconds: between(0, 3600),
  selectPolicy: evenZero(oneOf("Max", "Min", "Disabled")),
  policies: each(scalingPolicy, notEmpty),
  tolerance: gated("HPAConfigurableTolerance", nonNegativeQuantity),
});

// The rule unavailable-feature reports a minimum of 0 while its gate is off.
const canWakeUp: Relation = ({ minReplicas, metrics }, run) => {
  if (minReplicas !== 0 || !run.context.isGateOn("HPAScaleToZero")) return;
  const needsPods = (one: unknown) => /^(?:Resource|ContainerResource|Pods)$/.test(textOr(child(one, "type")) ?? "");
  if (isEmpty(metrics) || (Array.isArray(metrics) && itemsOf(metrics).every(needsPods)))
    run.fail(["minReplicas"], "No metric could scale the target up from 0.", "Add an Object or External metric.");
};

export const autoscaler = withSpec(
  {
    scaleTargetRef: required(fields(reference, namesGroup)),
    minReplicas: nonNegative,
    maxReplicas: required(positive),
    targetCPUUtilizationPercentage: evenZero(positive),
    metrics: each(metricSpec),
    behavior: fields({ scaleUp: scalingRules, scaleDown: scalingRules }),
  },
  notAbove("minReplicas", "maxReplicas"),
  canWakeUp,
);

export const disruptionBudget = fields({
  spec: fields(
    {
      minAvailable: evenZero(countOrShare),
      maxUnavailable: evenZero(countOrShare),
      selector: labelSelector,
      unhealthyPodEvictionPolicy: evenZero(oneOf("IfHealthyBudget", "AlwaysAllow")),
    },
    atMostOne("minAvailable", "maxUnavailable"),
  ),
});
