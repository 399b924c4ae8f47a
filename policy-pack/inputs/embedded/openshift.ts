import type { Component } from "../../../lib/kubernetes/command-lines";
import { Kind } from "../../../lib/kubernetes/kinds";
import { isKind } from "../../../lib/kubernetes/manifest";
import { isMap, type Field } from "../../../lib/util/field";
import type { Contents } from "../../engine/contents";
import { adaptersOf, type SpecReader } from "./adapter";
import { documentsIn } from "./host-files";
import { addIgnition } from "./ignition";
import { addConfiguration, addFlags, addKernelArguments, flagAt, flagsInMap, flagsNamed } from "./node-settings";

export const OPENSHIFT_ADAPTERS = [
  ...adaptersOf("machineconfiguration.openshift.io", {
    KubeletConfig: addKubeletConfig,
    MachineConfig: addMachineConfig,
  }),
  ...adaptersOf("config.openshift.io", { Node: addNode, FeatureGate: addFeatureGate }),
  ...adaptersOf("performance.openshift.io", { PerformanceProfile: addPerformanceProfile }),
  ...adaptersOf("operator.openshift.io", {
    KubeAPIServer: overridesOf("kube-apiserver", "apiServerArguments"),
    KubeControllerManager: overridesOf("kube-controller-manager", "extendedArguments"),
  }),
];

function addKubeletConfig(contents: Contents, spec: Field): void {
  addConfiguration(contents, Kind.KubeletConfiguration, spec.get("kubeletConfig"));
  const profile = spec.get("tlsSecurityProfile");
  const type = profile.get("type");
  addFlags(contents, "kubelet", [
    ...(type.text() === "Old" ? [flagAt(type, "tls-min-version", "VersionTLS10")] : []),
    ...flagsNamed(profile.get("custom"), { minTLSVersion: "tls-min-version" }),
  ]);
}

function addMachineConfig(contents: Contents, spec: Field, root: Field): void {
  // The operator makes these from its templates and the user's objects, and makes them again at an upgrade.
  const generator = "machineconfiguration.openshift.io/generated-by-controller-version";
  if (typeof root.get("metadata", "annotations", generator).raw === "string") return;
  for (const argument of spec.get("kernelArguments").items()) addKernelArguments(contents, argument);

  const before = contents.manifests.length;
  addIgnition(contents, spec.get("config"));
  for (const manifest of contents.manifests.splice(before)) {
    const { raw } = manifest.root;
    if (!isKind(manifest, Kind.KubeletConfiguration) || !isMap(raw)) contents.manifests.push(manifest);
    else {
      addOwnGates(contents, manifest.root.get("featureGates"));
      contents.manifests.push({ ...manifest, root: manifest.root.withValue({ ...raw, featureGates: undefined }) });
    }
  }
}

function addNode(contents: Contents, spec: Field): void {
  const mode = spec.get("cgroupMode");
  if (mode.text() === "v1") addKernelArguments(contents, mode, "systemd.unified_cgroup_hierarchy=0");
}

function addFeatureGate(contents: Contents, spec: Field): void {
  addOwnGates(contents, spec.get("customNoUpgrade"));
}

function addOwnGates(contents: Contents, field: Field): void {
  if (!field.isPresent) return;
  contents.unreadable.push({
    field,
    reason: "OpenShift has feature gates of its own, so these cannot be judged by the list of Kubernetes.",
    fix: "Compare them with OpenShift's release notes, then record an exception for the rule `coverage`.",
  });
}

function addPerformanceProfile(contents: Contents, spec: Field, root: Field): void {
  for (const argument of spec.get("additionalKernelArgs").items()) addKernelArguments(contents, argument);
  for (const config of documentsIn(contents, root.get("metadata", "annotations", "kubeletconfig.experimental")))
    addConfiguration(contents, Kind.KubeletConfiguration, config);
}

function overridesOf(component: Component, key: string): SpecReader {
  return (contents, spec) => {
    const flags = flagsInMap(spec.get("unsupportedConfigOverrides", key));
    for (const { name, value } of flags) if (name === "feature-gates") addOwnGates(contents, value);
    addFlags(
      contents,
      component,
      flags.filter(({ name }) => name !== "feature-gates"),
    );
  };
}
