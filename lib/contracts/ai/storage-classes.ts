// What a StorageClass's provisioner and parameters show about its volumes.

/** The provisioners whose cloud encrypts every disk. */
export const ALWAYS_ENCRYPTED = ["pd.csi.storage.gke.io", "disk.csi.azure.com"];

/** Parameters that turn encryption on when they are "true": on EBS, Ceph RBD, Longhorn and Portworx, among others. */
export const ENCRYPTION_PARAMETERS = ["encrypted", "secure"];

/** Provisioners of NFS, SMB and FUSE, on which Qdrant corrupts its data and only logs a warning. */
export const NOT_BLOCK_STORAGE =
  "(^|[^a-z])(nfs|smb|cifs|efs|s3|cephfs)([^a-z]|$)|fuse|filestore|azure-?file|^(file|blob)[.]csi|glusterfs|juicefs";
