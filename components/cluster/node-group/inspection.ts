import * as pulumi from "@pulumi/pulumi";
import { valuesByKey } from "../../../lib/contracts/nodes/facts";
import { sortedEntries } from "../../../lib/util/collections";
import type { HostSettings } from "../host-settings/args";
import {
  digestOf,
  hostValues,
  preflightValues,
  type ClusterFacts,
  type PerHostSettings,
} from "../host-settings/values";
import { filesFor } from "../steps/payload";
import { runAdminStep, runStep, type SshTarget } from "../steps/step";
import type { NodeHost } from "./args";
import type { GroupContext } from "./context";

/** What preflight found on a host, when it last ran. */
export interface PreflightResult {
  /** A new value each time that preflight runs. A step that takes it as an input therefore runs again too. */
  readonly run: string;
  readonly node: string;
  readonly machine: string;
  readonly isJoined: boolean;
  readonly hasUserNamespaces: boolean;
  readonly addresses: string[];
}

/** A host that has passed preflight. */
export interface InspectedHost {
  /** Its key in `hosts`. */
  readonly key: string;
  readonly host: NodeHost;
  readonly target: SshTarget;
  readonly perHost: pulumi.Output<PerHostSettings>;
  readonly preflight: pulumi.Output<PreflightResult>;
}

export interface Inspection {
  readonly cluster: pulumi.Output<ClusterFacts>;
  readonly hosts: readonly InspectedHost[];
  /** No host changes before all of these have passed. */
  readonly passed: pulumi.Output<pulumi.Resource[]>;
}

const PLACEHOLDER_FACTS: ClusterFacts = { apiServer: "", ca: "", imageRepository: "registry.k8s.io" };

/** Inspects the cluster and all hosts in parallel, so that one run reports every problem. It changes nothing. */
export function inspect(group: GroupContext, opts: pulumi.CustomResourceOptions): Inspection {
  const { name, args, settings, isControlPlane } = group;
  const digest = settings.apply(digestOf);
  const clusterStep = runAdminStep(
    `${name}-cluster`,
    {
      on: group.admin,
      script: "cluster/inspect.sh",
      values: { settings: digest, version: isControlPlane ? undefined : args.version },
    },
    opts,
  );

  const steps: pulumi.Resource[] = [clusterStep];
  const hosts = sortedEntries(args.hosts).map(([key, host]): InspectedHost => {
    const target = { host, ssh: args.ssh };
    const perHost = pulumi.output({ sshPort: host.port, nodeName: host.nodeName, nodeIp: host.nodeIp });
    const values = pulumi.all([settings, perHost, pulumi.output(group.admin)]).apply(([resolved, ofHost, admin]) => ({
      ...preflightValues(resolved, ofHost),
      host: key,
      "control-plane": isControlPlane,
      // Anything that could change the host, new scripts included, must run preflight again. A stale result that says
      // the host is not a node would let it change without waiting for the other nodes.
      settings: digestOf([
        filesFor("host/start.sh", hostValues(resolved, PLACEHOLDER_FACTS, ofHost, {})),
        filesFor("cluster/inspect.sh", {}),
        resolved,
        admin,
      ]),
    }));
    const step = runStep(`${name}:${key}:preflight`, { on: target, script: "host/preflight.sh", values }, opts);
    steps.push(step);
    return { key, host, target, perHost, preflight: pulumi.unsecret(step.stdout).apply(parsePreflightResult) };
  });

  const passed = pulumi
    .all([settings, pulumi.all(hosts.map(({ preflight }) => preflight))])
    .apply(([resolved, found]) => {
      checkHostsTogether(group, resolved, hosts, found);
      return steps;
    });
  return { cluster: pulumi.unsecret(clusterStep.stdout).apply(parseClusterFacts), hosts, passed };
}

function checkHostsTogether(
  group: GroupContext,
  settings: HostSettings,
  hosts: readonly InspectedHost[],
  found: readonly PreflightResult[],
): void {
  const keysWhere = (test: (each: PreflightResult) => boolean) =>
    found.flatMap((each, index) => (test(each) ? (hosts[index]?.key ?? []) : []));

  for (const { node } of found) {
    const sameName = keysWhere((other) => other.node === node);
    if (sameName.length === 1) continue;
    throw new pulumi.RunError(
      `The hosts ${sameName.join(" and ")} of "${group.name}" would be one Node, ${node}, so none was changed. ` +
        "Give each a nodeName, or give each a host name of its own and change revision.",
    );
  }

  const tooOld = keysWhere(({ hasUserNamespaces }) => !hasUserNamespaces);
  if (tooOld.length === 0 || !settings.cluster.userNamespaces || group.isControlPlane) return;
  void pulumi.log.warn(
    `Pods in user namespaces need Linux 6.3, and cannot start on ${tooOld.join(", ")}. Those nodes are labelled ` +
      "plimsoll/user-namespaces=false. Keep such pods away by that label, or set cluster.userNamespaces to false.",
    group.parent,
  );
}

function parsePreflightResult(text: string): PreflightResult {
  const all = valuesByKey(text);
  const one = (key: string) => all(key)[0] ?? "";
  return {
    run: one("run"),
    node: one("node"),
    machine: one("machine"),
    isJoined: one("joined") === "true",
    hasUserNamespaces: one("user-namespaces") === "true",
    addresses: all("address"),
  };
}

function parseClusterFacts(text: string): ClusterFacts {
  const one = (key: string) => valuesByKey(text)(key)[0];
  return {
    apiServer: one("api-server") ?? "",
    ca: atob(one("ca") ?? ""),
    imageRepository: one("image-repository") ?? PLACEHOLDER_FACTS.imageRepository,
  };
}
