import type { types } from "@pulumi/kubernetes";
import { GpuTier, NO_VISIBLE_DEVICES, PRIORITY_OF, QUARANTINE, VISIBLE_DEVICES } from "../../kubernetes/gpu/grants";
import { GPU_RESOURCES, STOCK_CLASSES } from "../../kubernetes/gpu/vendors";
import { literal } from "./selectors";

type Check = types.input.admissionregistration.v1.Validation;

/** What a namespace may use. */
export interface Allowance {
  readonly classes: readonly string[];
  readonly extendedResources: readonly string[];
  /** Those of the classes that may be asked for by claims only. */
  readonly claimedOnly: readonly string[];
  /** Absent where there is no GpuQuota. */
  readonly tier?: GpuTier;
}

/** Each is empty for a kind that has no such thing, so that one policy can judge claims and pods alike. */
export const VARIABLES = Object.entries({
  kind: "request.kind.kind",
  spec: "dyn(object.spec)",
  requests:
    "(variables.kind == 'ResourceClaim' ? variables.spec : variables.spec.?spec.orValue({})).?devices.?requests.orValue([])",
  // For each request, a list of what it may turn into.
  choices: "variables.requests.map(r, has(r.exactly) ? [r.exactly] : r.?firstAvailable.orValue([]))",
  template:
    "variables.kind == 'Pod' ? dyn(object) : variables.spec.?jobTemplate.spec.orValue(variables.spec).?template.orValue({})",
  pod: "variables.template.?spec.orValue({})",
  containers: ["containers", "initContainers", "ephemeralContainers"]
    .map((list) => `variables.pod.?${list}.orValue([])`)
    .join(" + "),
  // For each container, what it has a request or a limit for.
  resources: ["limits", "requests"]
    .map((bound) => `variables.containers.map(c, c.?resources.?${bound}.orValue({}))`)
    .map((maps) => `${maps}.map(amounts, amounts.filter(name, string(amounts[name]) != '0'))`)
    .join(" + "),
  annotations: "dyn(object).metadata.?annotations.orValue({})",
}).map(([name, expression]) => ({ name, expression }));

const everyChoice = (test: string) => `variables.choices.all(each, each.all(r, ${test}))`;
const check = (expression: string, message: string): Check => ({ expression, message, reason: "Forbidden" });

/** Every way to a GPU but a granted one. */
export function checksOf({ classes, extendedResources, claimedOnly, tier }: Allowance): Check[] {
  const granted = classes.length > 0 ? `It may use ${classes.join(", ")}.` : "It may use none.";
  const aroundTheGrants = `That extended resource goes around the grants of this namespace. Claim a device class instead. ${granted}`;
  return [
    check(
      everyChoice(`r.deviceClassName in ${literal(classes)} || !(r.deviceClassName in ${literal(STOCK_CLASSES)})`),
      `A vendor's stock class reaches every GPU, and is not granted to this namespace. ${granted}`,
    ),
    check(
      everyChoice(`r.deviceClassName in ${literal([...classes, ...STOCK_CLASSES])}`),
      `No GpuQuota grants this namespace that device class. ${granted}`,
    ),
    check(
      everyChoice("!r.?adminAccess.orValue(false)"),
      "Admin access reaches devices that other pods hold, and is not allowed in this namespace.",
    ),
    check(
      everyChoice(`r.?tolerations.orValue([]).all(t, !(t.?key.orValue('') in ['', '${QUARANTINE}']))`),
      `A toleration with no key, or of ${QUARANTINE}, reaches devices in quarantine. Name another key.`,
    ),
    check(
      `variables.resources.all(names, names.all(name, name in ${literal(extendedResources)} || !name.matches(${literal(GPU_RESOURCES)})))`,
      aroundTheGrants,
    ),
    // A class's extended resource may have any name, but the scheduler marks the claim that it makes for one.
    check(
      `!('resource.kubernetes.io/extended-resource-claim' in variables.annotations) || ${everyChoice(`!(r.deviceClassName in ${literal(claimedOnly)})`)}`,
      aroundTheGrants,
    ),
    check(
      `variables.containers.all(c, c.?env.orValue([]).all(e, e.name != '${VISIBLE_DEVICES}' || ` +
        `(!has(e.valueFrom) && e.?value.orValue('') in ${literal(NO_VISIBLE_DEVICES)})))`,
      `${VISIBLE_DEVICES} can show a container GPUs that it has not claimed. Remove it, or set it to "void".`,
    ),
    check(
      "variables.template.?metadata.?annotations.orValue({}).all(key, !key.startsWith('cdi.k8s.io/'))",
      "An annotation under cdi.k8s.io can give a pod devices that it has not claimed. Remove it.",
    ),
    ...(tier ? [tierCheck(tier, extendedResources), HOST_DEVICES] : []),
  ];
}

/** A template has only the name of its priority class, so any but a higher tier's is judged when its pods are made. */
function tierCheck(tier: GpuTier, extendedResources: readonly string[]): Check {
  const higher = Object.values(GpuTier).filter((other) => PRIORITY_OF[other] > PRIORITY_OF[tier]);
  const usesDevices =
    "size(variables.pod.?resourceClaims.orValue([])) > 0 || " +
    `variables.resources.exists(names, names.exists(name, name in ${literal(extendedResources)}))`;
  const isWithin =
    `variables.pod.?priority.orValue(0) <= ${PRIORITY_OF[tier]} && ${literal(higher.map(priorityClassPrefixOf))}` +
    ".all(prefix, !variables.pod.?priorityClassName.orValue('').startsWith(prefix))";
  return check(
    `!(${usesDevices}) || (${isWithin})`,
    `This namespace is granted the tier ${tier}, so a pod with GPUs may have a priority of at most ` +
      `${PRIORITY_OF[tier]}. Use its GpuQuota's priorityClassName.`,
  );
}

export function priorityClassPrefixOf(tier: GpuTier): string {
  return `gpu-${tier}.`;
}

/** Not for a whole cluster, whose network and storage plugins need both. */
const HOST_DEVICES = check(
  "variables.containers.all(c, !c.?securityContext.?privileged.orValue(false)) && " +
    "variables.pod.?volumes.orValue([]).all(v, !has(v.hostPath))",
  "A privileged container or a hostPath volume can reach every GPU of its node, and is not allowed in this namespace.",
);
