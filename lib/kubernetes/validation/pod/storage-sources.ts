// The sources that a pod's volume and a PersistentVolume have in common.
import { between, dnsLabel, matching, noBackstep, oneOf } from "../checks/formats";
import { exactlyOne, has, isTrue, requiredIf } from "../checks/relations";
import { evenZero, fields, needs, required } from "../checks/structure";
import type { Relation } from "../checks/validation";
import { textOr } from "../checks/values";

const HOST_PATH_TYPES = [
  "DirectoryOrCreate",
  "Directory",
  "FileOrCreate",
  "File",
  "Socket",
  "CharDevice",
  "BlockDevice",
];

const byte = between(0, 255);

const iscsiName = matching(
  /^(?=iqn).*\d{4}-\d{2}\.[a-zA-Z\d.-]+:[^,;*&$|\s]+$|^eui.[a-zA-Z\d]{16}$|^naa.[a-zA-Z\d]{32}$/,
  "an iSCSI name",
  'Write it like "iqn.2020-01.com.example:disk".',
);

const diskUriFitsKind: Relation = ({ kind, diskURI }, run) => {
  const [type, uri] = [textOr(kind, "Shared"), textOr(diskURI)];
  const start = type === "Managed" ? "/subscriptions/" : "https://";
  if (type && uri && !uri.startsWith(start))
    run.fail(["diskURI"], "The URI does not fit the kind of disk.", `Start it with "${start}", or change kind.`);
};

export const STORAGE_SOURCES = {
  hostPath: fields({ path: required(noBackstep), type: oneOf(...HOST_PATH_TYPES) }),
  nfs: fields({ server: required(), path: required(matching(/^\//, "an absolute path", 'Start it with "/".')) }),
  iscsi: fields(
    { targetPortal: required(), iqn: required(iscsiName), initiatorName: evenZero(iscsiName), lun: byte },
    requiredIf("secretRef", isTrue("chapAuthDiscovery")),
    requiredIf("secretRef", isTrue("chapAuthSession")),
  ),
  fc: fields({}, exactlyOne("targetWWNs", "wwids"), requiredIf("lun", has("targetWWNs"))),
  gcePersistentDisk: fields({ pdName: required(), partition: byte }),
  awsElasticBlockStore: fields({ volumeID: required(), partition: byte }),
  azureDisk: fields(
    {
      diskName: required(),
      diskURI: required(),
      cachingMode: evenZero(oneOf("None", "ReadOnly", "ReadWrite")),
      kind: evenZero(oneOf("Shared", "Dedicated", "Managed")),
    },
    diskUriFitsKind,
  ),
  azureFile: needs("secretName", "shareName"),
  cephfs: needs("monitors"),
  cinder: needs("volumeID"),
  flexVolume: needs("driver"),
  flocker: fields({}, exactlyOne("datasetName", "datasetUUID")),
  glusterfs: needs("endpoints", "path"),
  photonPersistentDisk: needs("pdID"),
  portworxVolume: needs("volumeID"),
  quobyte: needs("registry", "volume"),
  rbd: needs("monitors", "image"),
  scaleIO: needs("gateway", "system", "volumeName"),
  storageos: fields({ volumeName: required(dnsLabel), volumeNamespace: dnsLabel }),
  vsphereVolume: needs("volumePath"),
};
