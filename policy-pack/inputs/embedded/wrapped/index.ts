import type { Manifest } from "../../../../lib/kubernetes/manifest";
import { textOf } from "../../../../lib/util/field";
import { Multimap } from "../../../../lib/util/multimap";
import type { Contents } from "../../../engine/contents";
import { mayDeploy } from "../../../engine/custom-resources";
import { addStoredRelease } from "./helm-release";
import { ARGO_WRAPPERS } from "./argo";
import { CROSSPLANE_WRAPPERS } from "./crossplane";
import { readFleetBundle } from "./fleet";
import { addNestedObjects } from "./nested-objects";
import { readOpenShiftTemplate } from "./openshift-template";
import { POLICY_WRAPPERS } from "./policies";
import { addStoredManifests, readClusterResourceSet } from "./stored-manifests";
import { WrappedObjects } from "./wrapped-objects";
import { fieldsAt, objectsAt, withTexts, type Wrapper } from "./wrapper";

const WRAPPERS: readonly Wrapper[] = [
  ...ARGO_WRAPPERS,
  ...CROSSPLANE_WRAPPERS,
  ...POLICY_WRAPPERS,
  { groups: ["template.openshift.io", ""], kinds: ["Template"], isLocal: true, read: readOpenShiftTemplate },
  { groups: ["addons.cluster.x-k8s.io"], kinds: ["ClusterResourceSet"], read: readClusterResourceSet },
  { groups: ["fleet.cattle.io"], kinds: ["Bundle"], read: readFleetBundle },
  {
    groups: ["work.open-cluster-management.io", "work.karmada.io", "multicluster.x-k8s.io"],
    kinds: ["ManifestWork", "Work"],
    // Each managed cluster has a namespace on the hub.
    destination: (root) => root.get("metadata", "namespace").raw,
    read: objectsAt("spec.workload.manifests.*"),
  },
  {
    groups: ["work.open-cluster-management.io"],
    kinds: ["ManifestWorkReplicaSet"],
    read: objectsAt("spec.manifestWorkTemplate.workload.manifests.*"),
  },
  {
    groups: ["addon.open-cluster-management.io"],
    kinds: ["AddOnTemplate"],
    read: objectsAt("spec.agentSpec.workload.manifests.*"),
  },
  {
    groups: ["hive.openshift.io"],
    kinds: ["SyncSet", "SelectorSyncSet"],
    read(objects, root) {
      objectsAt("spec.resources.*")(objects, root);
      for (const patch of fieldsAt(root, "spec.patches.*")) {
        objects.addObject(patch, "type");
        objects.addUnread(patch.get("patch"), "It patches an object that is not in the input.");
      }
    },
  },
  {
    groups: ["triggers.tekton.dev"],
    kinds: ["TriggerTemplate"],
    isLocal: true,
    read: objectsAt("spec.resourcetemplates.*"),
  },
  {
    groups: ["kro.run"],
    kinds: ["ResourceGraphDefinition", "ResourceGroup"],
    isLocal: true,
    read: objectsAt("spec.resources.*.template"),
  },
  {
    groups: ["capsule.clastix.io"],
    kinds: ["TenantResource", "GlobalTenantResource"],
    isLocal: true,
    read: objectsAt("spec.resources.*.rawItems.*"),
  },
  {
    groups: ["fluxcd.controlplane.io"],
    kinds: ["ResourceSet"],
    isLocal: true,
    read(objects, root) {
      // Its templates are Go's, with other delimiters.
      const spec = withTexts(root.get("spec"), (text) => text.replace(/<<([^<>\n]*)>>/g, "{{$1}}"));
      for (const step of [spec, ...fieldsAt(spec, "steps.*")]) {
        objectsAt("resources.*")(objects, step);
        objects.addText(step.get("resourcesTemplate"));
      }
    },
  },
];

const wrappersByKind = new Multimap<Wrapper>();
for (const wrapper of WRAPPERS) for (const kind of wrapper.kinds) wrappersByKind.add(kind, wrapper);

/** Adds the objects that a manifest wraps to `contents.wrapped`. */
export function addWrapped(contents: Contents, manifest: Manifest): void {
  const { root, group, kind } = manifest;
  if (group === "" && (kind === "ConfigMap" || kind === "Secret")) {
    if (!addStoredRelease(contents, manifest)) addStoredManifests(contents, root, kind === "Secret");
    return;
  }
  const wrapper = wrappersByKind.get(kind).find(({ groups }) => groups.includes(group));
  if (!wrapper) return mayDeploy(manifest, contents) ? addNestedObjects(contents, manifest) : undefined;

  const { isLocal, doesMore, read } = wrapper;
  const cluster = textOf(wrapper.destination?.(root));
  const destination = cluster ? `${group}/${cluster}` : undefined;
  const namespace = isLocal ? textOf(root.get("metadata", "namespace").raw) : undefined;
  if (!doesMore) {
    contents.markUnderstood(manifest);
    contents.markRead(root);
  }
  read(new WrappedObjects(contents, { isLocal, destination, namespace }), root);
}
