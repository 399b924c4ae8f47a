import { Kind } from "../../../lib/kubernetes/kinds";
import type { Manifest } from "../../../lib/kubernetes/manifest";
import { Multimap } from "../../../lib/util/multimap";
import { Contents } from "../../engine/contents";
import { isCustomResource } from "../../engine/custom-resources";
import { addWrapped } from "./wrapped";
import type { Adapter } from "./adapter";
import { addConfigMap, addSecret, CONFIGURATION_GROUP } from "./config-map";
import { NODE_ADAPTERS } from "./node-adapters";

const ADAPTERS: readonly Adapter[] = [
  { ...Kind.ConfigMap, read: (contents, { root }) => addConfigMap(contents, root) },
  { group: "", kind: "Secret", read: (contents, { root }) => addSecret(contents, root) },
  ...NODE_ADAPTERS,
];

const adaptersByKind = new Multimap<Adapter>();
for (const adapter of ADAPTERS) adaptersByKind.add(adapter.kind, adapter);

/** Returns the manifest together with the component configuration, static pods and scripts that it embeds. */
export function contentsOf(manifest: Manifest): Contents {
  const contents = new Contents();
  contents.manifests.push(manifest);
  addEmbedded(contents);
  if (contents.manifests.length > 1) setWrittenObjectsApart(contents);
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

/**
 * Nothing shows whether a script is run, or where the objects that it writes are applied. So they are judged, and they
 * never excuse another object, as a Namespace's label or an autoscaler would.
 */
export function setWrittenObjectsApart(contents: Contents): void {
  const written = new Contents();
  for (const manifest of contents.manifests.splice(0))
    (isWrittenObject(manifest) ? written : contents).manifests.push(manifest);
  if (written.manifests.length === 0) return;
  contents.addWrapped({ contents: written, destination: undefined, isLocal: true, leavesPods: false, isWritten: true });
}

function isWrittenObject(manifest: Manifest): boolean {
  const { root, apiVersion, group, inStaticPodFolder } = manifest;
  if (!root.host || apiVersion === "" || inStaticPodFolder) return false;
  return !isCustomResource(manifest) && !CONFIGURATION_GROUP.test(group);
}
