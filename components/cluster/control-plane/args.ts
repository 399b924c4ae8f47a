import type * as pulumi from "@pulumi/pulumi";
import { load } from "js-yaml";
import { z } from "zod";
import { input, objectOf, refuse, secretInput } from "../../core/arguments/schema";
import { resourceNames, text } from "../../core/arguments/values";
import { isPlainObject } from "../../../lib/util/collections";

/** The API servers' audit log. */
export interface AuditArgs {
  /** An `audit.k8s.io/v1` Policy, as YAML. Defaults to one that records every change, and the body of no credential. */
  readonly policy?: pulumi.Input<string>;
  /** The log on each host. The API server can write to its whole folder. Defaults to "/var/log/kubernetes/audit/audit.log". */
  readonly logPath?: pulumi.Input<string>;
  /** For how many days a rotated log is kept. Defaults to 30. */
  readonly maxAgeDays?: pulumi.Input<number>;
  /** How many rotated logs are kept. Defaults to 10. */
  readonly maxBackups?: pulumi.Input<number>;
  /** The size at which the log is rotated. Defaults to 100. */
  readonly maxSizeMegabytes?: pulumi.Input<number>;
}

export const EncryptionProvider = { Secretbox: "secretbox", AesCbc: "aescbc" } as const;
/** The cipher that a key is used with. */
export type EncryptionProvider = (typeof EncryptionProvider)[keyof typeof EncryptionProvider];

/** A key for encryption at rest. */
export interface EncryptionKeyArgs {
  /** The key's name. It is stored with everything that the key encrypts, so it must never be reused for another secret. */
  readonly name: string;
  /** 32 random bytes in base64. It is kept as a secret. Required for the first key. Defaults to the key of that name that the hosts already have. */
  readonly secret?: pulumi.Input<string>;
  /** Defaults to "secretbox". */
  readonly provider?: EncryptionProvider;
}

/** Encryption of what the API servers store in etcd. */
export interface EncryptionArgs {
  /** The first key encrypts, and all keys decrypt. To rotate, put a new key first. Remove the old one in a later update. */
  readonly keys: EncryptionKeyArgs[];
  /** What is encrypted, such as "configmaps" or "certificates.cert-manager.io". Defaults to "secrets". */
  readonly resources?: string[];
  /** Whether unencrypted objects can still be read once all have been encrypted. Defaults to false. */
  readonly readUnencrypted?: boolean;
}

/** The snapshot of etcd that is taken before each upgrade. */
export interface EtcdSnapshotArgs {
  /** Where snapshots are kept, on the first host by name. Defaults to "/var/backups/etcd". */
  readonly folder?: pulumi.Input<string>;
  /** Set this if you take snapshots yourself, as you must with an external etcd. Plimsoll then takes none. Defaults to false. */
  readonly takenElsewhere?: boolean;
}

function isAuditPolicy(yaml: string): boolean {
  try {
    const policy = load(yaml);
    if (!isPlainObject(policy) || policy.apiVersion !== "audit.k8s.io/v1" || policy.kind !== "Policy") return false;
    return Array.isArray(policy.rules) && policy.rules.length > 0;
  } catch {
    return false;
  }
}

const isPlainPath = (path: string) => /^(?:\/\w[\w.-]*)+$/.test(path);

// The log's folder is mounted writable at the same path in the API server's container, so it must not be a system folder.
const logPath = text(
  (path) =>
    isPlainPath(path) && path.split("/").length > 3 && !/^\/(?:etc|usr|proc|sys|dev|var\/lib\/[^/]+$)\b/.test(path),
  'a file in a folder for logs, such as "/var/log/kubernetes/audit/audit.log"',
);

const audit = objectOf<AuditArgs>()({
  policy: input(text(isAuditPolicy, "the YAML of an audit.k8s.io/v1 Policy with at least one rule")).optional(),
  logPath: input(logPath).prefault("/var/log/kubernetes/audit/audit.log"),
  maxAgeDays: input(z.int().min(1)).prefault(30),
  maxBackups: input(z.int().min(1)).prefault(10),
  maxSizeMegabytes: input(z.int().min(1)).prefault(100),
});

const key = objectOf<EncryptionKeyArgs>()({
  name: text(
    (name) => /^\w[\w.-]{0,62}$/.test(name),
    'at most 63 letters, digits, "-", "_" and ".", such as "2027-01"',
  ),
  secret: secretInput(
    text(
      (secret) => /^[A-Za-z0-9+/]{43}=$/.test(secret.trim()),
      "32 bytes in base64, as `openssl rand -base64 32` prints them",
    ),
  ).optional(),
  provider: z.enum(EncryptionProvider).prefault("secretbox"),
});

const encryption = objectOf<EncryptionArgs>()({
  keys: z.array(key).min(1),
  resources: resourceNames.prefault(["secrets"]),
  readUnencrypted: z.boolean().prefault(false),
}).superRefine(({ keys }, context) => {
  if (keys[0] && !keys[0].secret)
    refuse(context, "required", ["keys", 0, "secret"], "is required: the first key is the one that writes");
  keys.forEach(({ name }, index) => {
    const first = keys.findIndex((other) => other.name === name);
    if (first < index) refuse(context, "duplicate", ["keys", index, "name"], "is the name of an earlier key");
  });
});

const etcdSnapshots = objectOf<EtcdSnapshotArgs>()({
  folder: input(text(isPlainPath, 'a folder such as "/var/backups/etcd"')).prefault("/var/backups/etcd"),
  takenElsewhere: z.boolean().prefault(false),
});

/** ControlPlaneBaseline's arguments for its API servers and etcd. Without `audit` or `encryption`, hosts keep theirs. */
export const controlPlaneShape = {
  audit: audit.optional(),
  encryption: encryption.optional(),
  etcdSnapshots: etcdSnapshots.prefault({}),
};

export type Audit = z.output<typeof audit>;
export type Encryption = z.output<typeof encryption>;
export type EtcdSnapshots = z.output<typeof etcdSnapshots>;
