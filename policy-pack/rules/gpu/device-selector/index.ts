import { holdsUnknown, type Field } from "../../../../lib/util/field";
import { deviceRequestsIn, expressionsIn, tolerationValue } from "../../../../lib/kubernetes/dra/claim-spec";
import { Kind } from "../../../../lib/kubernetes/kinds";
import { isKind } from "../../../../lib/kubernetes/manifest";
import type { Problem, RuleContext, Rule } from "../../../engine/rule";

// Most inputs have no selector, and the CEL library takes a while to load.
// eslint-disable-next-line @typescript-eslint/no-require-imports -- a rule cannot await
const loadEvaluator = () => require("./sample-evaluation") as typeof import("./sample-evaluation");

const SELECTS_ALL: Problem = {
  severity: "practice",
  message: "The class has no selector, so it hands out any device of any driver.",
  fix: "Select at least a driver, or use GpuClass.",
};

const TAINTS_ALL: Problem = {
  severity: "breaking",
  message: "An empty selector taints every device of every driver in the cluster.",
  fix: "Name the driver and the pool, or use GpuQuarantine.",
};

const TAINTS_NONE: Problem = {
  severity: "practice",
  message: "With no selector the rule taints nothing.",
  fix: "Name the driver and the pool, or use GpuQuarantine.",
};

const ON_EVERY_NODE: Problem = {
  severity: "practice",
  message: "Devices have the same names on every node, so without a pool this taints one on each.",
  fix: "Name the pool, which is usually the node's name.",
};

const IGNORED_BY_EVICTION: Problem = {
  severity: "practice",
  message: "Before 1.38, eviction ignores a toleration that names no effect, so the pod is deleted all the same.",
  fix: "Give one toleration for NoSchedule and one for NoExecute.",
};

export const deviceSelector: Rule = {
  id: "device-selector",
  docs: {
    summary: "A device selector selects what was meant, and cannot abort an allocation.",
    why:
      "When a selector reads an attribute that a device lacks, the scheduler gives up the whole allocation. Each " +
      "expression of a DeviceClass or a claim is run on typical NVIDIA, AMD and Intel devices, and a class's also on " +
      "one of another driver. Mandatory: CEL that cannot be parsed or fails on a malformed value, and a " +
      "DeviceTaintRule that selects every device. Good practice: reading what some of those devices lack, a class " +
      "with no selector, a taint rule with no selector or with a device but no pool, and a toleration with no effect. " +
      "Advisory: an attribute that the driver is not known to publish, and a memory size that GPUs are sold with but " +
      "do not report. CEL that Plimsoll cannot evaluate is undetermined.",
    fix: "Use `GpuClass` and `GpuQuarantine`. By hand, test `device.driver` first and guard each read with `has()`.",
    dora: "Art. 7(c); RTS Art. 9(1)",
  },
  create({ target }, context) {
    return {
      object(manifest) {
        if (manifest.group !== Kind.DeviceClass.group) return;
        const spec = manifest.root.get("spec");
        if (isKind(manifest, Kind.DeviceTaintRule)) checkTaintSelector(spec.get("deviceSelector"), context);
        if (isKind(manifest, Kind.DeviceClass)) {
          const selectors = spec.get("selectors");
          if (selectors.items().length > 0) loadEvaluator().checkClassSelectors(expressionsIn(spec), context);
          else if (!selectors.isUnknown && !selectors.isPartial) context.report(selectors, SELECTS_ALL);
        }
        for (const request of deviceRequestsIn(manifest)) {
          const expressions = expressionsIn(request);
          if (expressions.length > 0)
            loadEvaluator().checkClaimSelectors(expressions, request.get("deviceClassName").text(), context);
          for (const toleration of target < 38 ? request.get("tolerations").items() : []) {
            if (toleration.get("effect").isAbsent)
              context.report(toleration, { ...IGNORED_BY_EVICTION, value: tolerationValue(toleration) });
          }
        }
      },
    };
  },
};

function checkTaintSelector(selector: Field, context: RuleContext): void {
  if (selector.isAbsent) return context.report(selector, TAINTS_NONE);
  const [hasDriver, hasPool, hasDevice] = ["driver", "pool", "device"].map((key) => !selector.get(key).isAbsent);
  if (holdsUnknown(selector.raw) || hasPool) return;
  if (hasDevice) context.report(selector, ON_EVERY_NODE);
  else if (!hasDriver) context.report(selector, TAINTS_ALL);
}
