import { impliedManifest, type Manifest } from "../../../lib/kubernetes/manifest";
import { isMap, textOf, valueAt, type Field } from "../../../lib/util/field";

const named = (kind: string) => ({ group: "", kind });

/** The formats that state no kind, under the names that findings and exceptions use. */
export const Kindless = {
  talos: named("TalosMachineConfig"),
  talosResource: named("TalosResource"),
  talhelper: named("TalhelperConfig"),
  omni: named("OmniTemplate"),
  k3s: named("K3sConfig"),
  rke: named("RkeCluster"),
  ansible: named("AnsibleVariables"),
  cloudConfig: named("CloudConfig"),
  ignition: named("Ignition"),
} as const;

/** Whether the format is used for much else than Kubernetes. */
export function isGeneralPurpose({ apiVersion, kind }: Manifest): boolean {
  return (
    apiVersion === "" && [Kindless.ansible, Kindless.cloudConfig, Kindless.ignition].some((one) => one.kind === kind)
  );
}

/** The manifest for a document that states no kind, if its shape is that of a format that configures nodes. */
export function kindlessManifestAt(root: Field, file = ""): Manifest | undefined {
  const { raw } = root;
  if (Array.isArray(raw)) return isTalosJsonPatch(raw) ? impliedManifest(root, Kindless.talos) : undefined;
  if (!isMap(raw) || "apiVersion" in raw) return undefined;
  const format = "kind" in raw ? isOmni(raw) && Kindless.omni : formatOf(raw, file);
  return format ? impliedManifest(root, format) : undefined;
}

const K3S_TEXT = /(?:^[ \t]*|["'])kube(?:let|-[a-z-]+)-arg\+?"?:/m;
const ANSIBLE_TEXT =
  /^[ \t]*(?:kube\w*_feature_gates|kube(?:let|_kubeadm)_\w*(?:custom_flags|extra_args)|kube_proxy_mode|rke2_kube(?:let|_\w+)_args?):(?![ \t]*(?:\[\]|\{\}|""|''))/m;
const TALOS_TEXT =
  /^(?:machine|cluster):\n(?:(?:[ \t#{].*)?\n){0,200}?[ \t]+(?:kubelet|install|apiServer|controllerManager|proxy):|^machine:\n[ \t]+type:/m;

/** Whether a text that may not be valid YAML shows the settings of k3s, RKE2, Talos or Kubespray. */
export function mentionsKindless(text: string): boolean {
  return (
    (text.includes("kube") && (K3S_TEXT.test(text) || ANSIBLE_TEXT.test(text))) ||
    ((text.includes("machine:") || text.includes("cluster:")) && TALOS_TEXT.test(text))
  );
}

type Document = Record<string, unknown>;

const hasKey = (value: unknown, pattern: RegExp) => isMap(value) && Object.keys(value).some((key) => pattern.test(key));
const hasOnlyKeys = (value: unknown, pattern: RegExp) =>
  isMap(value) && Object.keys(value).every((key) => pattern.test(key));

const K3S_KEY =
  /^(?:kube(?:let|-[a-z-]+)-arg|write-kubeconfig(?:-mode)?|tls-san|cluster-init|node-taint|node-label|disable-kube-proxy|flannel-backend|secrets-encryption|etcd-snapshot-[a-z-]+|container-runtime-endpoint)\+?$/;

function formatOf(document: Document, file: string) {
  if (isTalos(document)) return Kindless.talos;
  // As `talosctl get machineconfig -o yaml` prints it.
  if (valueAt(document, ["metadata", "type"]) === "MachineConfigs.config.talos.dev") return Kindless.talosResource;
  if (isMap(document.rancher_kubernetes_engine_config)) return Kindless.rke;
  if (hasKey(document, K3S_KEY)) return Kindless.k3s;
  if (hasKey(document, /^(?:write_files|runcmd|bootcmd)$/)) return Kindless.cloudConfig;
  if (isMap(document.ignition) || /^(?:fcos|flatcar|openshift|rhcos)$/.test(textOf(document.variant)))
    return Kindless.ignition;
  if (Array.isArray(document.nodes)) {
    if ("clusterName" in document && document.nodes.some((node) => hasKey(node, /^ipAddress$/)))
      return Kindless.talhelper;
    if (document.nodes.some((node) => isMap(node) && "address" in node && Array.isArray(node.role)))
      return Kindless.rke;
  }
  if (Object.values(isMap(document.services) ? document.services : {}).some((one) => hasKey(one, /^extra_args/)))
    return Kindless.rke;
  return isAnsible(document, file) ? Kindless.ansible : undefined;
}

const TALOS_MACHINE_KEY =
  /^(?:kubelet|install|files|pods|network|disks|sysctls|sysfs|registries|features|kernel|time|udev|logging|certSANs|node(?:Labels|Annotations|Taints)|systemDiskEncryption)$/;
const TALOS_CLUSTER_KEY =
  /^(?:apiServer|controllerManager|scheduler|proxy|etcd|coreDNS|network|discovery|externalCloudProvider|(?:inline|extra)Manifests|allowSchedulingOn\w+)$/;

/** A patch has no `version`, and may hold a single setting. */
function isTalos(document: Document): boolean {
  if (document.version === "v1alpha1" && isMap(document.machine)) return true;
  return (
    (hasKey(document.machine, TALOS_MACHINE_KEY) || hasKey(document.cluster, TALOS_CLUSTER_KEY)) &&
    hasOnlyKeys(document, /^(?:version|debug|persist|machine|cluster|sops)$/)
  );
}

/** The documents of a cluster template for Omni, which manages Talos, have a kind and no apiVersion. */
function isOmni(document: Document): boolean {
  return (
    /^(?:Cluster|ControlPlane|Workers|Machine)$/.test(textOf(document.kind)) &&
    hasKey(document, /^(?:talos|patches|kernelArgs|machines|machineClass)$/)
  );
}

export function isTalosJsonPatch(list: readonly unknown[]): boolean {
  return list.some((item) => isMap(item) && "op" in item && /^\/(?:machine|cluster)(?:\/|$)/.test(textOf(item.path)));
}

/** These mean the same in a file of extra variables. A name such as `kube_version` is common outside an inventory. */
const ANSIBLE_KEY =
  /^(?:kube\w*_feature_gates|kube_(?:proxy_mode|read_only_port|api_runtime_config|kubeadm_\w+|apiserver_\w+)|kubelet_\w+|k3s_(?:server|agent)|(?:k3s|rke2)_(?:server|agent|kubelet)_config|rke2_(?:kube\w+_args?|(?:server|agent)_options)|\w*rke2_config|extra_(?:server|agent)_args|(?:server|agent)_config_yaml)$/;

function isAnsible(document: Document, file: string): boolean {
  if (isRoleDefaults(file)) return false;
  return isInVariablesFolder(file) || hasKey(document, ANSIBLE_KEY) || isInventory(document);
}

/** An inventory overrides a role's defaults, such as those in a copy of Kubespray. */
export function isRoleDefaults(file: string): boolean {
  return /(?:^|[\\/])roles[\\/].+[\\/]defaults[\\/]/.test(file);
}

export function isInVariablesFolder(file: string): boolean {
  return /(?:^|[\\/])(?:group|host)_vars[\\/]/.test(file);
}

/** Whether a document is an Ansible inventory, which maps names to groups. */
export function isInventory(document: unknown): boolean {
  const groups = Object.values(isMap(document) ? document : {});
  return (
    groups.length > 0 && groups.every((group) => group === null || hasOnlyKeys(group, /^(?:hosts|children|vars)$/))
  );
}
