import { Kind } from "../../../lib/kubernetes/kinds";
import { impliedManifest } from "../../../lib/kubernetes/manifest";
import type { Field } from "../../../lib/util/field";
import type { Contents } from "../../engine/contents";

/** Adds the kubelet settings of an EKS NodeConfig, which nodeadm merges over its own. */
export function addEksNodeConfig(contents: Contents, root: Field): void {
  const config = root.get("spec", "kubelet", "config");
  if (config.raw != null) contents.manifests.push(impliedManifest(config.asPartial(), Kind.KubeletConfiguration));
}
