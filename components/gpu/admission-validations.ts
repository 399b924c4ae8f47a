import type { types } from "@pulumi/kubernetes";
import { GpuTier, NO_VISIBLE_DEVICES, PRIORITY_OF, QUARANTINE, VISIBLE_DEVICES } from "../../lib/contracts/gpu/grants";
import { GPU_RESOURCES, STOCK_CLASSES } from "../../lib/kubernetes/dra/vendors";
import { celLiteral } from "../pod/gpu/selectors";

type Validation = types.input.admissionregistration.v1.Validation;

/** The devices and the priority that a namespace may use. */
export interface Allowance {
  readonly classes: readonly string[];
  readonly extendedResources: readonly string[];
  /** The granted classes that pods may request only through a claim, and not as an extended resource. */
  readonly claimedOnly: readonly string[];
  /** A GpuFence has no tier. */
  readonly tier?: GpuTier;
}

/** A variable is empty for kinds that lack its field, so that one policy can validate both claims and pods. */
export const VARIABLES = Object.entries({
  kind: "request.kind.kind",
  spec: "dyn(object.spec)",
  requests:
    "(variables.kind == 'ResourceClaim' ? variables.spec : variables.spec.?spec.orValue({})).?devices.?requests.orValue([])",
  // Each request becomes the list of its alternatives.
  choices: "variables.requests.map(r, has(r.exactly) ? [r.exactly] : r.?firstAvailable.orValue([]))",
  template:
    "variables.kind == 'Pod' ? dyn(object) : variables.spec.?jobTemplate.spec.orValue(variables.spec).?template.orValue({})",
  pod: "variables.template.?spec.orValue({})",
  containers: ["containers", "initContainers", "ephemeralContainers"]
    .map((list) => `variables.pod.?${list}.orValue([])`)
    .join(" + "),
  // Each container becomes the names of the resources that it has a request or a limit for.
  resources: ["limits", "requests"]
    .map((bound) => `variables.containers.map(c, c.?resources.?${bound}.orValue({}))`)
    .map((maps) => `${maps}.map(amounts, amounts.filter(name, string(amounts[name]) != '0'))`)
    .join(" + "),
  annotations: "dyn(object).metadata.?annotations.orValue({})",
}).map(([name, expression]) => ({ name, expression }));

const everyChoice = (test: string) => `variables.choices.all(each, each.all(r, ${test}))`;
const validation = (expression: string, message: string): Validation => ({ expression, message, reason: "Forbidden" });

/** Returns validations that refuse every way to get a GPU that is not granted. */
export function validationsFor({ classes, extendedResources, claimedOnly, tier }: Allowance): Validation[] {
  const granted = classes.length > 0 ? `It may use ${classes.join(", ")}.` : "It may use none.";
  const extendedResourceMessage = `That extended resource goes around the grants of this namespace. Claim a device class instead. ${granted}`;
  return [
    validation(
      everyChoice(
        `r.deviceClassName in ${celLiteral(classes)} || !(r.deviceClassName in ${celLiteral(STOCK_CLASSES)})`,
      ),
      `A vendor's stock class reaches every GPU, and is not granted to this namespace. ${granted}`,
    ),
    validation(
      everyChoice(`r.deviceClassName in ${celLiteral([...classes, ...STOCK_CLASSES])}`),
      `No GpuQuota grants this namespace that device class. ${granted}`,
    ),
    validation(
      everyChoice("!r.?adminAccess.orValue(false)"),
      "Admin access reaches devices that other pods hold, and is not allowed in this namespace.",
    ),
    validation(
      everyChoice(`r.?tolerations.orValue([]).all(t, !(t.?key.orValue('') in ['', '${QUARANTINE}']))`),
      `A toleration with no key, or of ${QUARANTINE}, reaches devices in quarantine. Name another key.`,
    ),
    validation(
      `variables.resources.all(names, names.all(name, name in ${celLiteral(extendedResources)} || !name.matches(${celLiteral(GPU_RESOURCES)})))`,
      extendedResourceMessage,
    ),
    // A class's extended resource may have any name, but the scheduler marks the claim that it makes for one.
    validation(
      `!('resource.kubernetes.io/extended-resource-claim' in variables.annotations) || ${everyChoice(`!(r.deviceClassName in ${celLiteral(claimedOnly)})`)}`,
      extendedResourceMessage,
    ),
    validation(
      `variables.containers.all(c, c.?env.orValue([]).all(e, e.name != '${VISIBLE_DEVICES}' || ` +
        `(!has(e.valueFrom) && e.?value.orValue('') in ${celLiteral(NO_VISIBLE_DEVICES)})))`,
      `${VISIBLE_DEVICES} can show a container GPUs that it has not claimed. Remove it, or set it to "void".`,
    ),
    validation(
      "variables.template.?metadata.?annotations.orValue({}).all(key, !key.startsWith('cdi.k8s.io/'))",
      "An annotation under cdi.k8s.io can give a pod devices that it has not claimed. Remove it.",
    ),
    ...(tier ? [tierValidation(tier, extendedResources), NO_HOST_DEVICES] : []),
  ];
}

/** A pod template has no priority value, so only a higher tier's class is refused there. Other classes are checked on the pods. */
function tierValidation(tier: GpuTier, extendedResources: readonly string[]): Validation {
  const higher = Object.values(GpuTier).filter((other) => PRIORITY_OF[other] > PRIORITY_OF[tier]);
  const usesDevices =
    "size(variables.pod.?resourceClaims.orValue([])) > 0 || " +
    `variables.resources.exists(names, names.exists(name, name in ${celLiteral(extendedResources)}))`;
  const isWithin =
    `variables.pod.?priority.orValue(0) <= ${PRIORITY_OF[tier]} && ${celLiteral(higher.map(priorityClassPrefixOf))}` +
    ".all(prefix, !variables.pod.?priorityClassName.orValue('').startsWith(prefix))";
  return validation(
    `!(${usesDevices}) || (${isWithin})`,
    `This namespace is granted the tier ${tier}, so a pod with GPUs may have a priority of at most ` +
      `${PRIORITY_OF[tier]}. Use its GpuQuota's priorityClassName.`,
  );
}

export function priorityClassPrefixOf(tier: GpuTier): string {
  return `gpu-${tier}.`;
}

/** A GpuFence omits this validation, because network and storage plugins need privileged containers and hostPath. */
const NO_HOST_DEVICES = validation(
  "variables.containers.all(c, !c.?securityContext.?privileged.orValue(false)) && " +
    "variables.pod.?volumes.orValue([]).all(v, !has(v.hostPath))",
  "A privileged container or a hostPath volume can reach every GPU of its node, and is not allowed in this namespace.",
);
