import { UNKNOWN } from "../../../../../lib/util/field";
import { selinuxVolumeConflict } from "../../../../../policy-pack/rules/upgrade/selinux-volume-conflict";
import { container, object, pod } from "../../support/objects";
import { mandatory, ruleTable, undetermined } from "../../support/rule-table";

const volumeMounts = [{ name: "data", mountPath: "/data" }];
const user = (name, level, { claimName = "shared", namespace = "risk", privileged = false, ...context } = {}) =>
  pod(
    {
      securityContext: { seLinuxOptions: level && { level }, ...context },
      containers: [container({ volumeMounts, securityContext: { privileged } })],
      volumes: [{ name: "data", persistentVolumeClaim: { claimName } }],
    },
    { name, namespace },
  );
const rivals = [user("a", "s0:c1,c2"), user("b", "s0:c3,c4")];
const recursive = { seLinuxChangePolicy: "Recursive" };
const claim = (spec) => object("v1", "PersistentVolumeClaim", { spec }, { name: "shared" });
const byDriver = (seLinuxMount) => [
  claim({ storageClassName: "files" }),
  object("storage.k8s.io/v1", "StorageClass", { provisioner: "files.example.com" }, { name: "files" }),
  object("storage.k8s.io/v1", "CSIDriver", { spec: { seLinuxMount } }, { name: "files.example.com" }),
];
const CLAIM = "spec.volumes[0].persistentVolumeClaim.claimName";
const BOTH = [
  mandatory(CLAIM, { name: "a", message: "Pod b mounts" }),
  mandatory(CLAIM, { name: "b", message: "Pod a mounts" }),
];

ruleTable(selinuxVolumeConflict, {
  passing: {
    "the same level, in any order of categories": { given: [user("a", "s0:c1,c2"), user("b", "s0:c2,c1")] },
    "no levels": { given: [user("a", undefined), user("b", undefined, { privileged: true })] },
    "pods that all opt out": {
      given: [user("a", "s0:c1", recursive), user("b", "s0:c2", recursive), user("c", undefined)],
    },
    "different claims": { given: [user("a", "s0:c1"), user("b", "s0:c2", { claimName: "own" })] },
    "claims of one name in two namespaces": { given: [user("a", "s0:c1"), user("b", "s0:c2", { namespace: "other" })] },
    "a target before 1.37": { given: rivals, settings: { target: 36 } },
    "a driver that takes no label": { given: [...rivals, ...byDriver(undefined)] },
    "an NFS volume": {
      given: [
        ...rivals,
        claim({ volumeName: "nfs" }),
        object("v1", "PersistentVolume", { spec: { nfs: {} } }, { name: "nfs" }),
      ],
    },
  },
  failing: {
    "different levels": { given: rivals, finds: BOTH },
    "a driver that takes a label": { given: [...rivals, ...byDriver(true)], finds: BOTH },
    "a privileged pod beside a labelled one": {
      given: [user("a", "s0:c1"), user("b", undefined, { privileged: true })],
      finds: BOTH[0],
    },
    "an opt-out on only one of them": { given: [user("a", "s0:c1"), user("b", "s0:c1", recursive)], finds: BOTH[0] },
    "the same rival whatever the order": {
      given: [user("a", "s0:c1"), user("c", undefined), user("b", undefined)],
      finds: BOTH[0],
    },
    "an earlier target with the gate on": {
      given: rivals,
      settings: { target: 36, cluster: { featureGates: { SELinuxMount: true } } },
      finds: BOTH,
    },
    "a rival whose level is unknown": {
      given: [user("a", "s0:c1"), user("b", UNKNOWN)],
      finds: [
        undetermined(CLAIM, { name: "a" }),
        undetermined("spec.securityContext.seLinuxOptions.level", { name: "b" }),
      ],
    },
  },
});
