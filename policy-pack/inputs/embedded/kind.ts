import { Kind } from "../../../lib/kubernetes/kinds";
import { impliedManifest, manifestAt } from "../../../lib/kubernetes/manifest";
import type { Field } from "../../../lib/util/field";
import type { Contents } from "../../engine/contents";
import { documentsIn } from "./host-files";

const KIND_PATCH_TARGETS = [
  Kind.ClusterConfiguration,
  Kind.InitConfiguration,
  Kind.JoinConfiguration,
  Kind.KubeletConfiguration,
  Kind.KubeProxyConfiguration,
];

/** kind merges these into the configuration that it writes. They seldom state an apiVersion. */
export function addKindPatches(contents: Contents, root: Field): void {
  const patches = [root, ...root.get("nodes").items()].flatMap((scope) => scope.get("kubeadmConfigPatches").items());
  for (const patch of patches.flatMap((text) => documentsIn(contents, text, { partial: true }))) {
    const target = KIND_PATCH_TARGETS.find(({ kind }) => kind === patch.get("kind").raw);
    if (target) contents.manifests.push(manifestAt(patch) ?? impliedManifest(patch, target));
  }
}
