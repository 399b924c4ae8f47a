import { textOf, valueAt } from "../../../../lib/util/field";
import { listAt, mapAt, textAt } from "../../../../lib/util/raw-values";
import { entriesOf } from "../catalog";
import type { Deployment } from "../deployment";
import { NotFollowed } from "../not-followed";
import { mapTexts, merged, namesOf, parseValue, withValue } from "../objects";
import type { SourceObject, Values } from "../objects";
import { envsubst, type Lookup } from "./envsubst";

const OPT_OUT = "kustomize.toolkit.fluxcd.io/substitute";

interface Variables {
  readonly lookup: Lookup;
  readonly fromSecrets: ReadonlySet<string>;
}

/** The entries of `substituteFrom` that name nothing in the input so far. */
export function missingVariableSources(deployment: Deployment): unknown[] {
  return listAt(deployment.spec, "postBuild", "substituteFrom").filter((entry) => !sourceOf(deployment, entry));
}

const sourceOf = (deployment: Deployment, entry: unknown) =>
  deployment.find(textAt(entry, "kind"), textAt(entry, "name"));

const isOptional = (entry: unknown) => valueAt(entry, ["optional"]) === true;

/** Undefined if Flux would not substitute at all. */
function variablesOf(deployment: Deployment): Variables | undefined {
  const values = new Map<string, string | undefined>();
  const fromSecrets = new Set<string>();
  const set = (name: string, value: string | undefined, isSecret: boolean) => {
    values.set(name, value?.replaceAll("\n", ""));
    fromSecrets[isSecret ? "add" : "delete"](name);
  };
  for (const entry of listAt(deployment.spec, "postBuild", "substituteFrom")) {
    const source = sourceOf(deployment, entry);
    // A ConfigMap that comes later is usually there to override the earlier ones.
    if (!source && textAt(entry, "kind") === "ConfigMap" && !isOptional(entry))
      for (const name of values.keys()) values.set(name, undefined);
    for (const [name, value] of entriesOf(source ?? {})) set(name, value, source?.kind === "Secret");
  }
  for (const [name, value] of Object.entries(mapAt(deployment.spec, "postBuild", "substitute")))
    set(name, textOf(value), false);

  const missing = missingVariableSources(deployment);
  const isAlways = textAt(deployment.spec, "postBuild", "substituteStrategy") === "Always";
  if (values.size + missing.length === 0 && !isAlways) return undefined;
  // Secrets are often kept out of Git, so the absence of an optional one shows nothing.
  const mayBeSet = missing.some((entry) => !isOptional(entry) || textAt(entry, "kind") === "Secret");
  const lookup: Lookup = (name, hasDefault) => {
    if (fromSecrets.has(name)) deployment.run.secrets.add(values.get(name));
    if (values.has(name)) return values.get(name);
    return mayBeSet || (missing.length > 0 && !hasDefault) ? undefined : "";
  };
  return { lookup, fromSecrets };
}

export function withVariables(deployment: Deployment, objects: readonly SourceObject[]): readonly SourceObject[] {
  const variables = variablesOf(deployment);
  if (!variables) return objects;
  // A finding's path shows keys, so a Secret's variable in one stays as it is written.
  const inKey: Lookup = (name, hasDefault) =>
    variables.fromSecrets.has(name) ? undefined : variables.lookup(name, hasDefault);
  const change = (text: string, isKey?: boolean) => substituted(text, isKey ? inKey : variables.lookup);
  return objects.map((object) => {
    const { value } = object;
    if (["labels", "annotations"].some((key) => textAt(value, "metadata", key, OPT_OUT) === "disabled")) return object;
    try {
      const changed = withValue(object, mapTexts(value, change) as Values);
      const inNames =
        Object.values(namesOf(value))
          .join()
          .match(/(?<=\$\{)\w+/g) ?? [];
      return inNames.some((name) => variables.fromSecrets.has(name))
        ? { ...changed, shownAs: namesOf(value) }
        : changed;
    } catch (error) {
      if (!(error instanceof NotFollowed)) throw error;
      deployment.gaps.push(error.gap);
      return object;
    }
  });
}

/** The texts that kustomize writes without quotes. */
const PLAIN = /^(?![\s!"#%&'*,>@[\]`{|}]|[-?:](?:\s|$))(?!.*(?::\s|\s#|[\s:]$))[^\n]*$/;

/** Flux substitutes in the YAML that kustomize writes, so a value without quotes may become a number or a list. */
function substituted(text: string, lookup: Lookup): unknown {
  if (!text.includes("$")) return text;
  const result = envsubst(text, lookup);
  if (result === text || !PLAIN.test(text)) return result;
  const value = valueAt(parseValue(`value: ${result}`), ["value"]);
  return value === undefined ? result : value;
}

/** Unlike kustomize's `commonLabels`, these reach neither selectors nor pod templates. */
export function withCommonMetadata({ spec }: Deployment, objects: readonly SourceObject[]): readonly SourceObject[] {
  const metadata = Object.fromEntries(
    ["labels", "annotations"].flatMap((key) =>
      valueAt(spec, ["commonMetadata", key]) ? [[key, mapAt(spec, "commonMetadata", key)]] : [],
    ),
  ) as Values;
  if (Object.keys(metadata).length === 0) return objects;
  return objects.map((object) => withValue(object, merged(object.value, { metadata })));
}
