import type { Component } from "../../../lib/kubernetes/command-lines";
import { Kind } from "../../../lib/kubernetes/kinds";
import { UNKNOWN, type Field } from "../../../lib/util/field";
import type { Contents } from "../../engine/contents";
import { adaptersOf } from "./adapter";
import { addScript } from "./host-files";
import {
  addConfiguration,
  addFlags,
  addReferences,
  addVersion,
  flagAt,
  flagsInList,
  flagsInMap,
  flagsNamed,
} from "./node-settings";

export const K0S_ADAPTERS = [
  ...adaptersOf("k0s.k0sproject.io", { ClusterConfig: addClusterConfig, Cluster: addClusterConfig }),
  ...adaptersOf("k0sctl.k0sproject.io", { Cluster: addK0sctl, cluster: addK0sctl }),
];

function addClusterConfig(contents: Contents, spec: Field): void {
  const proxy = spec.get("network", "kubeProxy");
  const sections: [Component, Field][] = [
    ["kube-apiserver", spec.get("api")],
    ["kube-controller-manager", spec.get("controllerManager")],
    ["kube-scheduler", spec.get("scheduler")],
    ["kube-proxy", proxy],
    ["kubelet", spec.embed(undefined)],
  ];
  for (const [component, section] of sections) {
    if (section.get("disabled").raw === true) continue;
    addFlags(contents, component, [
      ...flagsInMap(section.get("extraArgs")),
      ...flagsInList(section.get("rawArgs")),
      ...(section === proxy ? flagsNamed(proxy, { mode: "proxy-mode" }) : []),
      ...gatesFor(component, spec.get("featureGates")),
    ]);
  }
  for (const profile of spec.get("workerProfiles").items())
    addConfiguration(contents, Kind.KubeletConfiguration, profile.get("values"));
  addReferences(contents, spec.get("extensions", "helm", "charts"), "a Helm chart");
}

/** A gate that names no components is for all of them. */
function gatesFor(component: Component, gates: Field) {
  return gates.items().flatMap((gate) => {
    const [name, enabled, components] = [gate.get("name").text(), gate.get("enabled"), gate.get("components").texts()];
    if (name === undefined || (components.length > 0 && !components.includes(component))) return [];
    return flagAt(gate, "feature-gates", enabled.isUnknown ? UNKNOWN : `${name}=${enabled.scalar() ?? false}`);
  });
}

function addK0sctl(contents: Contents, spec: Field): void {
  addVersion(contents, "controlPlane", spec.get("k0s", "version"));
  addClusterConfig(contents, spec.get("k0s", "config", "spec"));
  for (const host of spec.get("hosts").items()) {
    for (const flag of host.get("installFlags").items()) addScript(contents, flag);
    addReferences(contents, host.get("files"), "a local file");
  }
}
