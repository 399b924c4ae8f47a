import { atLine, isMap, textOf, type DocumentOptions, type Field } from "../../../lib/util/field";
import { Kind } from "../../../lib/kubernetes/kinds";
import { impliedManifest, manifestAt, staticPodFolderOf } from "../../../lib/kubernetes/manifest";
import { withUnknownVariables } from "../../../lib/kubernetes/variables";
import { readDocuments, type YamlDocument, type YamlError } from "../../../lib/util/yaml/documents";
import { readWithPlaceholders } from "../../../lib/util/yaml/placeholders";
import type { Contents } from "../../engine/contents";
import { decodeContent } from "./content-encoding";
import { kindlessManifestAt, mentionsKindless } from "./kindless";
import { addKubeadmPatch, targetOfPatchFile } from "./kubeadm-patches";
import { addReferences } from "./node-settings";
import { isWithinLimit } from "./reading-limit";
import { afterExpansion, filesWrittenBy } from "./written-files";

const STATES_KIND = /^[ \t{]*"?kind"?\s*:|"kind"\s*:/m;
const KUBELET_CONFIG_PATH = /kubelet\S*(?:config\.(?:ya?ml|json)|\.conf\.d\/|\.ya?ml)|kubeletconfiguration/i;

/** Looks only at the first line that is not a comment, because a script may contain YAML and YAML a script. */
export function looksLikeYaml(text: string): boolean {
  return (
    !text.startsWith("#!") &&
    /^\s*(?:---|(?:- )?\{|\[\s*(?:\{|$)|(?:- )?"?[\w.-]{1,1024}\+?"?:(?:\s|$))/.test(firstLineOf(text))
  );
}

/** The first line that is neither empty nor a comment. */
export function firstLineOf(text: string): string {
  return /^[ \t]*[^#\s].*/m.exec(text)?.[0] ?? "";
}

/** A file that is written on a host. `destination` is its path, or the shell line that names it. */
export function addFile(contents: Contents, destination: string, content: Field): void {
  if (isWithinLimit(contents, content, 0) && !addDocuments(contents, destination, content))
    addScript(contents, content);
}

/** Returns false if the text is not YAML or JSON that holds configuration or objects. */
function addDocuments(contents: Contents, destination: string, content: Field, options: TextOptions = {}): boolean {
  const text = content.raw;
  if (typeof text !== "string" || !looksLikeYaml(text)) return false;
  const isKubeletConfig = KUBELET_CONFIG_PATH.test(destination);
  // Any other file may be a template or no YAML at all, which is not a fault.
  const patched = targetOfPatchFile(destination);
  const mustParse = isKubeletConfig || patched !== undefined || STATES_KIND.test(text);
  // Drop-ins, patches and appended lines all add to another file.
  const partial = options.partial === true || /\.d\/|patch|>>|tee\s+(?:-a|--append)/.test(destination);

  const before = contents.manifests.length;
  for (const root of valuesIn(contents, content, { ...options, partial, mustParse })) {
    const manifest = manifestAt(root, staticPodFolderOf(destination)) ?? kindlessManifestAt(root, destination);
    if (manifest) contents.manifests.push(manifest);
    else if (patched) addKubeadmPatch(contents, patched, root);
    else if (isKubeletConfig && isMap(root.raw))
      contents.manifests.push(impliedManifest(root.asPartial(), Kind.KubeletConfiguration));
    else if (isMap(root.raw) && (root.get("kind").isUnknown || root.get("apiVersion").isUnknown))
      contents.unreadable.push({ field: root, reason: "The kind or the apiVersion of this object is a variable." });
  }
  return mustParse || contents.manifests.length > before;
}

/** Signs that a script makes configuration or objects, or edits the kubelet's file. */
const MAKES_DOCUMENTS = [
  /\bkind"?:\s*"?(?:Kubelet|KubeProxy|Cluster|Init|Join)Configuration\b/,
  /\bapiVersion: *[\w./-]+\n[ \t]*kind: *[A-Z]/,
  /\b[jy]q\s[^=\n]{1,200}=.{0,500}kubelet[/-]config\.(?:json|yaml)/,
];

/** A script, and the files that it writes with a here-document or with echo. */
export function addScript(contents: Contents, script: Field): void {
  if (script.isUnknown) contents.unreadable.push({ field: script, reason: "It is not known yet." });
  if (typeof script.raw !== "string" || !isWithinLimit(contents, script, script.raw.length)) return;
  const text = script.raw.replaceAll("\r\n", "\n");
  contents.scripts.push(script);
  const manifestsBefore = contents.manifests.length + contents.unreadable.length;

  for (const { destination, text: written, linesBefore, isExpanded, isContinued } of filesWrittenBy(text)) {
    const content = script.embed(written, { position: atLine(linesBefore, true) });
    // The flags in a written script are found in the outer one. It is read itself only for the files that it writes.
    if (
      !addDocuments(contents, destination, content, { isExpanded, partial: isContinued }) &&
      STATES_KIND.test(written)
    )
      addScript(contents, content);
  }

  const foundNothing = contents.manifests.length + contents.unreadable.length === manifestsBefore;
  if (foundNothing && (MAKES_DOCUMENTS.some((sign) => sign.test(text)) || mentionsKindless(text))) {
    contents.unreadable.push({
      field: script,
      reason: "The script builds Kubernetes objects or configuration in a way that cannot be followed.",
    });
  }
}

/** The scripts in these lists of a bootstrap object. */
export function addCommands(contents: Contents, spec: Field, ...keys: string[]): void {
  for (const key of keys) for (const command of spec.get(key).items()) addScript(contents, command);
}

/** Certificates, keys and a cloud provider's file often come from a Secret, and no rule would read them. */
const CREDENTIAL_PATH = /\.(?:crt|key|pem|pub)$|\/(?:azure\.json|(?:cloud|vsphere)\.conf)$/;

/** A list of files as cloud-init's `write_files` has it, which Cluster API and others have copied. */
export function addFiles(contents: Contents, files: readonly Field[]): void {
  for (const file of files) {
    const path = textOf(file.get("path").raw);
    if (CREDENTIAL_PATH.test(path)) continue;
    const isAppended = file.get("append").raw === true || file.get("op").raw === "append";
    const encoding = file.get("isBase64").raw === true ? "base64" : file.get("encoding").text();
    addFile(contents, `${isAppended ? ">> " : ""}${path}`, decodeContent(contents, file.get("content"), encoding));
    addReferences(contents, file.get("contentFrom"), "a file in a Secret or a ConfigMap");
    addReferences(contents, file.get("source", "uri"), "a file on a server");
  }
}

/** The maps in a text field that holds YAML or JSON. */
export function documentsIn(contents: Contents, text: Field, options: DocumentOptions = {}): Field[] {
  return valuesIn(contents, text, options).filter(({ raw }) => isMap(raw));
}

interface TextOptions extends DocumentOptions {
  /** A syntax error is recorded as unreadable. This is the default. */
  readonly mustParse?: boolean;
  /** A shell replaces the variables and commands in the text. */
  readonly isExpanded?: boolean;
}

/** The value of each document in a text field that holds YAML or JSON. */
export function valuesIn(
  contents: Contents,
  text: Field,
  { partial, mustParse = true, isExpanded }: TextOptions = {},
): Field[] {
  if (text.isUnknown) contents.unreadable.push({ field: text, reason: "It is not known yet." });
  if (typeof text.raw !== "string" || !isWithinLimit(contents, text, text.raw.length)) return [];
  const documents = [...readDocuments(text.raw.replaceAll("\r\n", "\n"))].flatMap<YamlDocument | YamlError>(
    (document) => ("fault" in document && readWithPlaceholders(document)) || document,
  );
  return documents.flatMap((document) => {
    if (!("fault" in document)) {
      const value = withUnknownVariables(document.value, { hasBraces: true });
      return text.embed(isExpanded ? afterExpansion(value) : value, { partial, position: document.position });
    }
    const reason = `Its line ${document.faultLine} is not valid YAML: ${document.fault}.`;
    if (mustParse) contents.unreadable.push({ field: text, reason });
    return [];
  });
}
