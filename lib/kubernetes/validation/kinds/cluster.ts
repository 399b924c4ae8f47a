// Small kinds that describe the cluster itself.
import { LEVELS } from "../../pod-security/levels";
import { dnsLabel, labelValue, matching, nonNegative, oneOf, positive, qualifiedName, subnet } from "../checks/formats";
import { finalizer, labels } from "../checks/metadata";
import { containerResourceList } from "../checks/resources";
import { atMost, distinct, each, evenZero, fields, required, tuple } from "../checks/structure";
import type { Check, Relation } from "../checks/validation";
import { child, isSet, numberOr, textOr } from "../checks/values";
import { preemptionPolicy } from "../pod";
import { taintEffect, toleration } from "../pod/scheduling";

const policyVersion = matching(
  /^(?:latest|v1\.(?:0|[1-9]\d*))$/,
  "a Pod Security version",
  'Write it like "v1.37", or "latest".',
);

/** Pod Security admission, which is on by default, refuses these. */
const podSecurityLabels = fields(
  Object.fromEntries(
    ["enforce", "audit", "warn"].flatMap((mode) => [
      [`pod-security.kubernetes.io/${mode}`, evenZero(oneOf(...LEVELS))],
      [`pod-security.kubernetes.io/${mode}-version`, evenZero(policyVersion)],
    ]),
  ),
);

export const namespace = fields({
  metadata: fields({ labels: podSecurityLabels }),
  spec: fields({ finalizers: each(finalizer) }),
});

export const apiService = fields({}, ({ metadata, spec }, run) => {
  const [name, version, group] = [child(metadata, "name"), child(spec, "version"), child(spec, "group")].map((value) =>
    textOr(value),
  );
  if (name && version && group !== undefined && name !== `${version}.${group}`)
    run.fail(["metadata", "name"], "The name is not the version and the group of the API.", "Name it VERSION.GROUP.");
  if (child(spec, "insecureSkipTLSVerify") === true && isSet(child(spec, "caBundle")))
    run.fail(["spec", "insecureSkipTLSVerify"], "This cannot be true beside a caBundle.", "Remove one of the two.");
});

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
