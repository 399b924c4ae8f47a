// kubeadm's patches need no type, since their file's name says what they change.
import { COMPONENTS, flagsOfArguments } from "../../../lib/kubernetes/command-lines";
import { Kind } from "../../../lib/kubernetes/kinds";
import type { Field } from "../../../lib/util/field";
import type { Contents } from "../../engine/contents";
import { documentsSetBy } from "./json-patch";
import { addConfiguration, addFlags } from "./node-settings";

const PATCH_FILE =
  /patches\/(kubeletconfiguration|kube-(?:apiserver|controller-manager|scheduler))[^/\s]*\.(?:json|yaml)\b/;

export function targetOfPatchFile(path: string): string | undefined {
  return PATCH_FILE.exec(path)?.[1];
}

export function addKubeadmPatch(contents: Contents, target: string | undefined, patch: Field): void {
  const component = COMPONENTS.find((name) => name === target);
  for (const document of documentsSetBy(patch)) {
    if (target === "kubeletconfiguration") addConfiguration(contents, Kind.KubeletConfiguration, document);
    if (!component) continue;
    for (const container of document.get("spec", "containers").items()) {
      const words = ["command", "args"].flatMap((key) => container.get(key).items());
      addFlags(contents, component, flagsOfArguments(words));
    }
  }
}
