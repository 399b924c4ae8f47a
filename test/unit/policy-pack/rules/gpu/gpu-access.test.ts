import { UNKNOWN } from "../../../../../lib/util/field";
import { gpuAccess } from "../../../../../policy-pack/rules/gpu/gpu-access";
import { claim, claimTemplate, REQUEST } from "../../support/devices";
import { namespace, object, podWith } from "../../support/objects";
import { advisory, mandatory, ruleTable, undetermined } from "../../support/rule-table";

const quota = (hard, metadata = {}) => object("v1", "ResourceQuota", { spec: { hard } }, metadata);
const grant = (name, metadata = {}) => quota({ [`${name}.deviceclass.resource.k8s.io/devices`]: "4" }, metadata);
const asking = (name, count: unknown = 1) => podWith({ resources: { limits: { [name]: count } } });
const showing = (value, more = {}) => podWith({ env: [{ name: "NVIDIA_VISIBLE_DEVICES", value }], ...more });
const allowing = (classes) =>
  object(
    "admissionregistration.k8s.io/v1",
    "ValidatingAdmissionPolicy",
    {},
    { annotations: { "plimsoll/granted-classes": classes } },
  );

const h100 = claim({ deviceClassName: "h100" });
const CLASS = `${REQUEST}.deviceClassName`;
const limit = (name) => `spec.containers[0].resources.limits["${name}"]`;

ruleTable(gpuAccess, {
  passing: {
    "a granted class": { given: [namespace(), grant("h100"), h100] },
    "a class in another stack's namespace": { given: h100 },
    "a stock class that is counted": { given: [grant("gpu.nvidia.com"), claim({ deviceClassName: "gpu.nvidia.com" })] },
    "one of a GpuQuota's otherClasses": {
      given: [namespace(), allowing("h100,cards"), grant("h100"), claim({ deviceClassName: "cards" })],
    },
    "an extended resource that is counted": {
      given: [namespace(), quota({ "requests.nvidia.com/gpu": 2 }), asking("nvidia.com/gpu")],
    },
    "a granted class's implicit resource": {
      given: [namespace(), grant("h100"), asking("deviceclass.resource.kubernetes.io/h100")],
    },
    "a class that is counted by its extended resource": {
      given: [quota({ "requests.nvidia.com/gpu": 2 }), claim({ deviceClassName: "gpu.nvidia.com" })],
    },
    "none of a resource": { given: [namespace(), asking("nvidia.com/gpu", 0)] },
    "a network card": { given: [namespace(), asking("nvidia.com/hostdev")] },
    "the variable, void": { given: showing("void") },
    "the variable in a driver's pod": { given: showing("all", { securityContext: { privileged: true } }) },
    "a toleration of another taint": { given: claim({ tolerations: [{ key: "example.com/warm" }] }) },
    "keys that count": {
      given: quota({
        "requests.deviceclass.resource.kubernetes.io/h100": 1,
        "count/resourceclaims.resource.k8s.io": 1,
        "count/gpupools.example.com": 1,
      }),
    },
    "a quota that is not known, where nothing needs one": { given: quota(UNKNOWN, { namespace: UNKNOWN }) },
  },
  failing: {
    "a class with no grant": {
      given: [namespace(), grant("l4"), h100],
      finds: advisory(CLASS, { message: "No quota" }),
    },
    "a class that only another namespace is granted": {
      given: [namespace(), allowing("h100"), grant("h100", { namespace: "fraud" }), h100],
      settings: { profile: "regulated" },
      finds: mandatory(CLASS),
    },
    "a second choice with no grant": {
      given: [
        namespace(),
        grant("h100"),
        claimTemplate({ firstAvailable: [{ deviceClassName: "h100" }, { deviceClassName: "l4" }] }),
      ],
      finds: advisory("spec.spec.devices.requests[0].firstAvailable[1].deviceClassName"),
    },
    "the stock class, in the older API": {
      given: claimTemplate({ deviceClassName: "mig.nvidia.com" }, "resource.k8s.io/v1beta1"),
      finds: advisory("spec.spec.devices.requests[0].deviceClassName", { message: "stock class" }),
    },
    "an extended resource that is not counted": {
      given: [namespace(), grant("h100"), asking("nvidia.com/gpu")],
      finds: advisory(limit("nvidia.com/gpu")),
    },
    "a grant that is not known yet": { given: [namespace(), quota(UNKNOWN), h100], finds: undetermined(CLASS) },
    "otherClasses that are not known yet": {
      given: [namespace(), allowing(UNKNOWN), claim({ deviceClassName: "cards" })],
      finds: undetermined(CLASS),
    },
    "a GpuQuota whose annotations are not known yet": {
      given: [
        namespace(),
        object("admissionregistration.k8s.io/v1", "ValidatingAdmissionPolicy", {}, { annotations: UNKNOWN }),
        claim({ deviceClassName: "cards" }),
      ],
      finds: undetermined(CLASS),
    },
    "a class that only another namespace is granted, whatever otherClasses are": {
      given: [namespace(), allowing(UNKNOWN), grant("h100", { namespace: "other" }), h100],
      finds: advisory(CLASS),
    },
    "an implicit resource with no limit": {
      given: [namespace(), podWith({ resources: { requests: { "deviceclass.resource.kubernetes.io/l4": 1 } } })],
      finds: advisory('spec.containers[0].resources.requests["deviceclass.resource.kubernetes.io/l4"]'),
    },
    "a class's key with a prefix": {
      given: quota({ "requests.l4.deviceclass.resource.k8s.io/devices": 1 }),
      finds: mandatory('spec.hard["requests.l4.deviceclass.resource.k8s.io/devices"]'),
    },
    "admin access": { given: claim({ adminAccess: true }), finds: mandatory(`${REQUEST}.adminAccess`) },
    "tolerating everything": {
      given: claim({ tolerations: [{ operator: "Exists" }] }),
      finds: advisory(`${REQUEST}.tolerations[0]`),
    },
    "the variable": { given: showing("all"), finds: advisory("spec.containers[0].env[0]") },
    "keys that count nothing": {
      given: quota({ "nvidia.com/gpu": 1, "limits.amd.com/gpu": 1, "requests.deviceclass.resource.k8s.io/h100": 1 }),
      finds: ["nvidia.com/gpu", "limits.amd.com/gpu", "requests.deviceclass.resource.k8s.io/h100"].map((key) =>
        mandatory(`spec.hard["${key}"]`),
      ),
    },
  },
});
