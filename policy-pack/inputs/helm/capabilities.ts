// What a chart can learn from `.Capabilities.APIVersions`.
import { BUILT_IN_APIS, existsIn } from "../../../lib/kubernetes/releases/apis";
import type { Minor } from "../../../lib/kubernetes/version";
import { validDocuments } from "../../../lib/util/yaml/valid-documents";
import { splitByTemplate } from "../rendered";
import type { Chart } from "./chart";
import type { Api } from "./discovery-server";

export function servedApis(target: Minor): Api[] {
  return BUILT_IN_APIS.filter((api) => api.servedByDefault && !api.configFile && existsIn(api, target));
}

/** A chart may ask for an API as `group/version` or as `group/version/Kind`. */
export function namesOf(apis: readonly Api[]): string[] {
  return [...new Set(apis.flatMap(({ apiVersion, kind }) => [apiVersion, `${apiVersion}/${kind}`]))];
}

/** Reads such a name. Discovery leaves out a version that has no kinds, so one is made up. */
export function apiNamed(name: string): Api {
  const [, apiVersion = name, kind = "Any"] = /^(.+)\/([A-Z]\w*)$/.exec(name) ?? [];
  return { apiVersion, kind };
}

export const readsApiVersions = (charts: readonly Chart[]) =>
  charts.some(({ templates }) => templates.some((text) => text.includes("APIVersions")));

const PLAIN_QUESTION = /APIVersions\.Has\s+["`]([^"`\s]*)["`]/g;
const CUSTOM_API = /(?<![\w./-])[a-z0-9-]+(?:\.[a-z0-9-]+)+\/v\d+(?:(?:alpha|beta)\d+)?(?:\/[A-Z]\w*)?(?![\w/-])/g;

/**
 * The APIs outside Kubernetes itself that the templates may ask for. Where a template computes a name or passes the
 * list on, that is every such name in the templates and the default values.
 */
export function customApisAsked(charts: readonly Chart[]): string[] {
  const asking = charts.flatMap(({ templates }) => templates.filter((text) => text.includes("APIVersions")));
  const isPlain = asking.every((text) => !text.replace(PLAIN_QUESTION, "").includes("APIVersions"));
  const texts = isPlain
    ? asking.flatMap((text) => text.match(PLAIN_QUESTION) ?? [])
    : charts.flatMap(({ templates, values }) => [...templates, values.replace(/^\s*#.*/gm, "")]);
  const groupOf = (name: string) => name.split("/")[0];
  const builtIn = new Set(BUILT_IN_APIS.map(({ apiVersion }) => groupOf(apiVersion)));
  const names = new Set(texts.flatMap((text) => text.match(CUSTOM_API) ?? []));
  return [...names].filter((name) => !builtIn.has(groupOf(name))).sort();
}

/** The asked names that the stated ones cover. A stated `group/version` stands for all of its kinds. */
export function covered(asked: readonly string[], stated: readonly string[]): string[] {
  return asked.filter((name) => stated.some((own) => `${name}/`.startsWith(`${own}/`) || own.startsWith(`${name}/`)));
}

/** The asked names that the CRDs in crds/ define. Helm installs those before it renders the templates. */
export function definedByOwnCrds(asked: readonly string[], output: string): string[] {
  const groups = [...new Set(asked.map((name) => name.split("/")[0] ?? ""))];
  const defined = splitByTemplate(output)
    .filter(
      ({ template, text }) => /^(?:charts\/[^/]+\/)*crds\//.test(template) && groups.some((g) => text.includes(g)),
    )
    .flatMap(({ text }) => validDocuments(text))
    .filter((object) => object.get("kind").text() === "CustomResourceDefinition")
    .flatMap((crd) => {
      const [group = "", kind = ""] = [crd.get("spec", "group").text(), crd.get("spec", "names", "kind").text()];
      const served = crd
        .get("spec", "versions")
        .items()
        .filter((version) => version.get("served").raw !== false);
      return served.map((version) => `${group}/${version.get("name").text() ?? ""}/${kind}`);
    });
  return covered(asked, defined);
}
