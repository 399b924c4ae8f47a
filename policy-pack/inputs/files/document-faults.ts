// A repository holds much YAML and JSON that is not meant for a cluster. Each fault says how likely it is to matter.
import { BUILT_IN_APIS } from "../../../lib/kubernetes/releases/apis";
import { manifestAt } from "../../../lib/kubernetes/manifest";
import { holdsVariable, isFreeText, withUnknownVariables } from "../../../lib/kubernetes/variables";
import { Field, isMap, textOf, type Position } from "../../../lib/util/field";
import { nearestTo } from "../../../lib/util/suggestion";
import type { YamlError } from "../../../lib/util/yaml/documents";
import { hasTemplateLogic } from "../../../lib/util/yaml/placeholders";
import { variableAt } from "../../../lib/util/written-value";
import { isCustomResource } from "../../engine/custom-resources";
import { portablePath } from "../../engine/exceptions";
import { mentionsKindless } from "../embedded/kindless";
import { mentionsObject } from "./templates";

export interface Fault {
  readonly line: number;
  /** Ends with the fix. */
  readonly message: string;
  /** Whether the document is a manifest that should be mended, may be one or make one, or is plainly something else. */
  readonly isManifest: "yes" | "maybe" | "no";
  /** The document is sound, and only a variable hides what it is. */
  readonly isVariable?: boolean;
}

const RENDER_FIRST = "this is an unrendered template. Render it first, or give `plimsoll check` the chart's folder.";
const NOT_RENDERED = "this is an unrendered template. Render it first, and check the result.";
const OF_HELM = /\{\{[^{}]*[\s({$]\.(?:Values|Release|Chart|Capabilities)\b|\{\{\.(?:Values|Release|Chart)\b/;
const TEMPLATE = /^[^#]*(?:\{\{|\{%|<%|%\{|^\s*\$\{\w)/;
const OPENS_LINE = /^\s*\$?\{/;
const STATES_TYPE = /^(?:- |[ \t{]*")?(?:apiVersion"?\s*:\s*["']?(?:[\w.-]+\/)?v\d|kind"?\s*:\s*["']?[A-Z])/m;
const HAS_KIND = /^(?:- |[ \t{]*")?kind"?\s*:/m;

export function isHelmTemplate(text: string): boolean {
  return OF_HELM.test(text);
}

/** What a whole file shows of its purpose. */
export interface FileSigns {
  readonly isManifest: Fault["isManifest"];
  readonly isForHelm: boolean;
}

export function signsIn(fileText: string): FileSigns {
  // UTF-16 without a byte order mark has a NUL beside each letter.
  const text = fileText.replaceAll("\0", "");
  const statesType = STATES_TYPE.test(text) && (HAS_KIND.test(text) || /^metadata:/m.test(text));
  // A file that was cut off before its first word could have been anything.
  const mayMatter = mentionsObject(text) || mentionsKindless(text);
  const isManifest = statesType || !/\w/.test(text) ? "yes" : mayMatter ? "maybe" : "no";
  return { isManifest, isForHelm: isHelmTemplate(text) };
}

/** Describes a syntax error. A template for Helm could be rendered with its chart, so it counts as a broken manifest. */
export function yamlFault({ text, line, fault, faultLine }: YamlError, { isManifest, isForHelm }: FileSigns): Fault {
  if (fault.includes("limit")) return { line: faultLine, message: `${fault}. Split or flatten it.`, isManifest: "yes" };
  const lines = text.split("\n", faultLine - line + 1);
  const templateAt = lines.findIndex((content) => TEMPLATE.test(content));
  // Alerts and scripts have placeholders too, so one that is merely above the fault does not explain it.
  const explains = (content: string, index: number) =>
    TEMPLATE.test(content) &&
    (isForHelm || index === faultLine - line || OPENS_LINE.test(content) || hasTemplateLogic(content));
  if (!lines.some(explains)) return { line: faultLine, message: `not valid YAML or JSON: ${fault}.`, isManifest };
  return isForHelm
    ? { line: line + templateAt, message: RENDER_FIRST, isManifest }
    : { line: line + templateAt, message: NOT_RENDERED, isManifest: isManifest === "no" ? "no" : "maybe" };
}

/**
 * Finds a chart's placeholder where Kubernetes never accepts one. A custom resource may hold values for a chart, so only
 * its metadata is searched.
 */
export function findHelmPlaceholder(value: unknown, position: Position): Fault | undefined {
  const manifest = manifestAt(Field.root(withUnknownVariables(value, { hasBraces: true }), { position }));
  if (!manifest) return undefined;
  const search = (field: Field): Field | undefined => {
    const { parent, key } = field;
    if (isFreeText([parent?.parent?.key, parent?.key, key])) return undefined;
    if (field.isUnknown) return isHelmTemplate(textOf(variableAt(field))) ? field : undefined;
    return [...field.entries(), ...field.items()].map(search).find(Boolean);
  };
  const found = search(isCustomResource(manifest) ? manifest.root.get("metadata") : manifest.root);
  return found && { line: found.line ?? position.line, message: RENDER_FIRST, isManifest: "yes" };
}

const VARIABLE_TYPE = "this object's type is a variable. Substitute it, and check the result.";
const ENCRYPTED =
  "this object is encrypted with SOPS, so even its kind is not known. Pipe in what `sops decrypt` prints, or name the file under `ignore`.";

/** Describes a document whose apiVersion or kind is missing or cannot be known. */
export function typeFault(value: unknown, position: Position, mayHaveVariables: boolean): Fault | undefined {
  const hasType = isMap(value) && typeof value.apiVersion === "string" && typeof value.kind === "string";
  if (hasType && !mayHaveVariables) return undefined;
  const fault = (message: string, isManifest: Fault["isManifest"]) => ({ line: position.line, message, isManifest });
  if (mayHaveVariables && typeof value === "string" && /^\$\{\w[^{}]*\}$/.test(value))
    return { ...fault(VARIABLE_TYPE, "maybe"), isVariable: true };
  if (!isMap(value)) return undefined;
  const [apiVersion, kind] = [textOf(value.apiVersion), textOf(value.kind)];
  // Without SOPS's own record, the file is damaged and cannot be decrypted either.
  if (kind.startsWith("ENC[")) return fault(ENCRYPTED, isMap(value.sops) ? "maybe" : "yes");
  if (hasType)
    return holdsVariable(apiVersion + kind) ? { ...fault(VARIABLE_TYPE, "maybe"), isVariable: true } : undefined;

  const isConfiguration = /^Kube\w+Configuration$/.test(kind);
  if (!isConfiguration && !(isMap(value.metadata) && (value.kind != null || value.apiVersion != null)))
    return undefined;
  const missing = typeof value.kind === "string" ? "apiVersion" : "kind";
  const misspelt = nearestTo(
    missing,
    Object.keys(value).filter((key) => key !== missing),
  );
  const fix = misspelt === undefined ? "Add it, with that spelling." : `Correct the spelling of "${misspelt}".`;
  const isBuiltIn = BUILT_IN_APIS.some((api) => (kind ? api.kind === kind : api.apiVersion === apiVersion));
  const mayBeObject = kind ? /^[A-Z]/.test(kind) : /\.[\w-]+\/v\d/.test(apiVersion);
  return fault(
    `this object has no ${missing}. ${fix}`,
    isBuiltIn || isConfiguration ? "yes" : mayBeObject ? "maybe" : "no",
  );
}

/** A folder named only "test" is as often an environment. */
const TEST_DATA = /(?:^|\/)(?:test[-_]?data|tests|test\/(?:e2e|data|unit|integration)|(?:__)?fixtures(?:__)?)\//i;
const PATCH = /(?:^|[/._-])patch(?:es)?[/._-]/i;

/** Test data is broken on purpose, and a patch leaves out what its target has. */
export function mayBeIncomplete(file: string): boolean {
  const path = portablePath(".", file);
  return TEST_DATA.test(path) || PATCH.test(path);
}
