import { commandLinesOfScript, NAMES_FLAGS } from "../../../lib/kubernetes/command-lines";
import { Kind } from "../../../lib/kubernetes/kinds";
import { impliedManifest, manifestAt, type GroupKind } from "../../../lib/kubernetes/manifest";
import { isMap, textOf, valueAt, type Field } from "../../../lib/util/field";
import type { Contents } from "../../engine/contents";
import { addUserData } from "./cloud-init";
import { addScript, documentsIn, looksLikeYaml, valuesIn } from "./host-files";
import { kindlessManifestAt, mentionsKindless } from "./kindless";
import { decodedEntries } from "./stored-texts";

export const CONFIGURATION_GROUP = /^(?:(?:kubelet|kubeproxy|kubescheduler|apiserver)\.config|kubeadm)\.k8s\.io$/;
const MENTIONS_CONFIGURATION = /\.config\.k8s\.io\/|kubeadm\.k8s\.io\//;
const LOOKS_LIKE_SCRIPT = /^#!|<<|\bKUBE\w+=/;
const USER_DATA = /^\s*(?:(?:## template: .*\n)?#cloud-config|MIME-Version:|Content-Type: multipart|\{\s*"ignition")/i;
/** Virtual machines have user data too. */
const MAY_BE_FOR_NODES = /kube|k3s|rke2|base64|b64/i;

/** For a ConfigMap entry that is unknown, the kind that its name or key suggests. */
const NAMED_AFTER: readonly (readonly [RegExp, GroupKind])[] = [
  [/kube-?proxy(?!.*kubeconfig)/i, Kind.KubeProxyConfiguration],
  [/kubelet/i, Kind.KubeletConfiguration],
  [/kubeadm|ClusterConfiguration/i, Kind.ClusterConfiguration],
];

/** Adds the component configuration, the scripts and the user data in a ConfigMap. */
export function addConfigMap(contents: Contents, root: Field): void {
  const data = root.get("data");
  for (const entry of data.isUnknown ? [data] : data.entries()) {
    if (entry.isUnknown) {
      const label = `${textOf(root.get("metadata", "name").raw)} ${entry.key}`;
      const kind = NAMED_AFTER.find(([pattern]) => pattern.test(label))?.[1];
      if (kind) contents.manifests.push(impliedManifest(entry, kind));
    } else addEntry(contents, entry);
  }
  for (const [, text] of decodedEntries(contents, root, "binaryData")) addEntry(contents, text);
}

/** The same for a Secret. Its unknown entries are usually credentials, and are not reported. */
export function addSecret(contents: Contents, root: Field): void {
  const plain = valueAt(root.raw, ["stringData"]);
  if (isMap(plain)) for (const entry of root.get("stringData").entries()) addEntry(contents, entry);
  for (const [, text] of decodedEntries(contents, root, "data")) addEntry(contents, text);
}

function addEntry(contents: Contents, entry: Field): void {
  const text = entry.raw;
  if (typeof text !== "string") return;
  if (USER_DATA.test(text)) return MAY_BE_FOR_NODES.test(text) ? addUserData(contents, entry) : undefined;
  if (MENTIONS_CONFIGURATION.test(text) || NAMES_FLAGS.test(text)) addConfiguration(contents, entry, text);
  else if (text.startsWith("#!") && commandLinesOfScript(entry).length > 0) addScript(contents, entry);
  if (mentionsKindless(text)) addKindless(contents, entry);
}

function addKindless(contents: Contents, entry: Field): void {
  for (const root of valuesIn(contents, entry, { mustParse: false })) {
    const manifest = kindlessManifestAt(root);
    if (manifest) contents.manifests.push(manifest);
  }
}

function addConfiguration(contents: Contents, entry: Field, text: string): void {
  if (!looksLikeYaml(text)) return LOOKS_LIKE_SCRIPT.test(text) ? addScript(contents, entry) : undefined;
  if (!/^apiVersion:|"apiVersion"/m.test(text)) return;
  for (const root of documentsIn(contents, entry)) {
    const manifest = manifestAt(root);
    if (manifest && CONFIGURATION_GROUP.test(manifest.group)) contents.manifests.push(manifest);
  }
}
