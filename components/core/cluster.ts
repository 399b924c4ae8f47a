import * as pulumi from "@pulumi/pulumi";
import { z } from "zod";
import { isMirror, MIRROR_FORM } from "../../lib/contracts/images/mirror";
import {
  DEFAULT_MINOR,
  formatMinor,
  isKnownMinor,
  NEWEST_MINOR,
  OLDEST_MINOR,
  parseMinor,
  type Minor,
} from "../../lib/kubernetes/version";
import { parseOrThrow } from "./arguments/parse";
import { objectOf } from "./arguments/schema";
import { cidr, dnsLabel, labelValue, port, qualifiedName, text } from "./arguments/values";

/** What a component must know about the cluster. Each field left out comes from stack config `plimsoll:cluster`. */
export interface ClusterArgs {
  /** The Kubernetes version that the cluster runs today, such as "1.36" or "v1.36.3". Defaults to "1.37", unless stack config has one. */
  readonly version?: string;
  /** Feature gates that are set differently from that version's defaults. Defaults to none. */
  readonly featureGates?: Record<string, boolean>;
  /** A registry, with an optional path, that images are pulled through, as `<mirror>/<registry>/<repository>`. Defaults to none. */
  readonly imageMirror?: string;
  /** Whether the nodes' kernel and container runtime support user namespaces. Defaults to true, unless stack config says otherwise. */
  readonly userNamespaces?: boolean;
  /** Where pods resolve names. Defaults to the `k8s-app: kube-dns` pods in `kube-system`, on port 53. */
  readonly dns?: ClusterDnsArgs;
  /** The API servers' own addresses, such as "10.0.0.0/29". Pods that need the API may then reach its ports nowhere else. Defaults to any address. */
  readonly apiServers?: string[];
}

/** The cluster's DNS servers, which network policies keep reachable. */
export interface ClusterDnsArgs {
  /** Namespace of the DNS pods. Defaults to "kube-system". */
  readonly namespace?: string;
  /** Labels of the DNS pods. Defaults to `k8s-app: kube-dns`. */
  readonly podLabels?: Record<string, string>;
  /** The port that those pods listen on. Defaults to 53. */
  readonly port?: number;
  /** Further resolvers by address, such as "169.254.20.10/32" for a node-local cache. Defaults to none. */
  readonly cidrs?: string[];
}

export interface Cluster {
  readonly minor: Minor;
  readonly featureGates: Readonly<Record<string, boolean>>;
  readonly imageMirror: string | undefined;
  readonly userNamespaces: boolean;
  readonly dns: Required<ClusterDnsArgs>;
  readonly apiServers?: string[];
}

const dnsArgs = objectOf<ClusterDnsArgs>()({
  namespace: dnsLabel.prefault("kube-system"),
  podLabels: z
    .record(qualifiedName, labelValue)
    .refine(
      (given) => Object.keys(given).length > 0,
      "must not be empty, which would select every pod in the namespace",
    )
    .prefault({ "k8s-app": "kube-dns" }),
  port: port.prefault(53),
  cidrs: z.array(cidr).prefault([]),
});

const clusterArgs = objectOf<ClusterArgs>()({
  version: text(
    (version) => isKnownMinor(parseMinor(version) ?? 0),
    `a Kubernetes version from "${formatMinor(OLDEST_MINOR)}" to "${formatMinor(NEWEST_MINOR)}"`,
  ).optional(),
  featureGates: z
    .record(
      text((gate) => /^[A-Z][A-Za-z0-9]*$/.test(gate), 'a feature gate such as "ImageVolume"'),
      z.boolean(),
    )
    .optional(),
  imageMirror: text(isMirror, MIRROR_FORM).optional(),
  userNamespaces: z.boolean().optional(),
  dns: dnsArgs.optional(),
  apiServers: z.array(cidr).min(1).optional(),
});

/** The schema of every component's `cluster` argument. */
export const cluster = clusterArgs
  // After a failed refinement zod skips the transform, but would still run the component's checks on the raw value.
  .check((payload) => {
    payload.issues = payload.issues.map((issue) => ({ ...issue, continue: false }));
  })
  .transform((given): Cluster => {
    const configured = parseOrThrow(
      "Stack config plimsoll:cluster",
      clusterArgs,
      new pulumi.Config("plimsoll").getObject("cluster") ?? {},
    );
    return {
      minor: parseMinor(given.version ?? configured.version ?? "") ?? DEFAULT_MINOR,
      featureGates: given.featureGates ?? configured.featureGates ?? {},
      imageMirror: given.imageMirror ?? configured.imageMirror,
      userNamespaces: given.userNamespaces ?? configured.userNamespaces ?? true,
      dns: given.dns ?? configured.dns ?? dnsArgs.parse({}),
      apiServers: given.apiServers ?? configured.apiServers,
    };
  })
  .prefault({});

/** Converts parsed cluster facts back to arguments, to pass to a nested component. */
export function toClusterArgs({ minor, ...facts }: Cluster): ClusterArgs {
  return { ...facts, version: formatMinor(minor) };
}
