import { UNKNOWN } from "../../../../../lib/util/field";
import { resizePolicy } from "../../../../../policy-pack/rules/workloads/resize-policy";
import { container, pod, podWith } from "../../support/objects";
import { advisory, mandatory, patch, ruleTable, undetermined } from "../../support/rule-table";

const resources = { limits: { memory: "1Gi" } };
const policy = (resourceName, restartPolicy = "NotRequired") => ({ resourceName, restartPolicy });
const restarting = [policy("memory", "RestartContainer")];
const POLICY = "spec.containers[0].resizePolicy";

ruleTable(resizePolicy, {
  passing: {
    "a policy for each resource": { given: podWith({ resources, resizePolicy: [policy("cpu"), ...restarting] }) },
    "no memory limit": { given: pod() },
    "a Job's pod": { given: podWith({ resources }, { restartPolicy: "Never" }) },
    "an init container": { given: pod({ initContainers: [container({ resources })] }) },
    "a sidecar that restarts": {
      given: pod({ initContainers: [container({ restartPolicy: "Always", resizePolicy: restarting })] }),
    },
    "a cluster that cannot resize": {
      given: podWith({ resources }),
      settings: { cluster: { version: 32, featureGates: {} } },
    },
    "a patch": { given: patch(podWith({ resources })) },
  },
  failing: {
    "a memory limit with no policy": { given: podWith({ resources }), finds: advisory(POLICY) },
    "a policy for CPU alone": { given: podWith({ resources, resizePolicy: [policy("cpu")] }), finds: advisory(POLICY) },
    "a restart in a pod that never restarts": {
      given: podWith({ resizePolicy: restarting }, { restartPolicy: "Never" }),
      finds: mandatory(`${POLICY}[0]`),
    },
    "a restart of a plain init container": {
      given: pod({ initContainers: [container({ resizePolicy: restarting })] }),
      finds: mandatory("spec.initContainers[0].resizePolicy[0]"),
    },
    "a resource that cannot be resized": {
      given: podWith({ resizePolicy: [policy("ephemeral-storage")] }),
      finds: mandatory(`${POLICY}[0]`),
    },
    "a resource named twice": {
      given: podWith({ resizePolicy: [policy("cpu"), policy("cpu")] }),
      finds: mandatory(`${POLICY}[1]`),
    },
    "a misspelt restartPolicy": {
      given: podWith({ resizePolicy: [policy("cpu", "Restart")] }),
      finds: mandatory(`${POLICY}[0]`),
    },
    "an unknown policy": { given: podWith({ resources, resizePolicy: UNKNOWN }), finds: undetermined(POLICY) },
  },
});
