import { removedVolumeType } from "../../../../../policy-pack/rules/upgrade/removed-volume-type";
import { object, pod } from "../../support/objects";
import { advisory, mandatory, ruleTable } from "../../support/rule-table";

const mounting = (type) => pod({ volumes: [{ name: "data", [type]: {} }] });
const storageClass = (provisioner) => object("storage.k8s.io/v1", "StorageClass", { provisioner });
const gitRepoKept = { featureGates: { GitRepoVolumeDriver: true } };

ruleTable(removedVolumeType, {
  passing: {
    "the types that remain": { given: ["nfs", "iscsi", "fc", "csi", "image", "emptyDir"].map(mounting) },
    "a CSI driver's class": { given: storageClass("rbd.csi.ceph.com") },
    "a class of local volumes": { given: storageClass("kubernetes.io/no-provisioner") },
    "a cloud disk whose driver is there": {
      given: [
        storageClass("kubernetes.io/aws-ebs"),
        object("storage.k8s.io/v1", "CSIDriver", {}, { name: "ebs.csi.aws.com" }),
      ],
    },
  },
  failing: {
    "gitRepo from 1.33": {
      given: mounting("gitRepo"),
      settings: { target: 33 },
      finds: mandatory("spec.volumes[0].gitRepo", { fix: "init container" }),
    },
    "gitRepo as deprecated before 1.33": {
      given: mounting("gitRepo"),
      settings: { target: 32 },
      finds: advisory("spec.volumes[0].gitRepo"),
    },
    "gitRepo as deprecated while its gate keeps it": {
      given: mounting("gitRepo"),
      settings: { target: 35, cluster: gitRepoKept },
      finds: advisory("spec.volumes[0].gitRepo"),
    },
    "gitRepo once its gate is locked": {
      given: mounting("gitRepo"),
      settings: { target: 36, cluster: gitRepoKept },
      finds: mandatory("spec.volumes[0].gitRepo"),
    },
    "a type that went before the oldest target": {
      given: mounting("glusterfs"),
      settings: { target: 30 },
      finds: mandatory("spec.volumes[0].glusterfs"),
    },
    "a PersistentVolume": {
      given: object("v1", "PersistentVolume", { spec: { cephfs: {} } }),
      finds: mandatory("spec.cephfs", { message: "1.31" }),
    },
    "a StorageClass": {
      given: storageClass("kubernetes.io/rbd"),
      finds: mandatory("provisioner", { fix: "rbd.csi.ceph.com" }),
    },
    "a cloud disk whose driver is not seen": {
      given: mounting("gcePersistentDisk"),
      finds: advisory("spec.volumes[0].gcePersistentDisk", { fix: "pd.csi.storage.gke.io" }),
    },
    flexVolume: { given: mounting("flexVolume"), finds: advisory("spec.volumes[0].flexVolume") },
  },
});
