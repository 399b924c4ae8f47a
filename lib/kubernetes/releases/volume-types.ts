import type { Minor } from "../version";

/** A volume plugin that was built into Kubernetes and is deprecated or removed. */
export interface InTreeVolume {
  /** Its key in a pod's volume or a PersistentVolume's spec. */
  readonly field: string;
  /** Its name in a StorageClass, after "kubernetes.io/". */
  readonly provisioner?: string;
  /** The first minor in which a node cannot mount it. */
  readonly removed?: Minor;
  /** The feature gate that enables it again. */
  readonly gate?: string;
  /** The CSI driver to which Kubernetes hands such volumes. */
  readonly migratedTo?: string;
  readonly instead?: string;
}

export const IN_TREE_VOLUMES: readonly InTreeVolume[] = [
  { field: "photonPersistentDisk", provisioner: "photon-pd", removed: 16 },
  { field: "scaleIO", provisioner: "scaleio", removed: 22 },
  { field: "flocker", provisioner: "flocker", removed: 25 },
  { field: "quobyte", provisioner: "quobyte", removed: 25 },
  { field: "storageos", provisioner: "storageos", removed: 25 },
  { field: "glusterfs", provisioner: "glusterfs", removed: 26 },
  { field: "cephfs", removed: 31, instead: "Use the CSI driver cephfs.csi.ceph.com." },
  { field: "rbd", provisioner: "rbd", removed: 31, instead: "Use the CSI driver rbd.csi.ceph.com." },
  {
    field: "gitRepo",
    removed: 33,
    gate: "GitRepoVolumeDriver",
    instead: "Clone into an emptyDir from an init container.",
  },
  { field: "flexVolume" },
  { field: "awsElasticBlockStore", provisioner: "aws-ebs", migratedTo: "ebs.csi.aws.com" },
  { field: "azureDisk", provisioner: "azure-disk", migratedTo: "disk.csi.azure.com" },
  { field: "azureFile", provisioner: "azure-file", migratedTo: "file.csi.azure.com" },
  { field: "cinder", provisioner: "cinder", migratedTo: "cinder.csi.openstack.org" },
  { field: "gcePersistentDisk", provisioner: "gce-pd", migratedTo: "pd.csi.storage.gke.io" },
  { field: "portworxVolume", provisioner: "portworx-volume", migratedTo: "pxd.portworx.com" },
  { field: "vsphereVolume", provisioner: "vsphere-volume", migratedTo: "csi.vsphere.vmware.com" },
];
