// The tools that generate Talos's machine configuration from a file of their own.
import type { Field } from "../../../lib/util/field";
import type { Contents } from "../../engine/contents";
import { adapterOf } from "./adapter";
import { addFiles } from "./host-files";
import { Kindless } from "./kindless";
import { addReferences, addVersion, itemsOf } from "./node-settings";
import { addKernelArgs, addMachineConfigText, addTalosDocument } from "./talos";
import { addWrappedText } from "./wrapped/wrapped-objects";

export const TALOS_TOOL_ADAPTERS = [adapterOf(Kindless.talhelper, addTalhelper), adapterOf(Kindless.omni, addOmni)];

/** talhelper reads a text that starts with @ as the name of a file. */
const isFileName = ({ raw }: Field) => typeof raw === "string" && raw.startsWith("@");

function addInlineManifest(contents: Contents, text: Field): void {
  if (isFileName(text)) addReferences(contents, text, "a local file");
  else addWrappedText(contents, text);
}

function addTalhelper(contents: Contents, root: Field): void {
  addVersion(contents, "controlPlane", root.get("kubernetesVersion"));
  addReferences(contents, root.get("cniConfig", "urls"), "manifests");
  for (const manifest of root.get("inlineManifests").items()) addInlineManifest(contents, manifest.get("contents"));
  for (const scope of [root, root.get("controlPlane"), root.get("worker"), ...root.get("nodes").items()]) {
    for (const patch of scope.get("patches").items()) {
      if (isFileName(patch)) addReferences(contents, patch, "a local file");
      else addMachineConfigText(contents, patch);
    }
    const files = scope.get("machineFiles").items();
    addFiles(contents, files);
    for (const content of files.map((file) => file.get("content")).filter(isFileName))
      addReferences(contents, content, "a local file");
    addReferences(contents, scope.get("extraManifests"), "a local file");
    addKernelArgs(contents, scope.get("schematic", "customization", "extraKernelArgs"));
  }
}

function addOmni(contents: Contents, root: Field): void {
  addVersion(contents, "controlPlane", root.get("kubernetes", "version"));
  addReferences(contents, root.get("kubernetes", "manifests"), "manifests");
  addKernelArgs(contents, root.get("kernelArgs"));
  for (const patch of root.get("patches").items()) {
    addReferences(contents, patch.get("file"), "a local file");
    for (const inline of itemsOf(patch.get("inline"))) {
      if (typeof inline.raw === "string") addMachineConfigText(contents, inline);
      else addTalosDocument(contents, inline);
    }
  }
}
