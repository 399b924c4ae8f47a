import { isMap, textOf, type Field } from "../field";
import { Kind } from "../kinds";
import { impliedManifest, isKind, manifestAt, type GroupKind, type Manifest } from "../manifest";
import { Contents } from "./contents";
import { addFile, addScript, decodeContent, documentsIn, looksLikeYaml } from "./host-files";

/** A manifest, with the component configuration, static pods and scripts that it carries. */
export function contentsOf(manifest: Manifest): Contents {
  const contents = new Contents();
  contents.manifests.push(manifest);
  addEmbedded(contents);
  return contents;
}

/** Opens each manifest in turn, those that an earlier one gave up included. */
export function addEmbedded(contents: Contents): void {
  for (const manifest of contents.manifests) {
    if (isKind(manifest, Kind.ConfigMap)) addConfigMap(contents, manifest.root);
    else if (isKind(manifest, Kind.KindCluster)) addKindPatches(contents, manifest.root);
    else if (manifest.group.endsWith("cluster.x-k8s.io")) addClusterApi(contents, manifest);
    else if (isKind(manifest, Kind.EksNodeConfig)) {
      const config = manifest.root.get("spec", "kubelet", "config");
      if (config.raw != null) contents.manifests.push(impliedManifest(config.asPartial(), Kind.KubeletConfiguration));
    }
  }
}

const CONFIGURATION_GROUP = /^(?:(?:kubelet|kubeproxy|kubescheduler|apiserver)\.config|kubeadm)\.k8s\.io$/;
const MENTIONS_CONFIGURATION = /\.config\.k8s\.io\/|kubeadm\.k8s\.io\/|KUBELET_\w*ARGS=/;
const LOOKS_LIKE_SCRIPT = /^#!|<<|KUBELET_\w*ARGS=/;

/** What a ConfigMap's name or key suggests that it holds, for when its text is not known yet. */
const NAMED_AFTER: readonly (readonly [RegExp, GroupKind])[] = [
  [/kube-?proxy(?!.*kubeconfig)/i, Kind.KubeProxyConfiguration],
  [/kubelet/i, Kind.KubeletConfiguration],
  [/kubeadm|ClusterConfiguration/i, Kind.ClusterConfiguration],
];

function addConfigMap(contents: Contents, root: Field): void {
  const data = root.get("data");
  for (const entry of data.isUnknown ? [data] : data.entries()) {
    if (entry.isUnknown) {
      const label = `${textOf(root.get("metadata", "name").raw)} ${entry.key}`;
      const kind = NAMED_AFTER.find(([pattern]) => pattern.test(label))?.[1];
      if (kind) contents.manifests.push(impliedManifest(entry, kind));
    } else if (typeof entry.raw === "string" && MENTIONS_CONFIGURATION.test(entry.raw)) {
      addConfigMapEntry(contents, entry, entry.raw);
    }
  }
}

function addConfigMapEntry(contents: Contents, entry: Field, text: string): void {
  if (!looksLikeYaml(text)) return LOOKS_LIKE_SCRIPT.test(text) ? addScript(contents, entry) : undefined;
  if (!/^apiVersion:|"apiVersion"/m.test(text)) return;
  for (const root of documentsIn(contents, entry)) {
    const manifest = manifestAt(root);
    if (manifest && CONFIGURATION_GROUP.test(manifest.group)) contents.manifests.push(manifest);
  }
}

const KIND_PATCH_TARGETS = [
  Kind.ClusterConfiguration,
  Kind.InitConfiguration,
  Kind.JoinConfiguration,
  Kind.KubeletConfiguration,
  Kind.KubeProxyConfiguration,
];

/** kind merges these into the configuration that it writes. They seldom state an apiVersion. */
function addKindPatches(contents: Contents, root: Field): void {
  const patches = [root, ...root.get("nodes").items()].flatMap((scope) => scope.get("kubeadmConfigPatches").items());
  for (const patch of patches.flatMap((text) => documentsIn(contents, text, { partial: true }))) {
    const target = KIND_PATCH_TARGETS.find(({ kind }) => kind === patch.get("kind").raw);
    if (target) contents.manifests.push(manifestAt(patch) ?? impliedManifest(patch, target));
  }
}

const KUBEADM_SPEC_PATHS = new Map<string, readonly string[]>([
  ["KubeadmConfig", []],
  ["KubeadmConfigTemplate", ["template", "spec"]],
  ["KubeadmControlPlane", ["kubeadmConfigSpec"]],
  ["KubeadmControlPlaneTemplate", ["template", "spec", "kubeadmConfigSpec"]],
]);

const KUBEADM_SPEC_SECTIONS = [
  ["clusterConfiguration", Kind.ClusterConfiguration],
  ["initConfiguration", Kind.InitConfiguration],
  ["joinConfiguration", Kind.JoinConfiguration],
] as const;

function addClusterApi(contents: Contents, { root, kind }: Manifest): void {
  const path = KUBEADM_SPEC_PATHS.get(kind);
  if (!path) return;
  const spec = root.get("spec", ...path);
  for (const [key, sectionKind] of KUBEADM_SPEC_SECTIONS) {
    const section = spec.get(key);
    if (section.isUnknown || isMap(section.raw)) contents.manifests.push(impliedManifest(section, sectionKind));
  }
  for (const file of spec.get("files").items()) {
    addFile(contents, file.get("path").text() ?? "", decodeContent(file.get("content"), file.get("encoding").text()));
  }
  for (const key of ["bootCommands", "preKubeadmCommands", "postKubeadmCommands"]) {
    for (const command of spec.get(key).items()) addScript(contents, command);
  }
}
