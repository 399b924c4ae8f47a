import { componentOfK3sOption, FALSE_VALUE, type Component, type Flag } from "../../../lib/kubernetes/command-lines";
import { Kind } from "../../../lib/kubernetes/kinds";
import { impliedManifest } from "../../../lib/kubernetes/manifest";
import { isMap, type Field } from "../../../lib/util/field";
import type { Contents } from "../../engine/contents";
import { addFile, addScript } from "./host-files";
import { isInventory } from "./kindless";
import { addKubeadmPatch } from "./kubeadm-patches";
import {
  addConfiguration,
  addFlags,
  addReferences,
  addVersion,
  flagAt,
  flagsInK3sList,
  flagsInList,
  flagsInMap,
  flagsNamed,
  itemsOf,
  known,
} from "./node-settings";
import { addK3sConfig } from "./rancher";

/** Adds the variables of Kubespray and of the roles for k3s and RKE2, from a file of variables or from an inventory. */
export function addAnsibleVariables(contents: Contents, root: Field): void {
  for (const variables of isInventory(root.raw) ? root.entries().flatMap(variablesOfGroup) : [root]) {
    addKubespray(contents, variables);
    addK3s(contents, variables);
  }
}

function variablesOfGroup(group: Field): Field[] {
  return [
    group.get("vars"),
    ...group.get("hosts").entries(),
    ...group.get("children").entries().flatMap(variablesOfGroup),
  ];
}

const KUBELET_FLAGS = {
  kube_read_only_port: "read-only-port",
  kubelet_authentication_token_webhook: "authentication-token-webhook",
  kubelet_fail_cgroup_v1: "fail-cgroupv1",
  kubelet_make_iptables_util_chains: "make-iptables-util-chains",
  kubelet_pod_pids_limit: "pod-max-pids",
  kubelet_rotate_certificates: "rotate-certificates",
  kubelet_seccomp_default: "seccomp-default",
  cri_socket: "container-runtime-endpoint",
};
/** Other roles use these names too, so they count only beside a variable of Kubespray's. */
const TLS_FLAGS = { tls_min_version: "tls-min-version", tls_cipher_suites: "tls-cipher-suites" };

function addKubespray(contents: Contents, variables: Field): void {
  const each = (key: string, name: string) => itemsOf(known(variables.get(key))).map((item) => flagAt(item, name));
  const map = (key: string) => flagsInMap(variables.get(key));
  // A component's own gates replace the common ones.
  const add = (component: Component, gatesKey: string, flags: Flag[]) => {
    const own = each(gatesKey, "feature-gates");
    addFlags(contents, component, [...(own.length > 0 ? own : each("kube_feature_gates", "feature-gates")), ...flags]);
  };
  const webhook = variables.get("kubelet_authorization_mode_webhook");

  add("kube-apiserver", "kube_apiserver_feature_gates", [
    ...map("kube_kubeadm_apiserver_extra_args"),
    ...each("kube_apiserver_enable_admission_plugins", "enable-admission-plugins"),
    ...each("kube_apiserver_disable_admission_plugins", "disable-admission-plugins"),
    ...each("kube_api_runtime_config", "runtime-config"),
  ]);
  add("kube-controller-manager", "kube_controller_feature_gates", map("kube_kubeadm_controller_extra_args"));
  add("kube-scheduler", "kube_scheduler_feature_gates", map("kube_kubeadm_scheduler_extra_args"));
  add("kubelet", "kubelet_feature_gates", [
    ...flagsNamed(variables, KUBELET_FLAGS),
    ...(variables.entries().some(({ key }) => String(key).startsWith("kube")) ? flagsNamed(variables, TLS_FLAGS) : []),
    ...["kubelet_custom_flags", "kubelet_node_custom_flags"].flatMap((key) => flagsInList(variables.get(key))),
    ...(FALSE_VALUE.test(known(webhook).scalar() ?? "") ? [flagAt(webhook, "authorization-mode", "AlwaysAllow")] : []),
  ]);
  if (variables.get("kube_proxy_remove").raw !== true)
    add("kube-proxy", "kube_proxy_feature_gates", flagsNamed(variables, { kube_proxy_mode: "proxy-mode" }));

  for (const key of ["kubelet_config_extra_args", "kubelet_node_config_extra_args"])
    addConfiguration(contents, Kind.KubeletConfiguration, variables.get(key));
  for (const patch of known(variables.get("kubeadm_patches")).items())
    addKubeadmPatch(contents, patch.get("target").text(), patch.get("patch"));
  for (const gate of itemsOf(known(variables.get("kubeadm_feature_gates")))) {
    const [name, value] = known(gate).text()?.split("=") ?? [];
    if (name === undefined) continue;
    const part = gate.placedAt(["featureGates", name], value?.toLowerCase() === "true");
    contents.manifests.push(impliedManifest(part, Kind.ClusterConfiguration));
  }
  addVersion(contents, "controlPlane", variables.get("kube_version"));
  addVersion(contents, "containerd", variables.get("containerd_version"));
}

/** The roles for k3s and RKE2 each have names of their own, which follow these patterns. */
function addK3s(contents: Contents, variables: Field): void {
  for (const variable of variables.entries()) {
    const name = String(variable.key);
    const option = /^(?:k3s|rke2)_(kube\w+_arg)s?$/.exec(name)?.[1]?.replaceAll("_", "-");
    const component = componentOfK3sOption(option ?? "");
    if (component) addFlags(contents, component, flagsInK3sList(variable));
    else if (/^(?:k3s|rke2)_(?:install_|release_)?version$/.test(name)) addVersion(contents, "controlPlane", variable);
    else if (/^k3s_(?:server|agent)$|(?:^|_)(?:k3s|rke2)_config$/.test(name)) addK3sConfig(contents, variable);
    else if (/^(?:server|agent)_config_yaml$|^(?:k3s|rke2)_(?:server|agent)_(?:options|config)$/.test(name))
      for (const option of itemsOf(variable)) addK3sOption(contents, option);
    else if (/^(?:k3s|rke2)_kubelet_config$/.test(name)) addKubeletConfig(contents, variable);
    else if (/^k3s_server_(?:pod_)?manifests_urls$/.test(name)) addReferences(contents, variable, "manifests");
    else if (/^extra_(?:server|agent)_args$/.test(name) || (name === "extra_args" && typeof variable.raw === "string"))
      addScript(contents, variable);
  }
}

function addK3sOption(contents: Contents, option: Field): void {
  if (isMap(option.raw)) addK3sConfig(contents, option);
  else addFile(contents, "", option);
}

function addKubeletConfig(contents: Contents, config: Field): void {
  if (typeof config.raw === "string") addFile(contents, "", config);
  else if (config.entries().length > 0) addConfiguration(contents, Kind.KubeletConfiguration, config);
}
