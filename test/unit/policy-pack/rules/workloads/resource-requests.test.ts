import { UNKNOWN } from "../../../../../lib/util/field";
import { resourceRequests } from "../../../../../policy-pack/rules/workloads/resource-requests";
import { container, deployment, object, pod, podWith, staticPod } from "../../support/objects";
import { advisory, mandatory, patch, ruleTable, undetermined } from "../../support/rule-table";

const both = { cpu: 1, memory: "1Gi" };
const sized = container({ resources: { requests: both } });
const limitRange = (limit, namespace = "risk") =>
  object("v1", "LimitRange", { spec: { limits: [{ type: "Container", ...limit }] } }, { namespace });
const REQUESTS = "spec.containers[0].resources.requests";

ruleTable(resourceRequests, {
  passing: {
    requests: { given: pod({ containers: [sized] }) },
    "limits, which stand in for requests": {
      given: podWith({ resources: { requests: { cpu: "1" }, limits: { memory: "1Gi" } } }),
    },
    "a request beside an unknown limit": { given: podWith({ resources: { requests: both, limits: UNKNOWN } }) },
    "pod-level resources": { given: pod({ resources: { limits: both } }) },
    "a LimitRange's defaults": {
      given: [pod(), limitRange({ defaultRequest: { cpu: "100m" }, max: { memory: "1Gi" } })],
    },
    "an ephemeral container": { given: pod({ containers: [sized], ephemeralContainers: [container()] }) },
    "a static pod": { given: staticPod() },
    "a patch": { given: patch(deployment()) },
    "a fragment that an operator completes": {
      given: object("example.com/v1", "Search", {
        spec: { podTemplate: { spec: { containers: [{ name: "search" }] } } },
      }),
    },
  },
  failing: {
    "no requests": { given: pod(), finds: advisory(REQUESTS, { message: "no cpu and no memory" }) },
    "no requests under the regulated profile": {
      given: pod(),
      settings: { profile: "regulated" },
      finds: mandatory(REQUESTS),
    },
    "a null request": {
      given: podWith({ resources: { requests: { cpu: 1, memory: null } } }),
      finds: advisory(REQUESTS, { message: "requests no memory," }),
    },
    "an init container": {
      given: pod({ initContainers: [container()], containers: [sized] }),
      finds: advisory("spec.initContainers[0].resources.requests"),
    },
    "a pod whose LimitRange is for another namespace": {
      given: [pod(), limitRange({ default: both }, "other")],
      finds: advisory(REQUESTS),
    },
    "a pod whose LimitRange sets no container defaults": {
      given: [pod(), limitRange({ type: "Pod", max: both })],
      finds: advisory(REQUESTS),
    },
    "what a LimitRange leaves out": {
      given: [pod(), limitRange({ default: { cpu: 1 } })],
      finds: advisory(REQUESTS, { message: "requests no memory," }),
    },
    "unknown resources, and the bare container after them": {
      given: pod({ containers: [container({ resources: UNKNOWN }), container()] }),
      finds: [undetermined("spec.containers[0].resources"), advisory("spec.containers[1].resources.requests")],
    },
    "a pod whose LimitRange is unknown": {
      given: [pod(), limitRange({ default: UNKNOWN })],
      finds: undetermined(REQUESTS),
    },
  },
});
