import { selectorsOf } from "../../../../../components/pod/gpu/selectors";
import { UNKNOWN } from "../../../../../lib/util/field";
import { deviceSelector } from "../../../../../policy-pack/rules/gpu/device-selector";
import { claim, deviceClass, REQUEST, selectors, taintRule } from "../../support/devices";
import { advisory, mandatory, ruleTable, undetermined } from "../../support/rule-table";

const withEffect = (rule, effect) => ({ ...rule, spec: { ...rule.spec, taint: { key: "maintenance", effect } } });
const IS_NVIDIA = "device.driver == 'gpu.nvidia.com'";
const GPU = "device.attributes['gpu.nvidia.com']";
const atLeast = (size) => `device.capacity['gpu.nvidia.com'].memory.compareTo(quantity('${size}')) >= 0`;
const expression = (at = 0) => `spec.selectors[${at}].cel.expression`;
const byProfile = (deviceClassName) => claim({ deviceClassName, selectors: selectors(`${GPU}.profile == '1g.10gb'`) });

ruleTable(deviceSelector, {
  passing: {
    "GpuClass's own": {
      given: deviceClass(
        ...selectorsOf({ vendor: "nvidia", products: ["H100"], minMemory: "70Gi", minComputeCapability: "9.0" }),
      ),
    },
    "NVIDIA's stock class": { given: deviceClass(`${IS_NVIDIA} && ${GPU}.type == 'gpu'`) },
    "a driver tested last in one expression": { given: deviceClass(`${GPU}.type == 'gpu' && ${IS_NVIDIA}`) },
    "a driver tested in an earlier selector": { given: deviceClass(IS_NVIDIA, atLeast("70Gi")) },
    "a profile behind the type": {
      given: deviceClass(`${IS_NVIDIA} && ${GPU}.type == 'mig' && ${GPU}.profile == '1g.10gb'`),
    },
    "a driver of which nothing is known": {
      given: deviceClass("device.driver == 'dra.net' && device.attributes['dra.net'].rdma"),
    },
    "a profile in a claim for MIG slices": { given: byProfile("mig.nvidia.com") },
    "a profile in a claim for a class of another stack": { given: byProfile("slices") },
    "a test for the driver's domain": {
      given: deviceClass(`'gpu.nvidia.com' in device.attributes && ${GPU}.type == 'gpu'`),
    },
    "a taint on one device": { given: taintRule({ driver: "gpu.nvidia.com", pool: "node-1", device: "gpu-0" }) },
    "a taint that says that it means every device": { given: taintRule({ all: true }), settings: { target: 38 } },
    "a taint on a class, while that was possible": {
      given: taintRule({ deviceClassName: "gpu.nvidia.com" }),
      settings: { target: 34 },
    },
    "a taint on one driver": { given: taintRule({ driver: "gpu.nvidia.com" }) },
    "a toleration with no effect on 1.38": {
      given: claim({ tolerations: [{ key: "warm" }] }),
      settings: { target: 38 },
    },
  },
  failing: {
    "no test of the driver": {
      given: deviceClass(`${GPU}.type == 'gpu'`),
      finds: advisory(expression(), { message: "a device of another driver lacks" }),
    },
    "a driver tested in a later selector": {
      given: deviceClass(atLeast("70Gi"), IS_NVIDIA),
      finds: advisory(expression()),
    },
    "a profile that whole GPUs lack": {
      given: deviceClass(IS_NVIDIA, `${GPU}.profile == '1g.10gb'`),
      settings: { profile: "regulated" },
      finds: mandatory(expression(1), { message: "a whole NVIDIA GPU lacks" }),
    },
    "that in a claim": {
      given: byProfile("gpu.nvidia.com"),
      finds: advisory(`${REQUEST}.selectors[0].cel.expression`),
    },
    "an attribute that may be new": {
      given: deviceClass(`${IS_NVIDIA} && ${GPU}.productname == 'H100'`),
      settings: { profile: "regulated" },
      finds: advisory(expression(), { message: "not known to have" }),
    },
    "a malformed quantity in a claim for any class": {
      given: claim({ deviceClassName: "h100", selectors: selectors(atLeast("70GB")) }),
      finds: mandatory(`${REQUEST}.selectors[0].cel.expression`),
    },
    "a malformed quantity": { given: deviceClass(IS_NVIDIA, atLeast("70GB")), finds: mandatory(expression(1)) },
    "the size on the box": {
      given: deviceClass(IS_NVIDIA, atLeast("80Gi")),
      finds: advisory(expression(1), { message: "sold with" }),
    },
    "what is not CEL": {
      given: deviceClass("device.driver = 'x'"),
      finds: mandatory(expression(), { message: "not CEL" }),
    },
    "CEL that is not known here": { given: deviceClass("isURL(device.driver)"), finds: undetermined(expression()) },
    "CEL that cannot be parsed here": {
      given: deviceClass("[?device.attributes[?'a']].size() == 0"),
      finds: undetermined(expression()),
    },
    "an unknown expression, and nothing after it": {
      given: deviceClass(UNKNOWN, atLeast("70Gi")),
      finds: undetermined(expression()),
    },
    "a class with no selector": { given: deviceClass(), finds: advisory("spec.selectors") },
    "a taint on everything": { given: taintRule({}), finds: mandatory("spec.deviceSelector") },
    "a taint on nothing": {
      given: taintRule(undefined),
      finds: advisory("spec.deviceSelector", { message: "nothing, except on 1.37.0" }),
    },
    "a taint on nothing on 1.38": {
      given: taintRule(undefined),
      settings: { target: 38 },
      finds: advisory("spec.deviceSelector", { message: "taints nothing." }),
    },
    "no selector, where the scheduler takes that for every device": {
      given: withEffect(taintRule(undefined), "NoSchedule"),
      settings: { target: 36 },
      finds: mandatory("spec.deviceSelector", { message: "1.36 applies the taint to every device" }),
    },
    "no selector, on a cluster that has yet to get the fix": {
      given: taintRule(undefined),
      settings: { target: 38, cluster: { version: 36, featureGates: {} } },
      finds: mandatory("spec.deviceSelector", { message: "every device" }),
    },
    "no selector and no effect": {
      given: withEffect(taintRule(undefined), "None"),
      settings: { target: 36 },
      finds: advisory("spec.deviceSelector"),
    },
    "an empty selector on 1.38": {
      given: taintRule({}),
      settings: { target: 38 },
      finds: mandatory("spec.deviceSelector", { fix: "all: true" }),
    },
    "`all` before 1.38": {
      given: taintRule({ all: true }),
      finds: mandatory("spec.deviceSelector", { message: "1.37 has no `all`" }),
    },
    "`all` beside a driver": {
      given: taintRule({ all: true, driver: "gpu.nvidia.com" }),
      settings: { target: 38 },
      finds: mandatory("spec.deviceSelector", { message: "nothing else" }),
    },
    "`all: false`": {
      given: taintRule({ all: false }),
      settings: { target: 38 },
      finds: mandatory("spec.deviceSelector", { message: "only if it is true" }),
    },
    "a taint on a class, which is no longer read": {
      given: taintRule({ deviceClassName: "gpu.nvidia.com" }),
      finds: mandatory("spec.deviceSelector", { message: "every device" }),
    },
    "a taint on a device of every node": {
      given: taintRule({ driver: "gpu.nvidia.com", device: "gpu-0" }),
      finds: advisory("spec.deviceSelector", { message: "on each" }),
    },
    "a toleration with no effect": {
      given: claim({ tolerations: [{ key: "warm" }] }),
      finds: advisory(`${REQUEST}.tolerations[0]`),
    },
  },
});
