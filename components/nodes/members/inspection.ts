import * as pulumi from "@pulumi/pulumi";
import { valuesByKey } from "../../../kubernetes/nodes/facts";
import { sortedEntries } from "../../collections";
import type { Baseline } from "../baseline/args";
import { digestOf, hostValues, preflightValues, type ClusterFacts, type HostTraits } from "../baseline/values";
import { filesFor } from "../remote/payload";
import { runAdminStep, runStep, type Target } from "../remote/step";
import type { NodeHost } from "./args";
import type { Group } from "./group";

/** What preflight found on a host, when it last ran. */
export interface Findings {
  /** New whenever preflight has run. A step that takes it then runs again too. */
  readonly run: string;
  readonly node: string;
  readonly machine: string;
  readonly isJoined: boolean;
  readonly hasUserNamespaces: boolean;
  readonly addresses: string[];
}

/** A host that has passed preflight. */
export interface Member {
  /** Its key in `hosts`. */
  readonly key: string;
  readonly host: NodeHost;
  readonly target: Target;
  readonly traits: pulumi.Output<HostTraits>;
  readonly findings: pulumi.Output<Findings>;
}

export interface Inspection {
  readonly cluster: pulumi.Output<ClusterFacts>;
  readonly members: readonly Member[];
  /** No host changes before all of these have passed. */
  readonly passed: pulumi.Output<pulumi.Resource[]>;
}

const NO_FACTS: ClusterFacts = { apiServer: "", ca: "", imageRepository: "registry.k8s.io" };

/** Looks at the cluster and at every host side by side, so that one run shows every obstacle. It changes nothing. */
export function inspect(group: Group, opts: pulumi.CustomResourceOptions): Inspection {
  const { name, args, baseline, isControlPlane } = group;
  const settings = baseline.apply(digestOf);
  const clusterStep = runAdminStep(
    `${name}-cluster`,
    {
      on: group.admin,
      script: "cluster/inspect.sh",
      values: { settings, version: isControlPlane ? undefined : args.version },
    },
    opts,
  );

  const steps: pulumi.Resource[] = [clusterStep];
  const members = sortedEntries(args.hosts).map(([key, host]): Member => {
    const target = { host, ssh: args.ssh };
    const traits = pulumi.output({ sshPort: host.port, nodeName: host.nodeName, nodeIp: host.nodeIp });
    const values = pulumi.all([baseline, traits, pulumi.output(group.admin)]).apply(([resolved, ofHost, admin]) => ({
      ...preflightValues(resolved, ofHost),
      host: key,
      "control-plane": isControlPlane,
      // Whatever could change a host, a new release of these scripts too, must have it inspected first. An old finding
      // that it is not a node yet would let it skip the queue.
      settings: digestOf([
        filesFor("host/start.sh", hostValues(resolved, NO_FACTS, ofHost, {})),
        filesFor("cluster/inspect.sh", {}),
        resolved,
        admin,
      ]),
    }));
    const step = runStep(`${name}:${key}:preflight`, { on: target, script: "host/preflight.sh", values }, opts);
    steps.push(step);
    return { key, host, target, traits, findings: pulumi.unsecret(step.stdout).apply(parseFindings) };
  });

  const passed = pulumi
    .all([baseline, pulumi.all(members.map(({ findings }) => findings))])
    .apply(([resolved, found]) => {
      judgeTogether(group, resolved, members, found);
      return steps;
    });
  return { cluster: pulumi.unsecret(clusterStep.stdout).apply(parseClusterFacts), members, passed };
}

function judgeTogether(group: Group, baseline: Baseline, members: readonly Member[], found: readonly Findings[]): void {
  const keysWhere = (test: (each: Findings) => boolean) =>
    found.flatMap((each, index) => (test(each) ? (members[index]?.key ?? []) : []));

  for (const { node } of found) {
    const namesakes = keysWhere((other) => other.node === node);
    if (namesakes.length === 1) continue;
    throw new pulumi.RunError(
      `The hosts ${namesakes.join(" and ")} of "${group.name}" would be one Node, ${node}, so none was changed. ` +
        "Give each a nodeName, or give each a host name of its own and change revision.",
    );
  }

  const tooOld = keysWhere(({ hasUserNamespaces }) => !hasUserNamespaces);
  if (tooOld.length === 0 || !baseline.cluster.userNamespaces || group.isControlPlane) return;
  void pulumi.log.warn(
    `Pods in user namespaces need Linux 6.3, and cannot start on ${tooOld.join(", ")}. Those nodes are labelled ` +
      "plimsoll/user-namespaces=false. Keep such pods away by that label, or set cluster.userNamespaces to false.",
    group.parent,
  );
}

function parseFindings(text: string): Findings {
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
    imageRepository: one("image-repository") ?? NO_FACTS.imageRepository,
  };
}
