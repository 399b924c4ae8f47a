import { readFileSync } from "node:fs";
import { join } from "node:path";
import type { GuestImage } from "../../../../tools/nodes/guest";
import type { SshKey } from "../../../../tools/nodes/ssh";

/** What an SSH client needs. Root, and on a guest the sudo user `ops`, accept the lab's client key. */
export interface SshFacts {
  readonly name: string;
  readonly address: string;
  readonly port: number;
  /** As `ssh-ed25519 AAAA…`. */
  readonly hostKey: string;
  /** The lab's client key. */
  readonly privateKey: string;
}

/** What a running lab says of itself, in its folder. */
export interface Lab {
  readonly folder: string;
  readonly versions: { readonly previous: string; readonly current: string };
  readonly packages: {
    /** In place of `https://pkgs.k8s.io/core:/stable:`. */
    readonly kubernetes: string;
    /** In place of `https://download.docker.com/linux`. */
    readonly docker: string;
    readonly containerdVersion: string;
    /** Of the key that signs them all. */
    readonly fingerprint: string;
    readonly publicKey: string;
  };
  /** Host and port. An official image is at `REGISTRY/registry.k8s.io/NAME`. */
  readonly registry: string;
  /** The folder with `server.crt` and `server.key`, for the lab's address and for lab.example. */
  readonly keys: string;
  /** Signs the registry's certificate. No guest trusts it at first. */
  readonly companyCa: string;
  readonly images: { readonly busybox: string; readonly pause: string; readonly kubeProxy: string };
  /** The API server's host and port, and its CA. */
  readonly endpoint: string;
  readonly clusterCa: string;
  readonly controlPlaneHost: SshFacts;
  readonly clientKey: SshKey;
  readonly hostImage: GuestImage;
  /** The cache's folders that it serves. */
  readonly served: readonly string[];
}

export const LAB_FILE = "lab.json";

/** The lab whose namespaces this process is in. */
export function currentLab(): Lab {
  const folder = process.env.NODES_CLUSTER;
  if (!folder) throw new Error("This runs inside a lab. Use `npm run test:hosts`, or a kept lab's `enter`.");
  return JSON.parse(readFileSync(join(folder, LAB_FILE), "utf8"));
}
