import { Kind } from "../../../lib/kubernetes/kinds";
import { impliedManifest, type Manifest } from "../../../lib/kubernetes/manifest";
import { isMap } from "../../../lib/util/field";
import type { Contents } from "../../engine/contents";
import { decodeContent } from "./content-encoding";
import { addFile, addScript } from "./host-files";

const KUBEADM_SPEC_PATHS = new Map<string, readonly string[]>([
  ["KubeadmConfig", []],
  ["KubeadmConfigTemplate", ["template", "spec"]],
  ["KubeadmControlPlane", ["kubeadmConfigSpec"]],
  ["KubeadmControlPlaneTemplate", ["template", "spec", "kubeadmConfigSpec"]],
]);

const KUBEADM_SPEC_SECTIONS = [
  ["clusterConfiguration", Kind.ClusterConfiguration],
  ["initConfiguration", Kind.InitConfiguration],
  ["joinConfiguration", Kind.JoinConfiguration],
] as const;

/** Adds the kubeadm configuration, files and commands in a Cluster API bootstrap object. */
export function addClusterApi(contents: Contents, { root, kind }: Manifest): void {
  const path = KUBEADM_SPEC_PATHS.get(kind);
  if (!path) return;
  const spec = root.get("spec", ...path);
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
