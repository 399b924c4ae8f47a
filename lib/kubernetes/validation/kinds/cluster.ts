// Small kinds that describe the cluster itself.
import { dnsLabel, labelValue, nonNegative, positive, qualifiedName, subnet } from "../checks/formats";
import { finalizer, labels } from "../checks/metadata";
import { containerResourceList } from "../checks/resources";
import { atMost, distinct, each, evenZero, fields, required, tuple } from "../checks/structure";
import type { Check, Relation } from "../checks/validation";
import { child, numberOr, textOr } from "../checks/values";
import { preemptionPolicy } from "../pod";
import { taintEffect, toleration } from "../pod/scheduling";

export const namespace = fields({ spec: fields({ finalizers: each(finalizer) }) });

const SYSTEM_PRIORITIES = new Map([
  ["system-cluster-critical", 2_000_000_000],
  ["system-node-critical", 2_000_001_000],
]);

const leavesSystemAlone: Relation = ({ metadata, value }, run) => {
  const name = textOr(child(metadata, "name"));
  const priority = numberOr(value, 0);
  if (name === undefined || Number.isNaN(priority) || SYSTEM_PRIORITIES.get(name) === priority) return;
  if (name.startsWith("system-"))
    run.fail(["metadata", "name"], 'Names that start with "system-" are reserved.', "Choose another name.");
  else if (priority > 1_000_000_000)
    run.fail(["value"], "Priorities this high are reserved for the system.", "Give at most 1000000000.");
};

export const priorityClass = fields({ preemptionPolicy: evenZero(preemptionPolicy) }, leavesSystemAlone);

function distinctIn(...keys: string[]): Check {
  return distinct(keys.join(", "), (item) => tuple(...keys.map((key) => textOr(child(item, key)))));
}

export const runtimeClass = fields({
  handler: required(dnsLabel),
  overhead: fields({ podFixed: containerResourceList }),
  scheduling: fields({
    nodeSelector: labels,
    tolerations: each(toleration, distinctIn("key", "operator", "value", "effect")),
  }),
});

const taint = fields({ key: required(qualifiedName), value: labelValue, effect: required(taintEffect) });

export const node = fields({
  spec: fields({
    taints: each(taint, distinctIn("key", "effect")),
    podCIDR: subnet,
    podCIDRs: each(subnet, atMost(2)),
  }),
});

export const lease = fields({
  spec: fields({ leaseDurationSeconds: evenZero(positive), leaseTransitions: nonNegative }),
});
