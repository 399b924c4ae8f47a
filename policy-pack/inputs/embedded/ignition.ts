import { unescape } from "node:querystring";
import { atLine, type Field } from "../../../lib/util/field";
import type { Contents } from "../../engine/contents";
import { decodeContent } from "./content-encoding";
import { addFile, addScript } from "./host-files";
import { addKernelArguments, addReferences } from "./node-settings";

/** Adds the files, units and kernel arguments in Ignition's configuration, or in Butane's, from which it is made. */
export function addIgnition(contents: Contents, root: Field): void {
  for (const file of root.get("storage", "files").items()) {
    const path = file.get("path").text() ?? "";
    addResource(contents, path, file.get("contents"));
    for (const appended of file.get("append").items()) addResource(contents, `>> ${path}`, appended);
  }
  for (const unit of root.get("systemd", "units").items()) {
    for (const part of [unit, ...unit.get("dropins").items()]) {
      addScript(contents, part.get("contents"));
      addReferences(contents, part.get("contents_local"), "a local file");
    }
  }
  const config = root.get("ignition", "config");
  for (const other of [...config.get("merge").items(), ...config.get("append").items(), config.get("replace")])
    addResource(contents, "", other);
  addReferences(contents, root.get("storage", "trees"), "a local folder");

  const lists = [
    root.get("kernelArguments", "shouldExist"),
    root.get("kernel_arguments", "should_exist"),
    root.get("openshift", "kernel_arguments"),
  ];
  for (const argument of lists.flatMap((list) => list.items())) addKernelArguments(contents, argument);
}

function addResource(contents: Contents, path: string, resource: Field): void {
  addFile(contents, path, resource.get("inline"));
  addReferences(contents, resource.get("local"), "a local file");
  addReferences(contents, resource.get("remote", "url"), "a file on a server");

  const source = resource.get("source");
  const url = source.text()?.trim();
  if (!url) return;
  const [header] = /^data:[^,]*,/.exec(url) ?? [];
  if (header === undefined) return addReferences(contents, source, "a file on a server");
  // The decoded lines are not the file's lines.
  const data = source.embed(unescape(url.slice(header.length)), { position: atLine(1) });
  if (header.endsWith(";base64,")) addFile(contents, path, decodeContent(contents, data, "base64"));
  else if (!resource.get("compression").text()) addFile(contents, path, data);
  else contents.unreadable.push({ field: source, reason: "It is compressed, and not encoded in base64." });
}
