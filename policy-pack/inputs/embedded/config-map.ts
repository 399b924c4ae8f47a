import { Kind } from "../../../lib/kubernetes/kinds";
import { impliedManifest, manifestAt, type GroupKind } from "../../../lib/kubernetes/manifest";
import { textOf, type Field } from "../../../lib/util/field";
import type { Contents } from "../../engine/contents";
import { addScript, documentsIn, looksLikeYaml, valuesIn } from "./host-files";
import { kindlessManifestAt, mentionsKindless } from "./kindless";

export const CONFIGURATION_GROUP = /^(?:(?:kubelet|kubeproxy|kubescheduler|apiserver)\.config|kubeadm)\.k8s\.io$/;
const MENTIONS_CONFIGURATION = /\.config\.k8s\.io\/|kubeadm\.k8s\.io\/|KUBELET_\w*ARGS=|--kube[a-z-]+-arg/;
const LOOKS_LIKE_SCRIPT = /^#!|<<|KUBELET_\w*ARGS=/;

/** For a ConfigMap entry that is unknown, the kind that its name or key suggests. */
const NAMED_AFTER: readonly (readonly [RegExp, GroupKind])[] = [
  [/kube-?proxy(?!.*kubeconfig)/i, Kind.KubeProxyConfiguration],
  [/kubelet/i, Kind.KubeletConfiguration],
  [/kubeadm|ClusterConfiguration/i, Kind.ClusterConfiguration],
];

/** Adds the component configuration and the scripts in a ConfigMap. */
export function addConfigMap(contents: Contents, root: Field): void {
  const data = root.get("data");
  for (const entry of data.isUnknown ? [data] : data.entries()) {
    if (entry.isUnknown) {
      const label = `${textOf(root.get("metadata", "name").raw)} ${entry.key}`;
      const kind = NAMED_AFTER.find(([pattern]) => pattern.test(label))?.[1];
      if (kind) contents.manifests.push(impliedManifest(entry, kind));
    } else if (typeof entry.raw === "string") {
      if (MENTIONS_CONFIGURATION.test(entry.raw)) addConfigMapEntry(contents, entry, entry.raw);
      if (mentionsKindless(entry.raw)) addKindless(contents, entry);
    }
  }
}

function addKindless(contents: Contents, entry: Field): void {
  for (const root of valuesIn(contents, entry, { mustParse: false })) {
    const manifest = kindlessManifestAt(root);
    if (manifest) contents.manifests.push(manifest);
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
