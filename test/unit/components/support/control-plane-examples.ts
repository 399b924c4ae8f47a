import { randomBytes } from "node:crypto";
import { z } from "zod";
import { parseArguments } from "../../../../components/core/arguments/parse";
import { controlPlaneShape } from "../../../../components/cluster/control-plane/args";
import { host, ssh } from "../../../../components/cluster/steps/host-args";
import type { Json } from "./mocks";
import { commonMetadata } from "./examples";

const schema = z.object({
  ...controlPlaneShape,
  hosts: z.record(z.string(), host),
  ssh,
  timeoutSeconds: z.number().prefault(60),
  revision: z.string().optional(),
});

/** What ControlPlaneBaseline would hand to its control-plane steps, for hosts whose addresses are their names. */
export function controlPlaneOf(hosts: string[], args: Json = {}) {
  return parseArguments("ControlPlaneBaseline", "test", schema, {
    hosts: Object.fromEntries(hosts.map((address) => [address, { address }])),
    ssh: { acceptAnyHostKey: true },
    ...args,
  });
}

export const newKey = (name: string) => ({ name, secret: randomBytes(32).toString("base64") });

/** ControlPlaneBaseline's arguments for its API servers and etcd, all of them. */
export const controlPlaneExample = {
  audit: {
    policy: "{ apiVersion: audit.k8s.io/v1, kind: Policy, rules: [{ level: Metadata }] }",
    logPath: "/var/log/audit-of-kubernetes/api.log",
    maxAgeDays: 90,
    maxBackups: 20,
    maxSizeMegabytes: 200,
  },
  encryption: {
    keys: [
      { name: "2027-01", secret: btoa("every-argument, in 32 characters"), provider: "aescbc" as const },
      { name: "key1" },
    ],
    resources: ["secrets", "configmaps"],
    readUnencrypted: true,
  },
  etcdSnapshots: { folder: "/srv/snapshots", takenElsewhere: false },
};

export const fullStorageMigration = {
  resources: ["secrets", "certificates.cert-manager.io"],
  trigger: "2027-01",
  timeoutSeconds: 600,
  ...commonMetadata,
  cluster: { version: "1.37" },
};
