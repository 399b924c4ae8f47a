import { UNKNOWN } from "../../../../../lib/util/field";
import { userNamespace } from "../../../../../policy-pack/rules/workloads/user-namespace";
import { pod, podWith, staticPod } from "../../support/objects";
import { advisory, mandatory, patch, ruleTable, undetermined } from "../../support/rule-table";

const nfs = { volumes: [{ name: "data", nfs: { server: "files", path: "/" } }] };
const because = (reason) => pod({}, { annotations: { "plimsoll/host-users-reason": reason } });

ruleTable(userNamespace, {
  passing: {
    "a user namespace": { given: pod({ hostUsers: false }) },
    "a pod that cannot have one": {
      given: [pod(nfs), pod({ hostNetwork: true }), podWith({ securityContext: { privileged: true } }), staticPod()],
    },
    "a cluster without the feature": { given: pod(), settings: { cluster: { version: 32, featureGates: {} } } },
    "the host's network where a gate allows it": {
      given: pod({ hostUsers: false, hostNetwork: true }),
      settings: { cluster: { featureGates: { UserNamespacesHostNetworkSupport: true } } },
    },
    "a patch": { given: patch(pod()) },
  },
  failing: {
    "the default": { given: pod(), finds: advisory("spec.hostUsers") },
    "an explicit choice with no reason": { given: pod({ hostUsers: true }), finds: advisory("spec.hostUsers") },
    "a blank reason": { given: because(" "), finds: advisory("spec.hostUsers") },
    "a declared reason as excepted": {
      given: because("It uses a GPU."),
      settings: { profile: "regulated" },
      finds: mandatory("spec.hostUsers", { verdict: "excepted" }),
    },
    "a user namespace with the host's network": {
      given: pod({ hostUsers: false, hostNetwork: true }),
      finds: mandatory("spec.hostNetwork"),
    },
    "a user namespace with NFS": { given: pod({ hostUsers: false, ...nfs }), finds: mandatory("spec.volumes[0].nfs") },
    "a user namespace with a block device": {
      given: podWith({ volumeDevices: [{ name: "disk" }] }, { hostUsers: false }),
      finds: mandatory("spec.containers[0].volumeDevices[0]"),
    },
    "an unknown choice": { given: pod({ hostUsers: UNKNOWN }), finds: undetermined("spec.hostUsers") },
  },
});
