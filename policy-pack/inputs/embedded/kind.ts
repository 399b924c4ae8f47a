import { Kind } from "../../../lib/kubernetes/kinds";
import { impliedManifest, manifestAt } from "../../../lib/kubernetes/manifest";
import type { Field } from "../../../lib/util/field";
import type { Contents } from "../../engine/contents";
import { documentsIn, valuesIn } from "./host-files";
import { documentSetBy } from "./json-patch";
import { addFlags, flagsOfSwitches } from "./node-settings";

const KIND_PATCH_TARGETS = [
  Kind.ClusterConfiguration,
  Kind.InitConfiguration,
  Kind.JoinConfiguration,
  Kind.KubeletConfiguration,
  Kind.KubeProxyConfiguration,
];

/** The rules read kind's `featureGates`, `kubeProxyMode` and images themselves. */
export function addKindCluster(contents: Contents, root: Field): void {
  addFlags(contents, "kube-apiserver", flagsOfSwitches("runtime-config", root.get("runtimeConfig")));
  for (const scope of [root, ...root.get("nodes").items()]) {
    addMergePatches(contents, scope.get("kubeadmConfigPatches").items());
    for (const patch of scope.get("kubeadmConfigPatchesJSON6902").items()) addJsonPatch(contents, patch);
  }
}

function addJsonPatch(contents: Contents, patch: Field): void {
  const target = KIND_PATCH_TARGETS.find(({ kind }) => kind === patch.get("kind").raw);
  for (const operation of valuesIn(contents, patch.get("patch")).flatMap((list) => list.items())) {
    const document = documentSetBy(operation);
    if (target && document) contents.manifests.push(impliedManifest(document, target));
  }
}

/** kind merges these into the configuration that it writes. They seldom state an apiVersion. */
function addMergePatches(contents: Contents, patches: readonly Field[]): void {
  for (const patch of patches.flatMap((text) => documentsIn(contents, text, { partial: true }))) {
    const target = KIND_PATCH_TARGETS.find(({ kind }) => kind === patch.get("kind").raw);
    if (target) contents.manifests.push(manifestAt(patch) ?? impliedManifest(patch, target));
  }
}
