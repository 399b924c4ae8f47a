import { deviceRequestsIn, expressionsIn, tolerationValue } from "../../../../lib/kubernetes/dra/claim-spec";
import { Kind } from "../../../../lib/kubernetes/kinds";
import { isKind } from "../../../../lib/kubernetes/manifest";
import type { Problem, Rule } from "../../../engine/rule";
import { checkTaintRule } from "./taint-rule";

// Most inputs have no selector, and the CEL library takes a while to load.
// eslint-disable-next-line @typescript-eslint/no-require-imports -- a rule cannot await
const loadEvaluator = () => require("./sample-evaluation") as typeof import("./sample-evaluation");

const SELECTS_ALL: Problem = {
  severity: "practice",
  message: "The class has no selector, so it hands out any device of any driver.",
  fix: "Select at least a driver, or use GpuClass.",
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
      "DeviceTaintRule that selects every device without saying `all: true`, which 1.38 adds. Up to 1.36, a taint " +
      "rule with no selector is one of those. Good practice: reading what some of those devices lack, a class with " +
      "no selector, a taint rule with no selector from 1.37 or with a device but no pool, and a toleration with no " +
      "effect. " +
      "Advisory: an attribute that the driver is not known to publish, and a memory size that GPUs are sold with but " +
      "do not report. CEL that Plimsoll cannot evaluate is undetermined.",
    fix: "Use `GpuClass` and `GpuQuarantine`. By hand, test `device.driver` first and guard each read with `has()`.",
    dora: "Art. 7(c); RTS Art. 9(1)",
  },
  create({ target, cluster }, context) {
    return {
      concerns: ({ group }) => group === Kind.DeviceClass.group,
      object(manifest) {
        const spec = manifest.root.get("spec");
        if (isKind(manifest, Kind.DeviceTaintRule))
          context.report(spec.get("deviceSelector"), checkTaintRule(spec, cluster.version ?? target, target));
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
