import { atLine, isMap, type DocumentOptions, type Field } from "../../../lib/util/field";
import { Kind } from "../../../lib/kubernetes/kinds";
import { impliedManifest, manifestAt, staticPodFolderOf } from "../../../lib/kubernetes/manifest";
import { withUnknownVariables } from "../../../lib/kubernetes/variables";
import { readDocuments, type YamlDocument, type YamlError } from "../../../lib/util/yaml/documents";
import { readWithPlaceholders } from "../../../lib/util/yaml/placeholders";
import type { Contents } from "../../engine/contents";
import { lineBreakCounter } from "../../../lib/util/line-counter";

const STATES_KIND = /^[\s{]*"?kind"?\s*:|"kind"\s*:/m;
const KUBELET_CONFIG_PATH = /kubelet\S*(?:config\.(?:ya?ml|json)|\.conf\.d\/|\.ya?ml)|kubeletconfiguration/i;

/** Looks only at the first line that is not a comment, because a script may contain YAML and YAML a script. */
export function looksLikeYaml(text: string): boolean {
  const first = /^[ \t]*[^#\s].*/m.exec(text)?.[0] ?? "";
  return !text.startsWith("#!") && /^\s*(?:---|\{|"?[\w.-]+"?:(?:\s|$))/.test(first);
}

/** A file that is written on a host. `destination` is its path, or the shell line that names it. */
export function addFile(contents: Contents, destination: string, content: Field): void {
  const text = content.raw;
  if (typeof text !== "string" || !looksLikeYaml(text)) return addScript(contents, content);
  const isKubeletConfig = KUBELET_CONFIG_PATH.test(destination);
  if (!isKubeletConfig && !STATES_KIND.test(text)) return addScript(contents, content);

  // The kubelet's drop-ins, kubeadm's patches and appended lines all add to another file.
  const partial = /\.d\/|\/patches\/|>>|tee\s+(?:-a|--append)/.test(destination);
  for (const root of documentsIn(contents, content, { partial })) {
    const manifest = manifestAt(root, staticPodFolderOf(destination));
    if (manifest) contents.manifests.push(manifest);
    else if (isKubeletConfig) contents.manifests.push(impliedManifest(root.asPartial(), Kind.KubeletConfiguration));
  }
}

const HEREDOC = /^(.*?<<(-?)[ \t]*\\?(["']?)([A-Za-z_]\w*)\3.*)\n((?:.*\n)*?)[ \t]*\4[ \t]*$/gm;
const ECHO =
  /\b(?:echo|printf)(?:[ \t]+-\w+)*(?:[ \t]+(?:'%s(?:\\n)?'|"%s(?:\\n)?"))?[ \t]+(?:'([^']*)'|"((?:\\.|[^"\\])*)")([ \t]*[>|].*)/dg;
const NAMES_CONFIGURATION = /\bkind"?:\s*"?(?:Kubelet|KubeProxy|Cluster|Init|Join)Configuration\b/;

/** A script, and the files that it writes with a here-document or with echo. */
export function addScript(contents: Contents, script: Field): void {
  if (script.isUnknown) contents.unreadable.push({ field: script, reason: "It is not known yet." });
  if (typeof script.raw !== "string") return;
  const text = script.raw.replaceAll("\r\n", "\n");
  contents.scripts.push(script);
  const manifestsBefore = contents.manifests.length + contents.unreadable.length;

  const lineBreaksBefore = lineBreakCounter(text);
  const addWritten = (destination: string, written: string, offset: number) => {
    if (!STATES_KIND.test(written) && !KUBELET_CONFIG_PATH.test(destination)) return;
    const line = lineBreaksBefore(offset);
    addFile(contents, destination, script.embed(written, { position: atLine(line, true) }));
  };
  if (text.includes("<<")) {
    for (const { 1: opener = "", 2: stripsTabs, 5: body = "", index } of text.matchAll(HEREDOC)) {
      addWritten(opener, stripsTabs ? body.replace(/^\t+/gm, "") : body, index + opener.length + 1);
    }
  }
  for (const { 1: single, 2: double, 3: redirection = "", index } of text.matchAll(ECHO)) {
    addWritten(redirection, (single ?? double ?? "").replaceAll("\\n", "\n").replaceAll('\\"', '"'), index);
  }

  const foundNothing = contents.manifests.length + contents.unreadable.length === manifestsBefore;
  if (foundNothing && NAMES_CONFIGURATION.test(text)) {
    contents.unreadable.push({
      field: script,
      reason: "The script builds Kubernetes configuration in a way that cannot be followed.",
    });
  }
}

/** The maps in a text field that holds YAML or JSON. */
export function documentsIn(contents: Contents, text: Field, options: DocumentOptions = {}): Field[] {
  if (text.isUnknown) contents.unreadable.push({ field: text, reason: "It is not known yet." });
  if (typeof text.raw !== "string") return [];
  return [...readDocuments(text.raw.replaceAll("\r\n", "\n"))]
    .flatMap<YamlDocument | YamlError>(
      (document) => ("fault" in document && readWithPlaceholders(document)) || document,
    )
    .flatMap((document) => {
      if ("fault" in document) {
        contents.unreadable.push({
          field: text,
          reason: `Its line ${document.faultLine} is not valid YAML: ${document.fault}.`,
        });
        return [];
      }
      if (!isMap(document.value)) return [];
      const value = withUnknownVariables(document.value, { hasBraces: true });
      return [text.embed(value, { ...options, position: document.position })];
    });
}
