import { Kind } from "../../../lib/kubernetes/kinds";
import { impliedManifest } from "../../../lib/kubernetes/manifest";
import { isMap, type Field } from "../../../lib/util/field";
import type { Contents } from "../../engine/contents";
import type { Adapter } from "./adapter";
import { decodeContent } from "./content-encoding";
import { addFile, addScript } from "./host-files";

const BOOTSTRAP = "bootstrap.cluster.x-k8s.io";
const CONTROL_PLANE = "controlplane.cluster.x-k8s.io";

export const CLUSTER_API_ADAPTERS: readonly Adapter[] = [
  { group: BOOTSTRAP, kind: "KubeadmConfig", path: [] },
  { group: BOOTSTRAP, kind: "KubeadmConfigTemplate", path: ["template", "spec"] },
  { group: CONTROL_PLANE, kind: "KubeadmControlPlane", path: ["kubeadmConfigSpec"] },
  { group: CONTROL_PLANE, kind: "KubeadmControlPlaneTemplate", path: ["template", "spec", "kubeadmConfigSpec"] },
].map(({ path, ...kind }) => ({
  ...kind,
  read: (contents, { root }) => addKubeadmSpec(contents, root.get("spec", ...path)),
}));

const KUBEADM_SPEC_SECTIONS = [
  ["clusterConfiguration", Kind.ClusterConfiguration],
  ["initConfiguration", Kind.InitConfiguration],
  ["joinConfiguration", Kind.JoinConfiguration],
] as const;

/** Adds the kubeadm configuration, files and commands in a Cluster API bootstrap object. */
function addKubeadmSpec(contents: Contents, spec: Field): void {
  for (const [key, sectionKind] of KUBEADM_SPEC_SECTIONS) {
    const section = spec.get(key);
    if (section.isUnknown || isMap(section.raw)) contents.manifests.push(impliedManifest(section, sectionKind));
  }
  for (const file of spec.get("files").items()) {
    addFile(
      contents,
      file.get("path").text() ?? "",
      decodeContent(contents, file.get("content"), file.get("encoding").text()),
    );
  }
  for (const key of ["bootCommands", "preKubeadmCommands", "postKubeadmCommands"]) {
    for (const command of spec.get(key).items()) addScript(contents, command);
  }
}
