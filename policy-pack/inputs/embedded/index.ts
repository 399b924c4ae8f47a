import { Kind } from "../../../lib/kubernetes/kinds";
import type { Manifest } from "../../../lib/kubernetes/manifest";
import { Multimap } from "../../../lib/util/multimap";
import { Contents } from "../../engine/contents";
import { addWrapped } from "./wrapped";
import type { Adapter } from "./adapter";
import { addConfigMap } from "./config-map";
import { NODE_ADAPTERS } from "./node-adapters";

const ADAPTERS: readonly Adapter[] = [
  { ...Kind.ConfigMap, read: (contents, { root }) => addConfigMap(contents, root) },
  ...NODE_ADAPTERS,
];

const adaptersByKind = new Multimap<Adapter>();
for (const adapter of ADAPTERS) adaptersByKind.add(adapter.kind, adapter);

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
    for (const { group, read } of adaptersByKind.get(manifest.kind)) {
      if (group !== manifest.group) continue;
      contents.markUnderstood(manifest);
      read(contents, manifest);
    }
    addWrapped(contents, manifest);
  }
  for (const wrapped of contents.wrapped) addEmbedded(wrapped.contents);
}
