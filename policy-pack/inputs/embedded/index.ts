import { Kind } from "../../../lib/kubernetes/kinds";
import { isKind, type Manifest } from "../../../lib/kubernetes/manifest";
import { Contents } from "../../engine/contents";
import { addClusterApi } from "./cluster-api";
import { addConfigMap } from "./config-map";
import { addEksNodeConfig } from "./eks";
import { addKindPatches } from "./kind";

/** Returns the manifest together with the component configuration, static pods and scripts that it embeds. */
export function contentsOf(manifest: Manifest): Contents {
  const contents = new Contents();
  contents.manifests.push(manifest);
  addEmbedded(contents);
  return contents;
}

/** Adds what each manifest embeds. The loop also visits the manifests that it adds. */
export function addEmbedded(contents: Contents): void {
  for (const manifest of contents.manifests) {
    if (isKind(manifest, Kind.ConfigMap)) addConfigMap(contents, manifest.root);
    else if (isKind(manifest, Kind.KindCluster)) addKindPatches(contents, manifest.root);
    else if (manifest.group.endsWith("cluster.x-k8s.io")) addClusterApi(contents, manifest);
    else if (isKind(manifest, Kind.EksNodeConfig)) addEksNodeConfig(contents, manifest.root);
  }
}
