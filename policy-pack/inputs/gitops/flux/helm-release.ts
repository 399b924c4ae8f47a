import { dirname } from "node:path";
import { textOf, valueAt } from "../../../../lib/util/field";
import { listAt, mapAt, textAt } from "../../../../lib/util/raw-values";
import { sha256 } from "../../../../lib/util/sha256";
import { overlayOf, transform } from "../build";
import type { Deployment } from "../deployment";
import { NotFollowed } from "../not-followed";
import { namesOf, parseValue, withDefaultNamespace, type SourceObject, type Values } from "../objects";
import { renderChart, type Release } from "../release";
import { pathIn, requirePathIn } from "../repositories";
import { valuesFrom } from "../values-from";
import { patchFieldsOf } from "./patches";
import { withCommonMetadata } from "./post-build";
import { destinationOf, findSource, locateSource } from "./sources";

type Chart = Pick<Release, "chart" | "valueFiles" | "chartValueFiles" | "ignoreMissingValueFiles">;

export async function followHelmRelease(deployment: Deployment): Promise<void> {
  const { spec, object } = deployment;
  const namespace = textAt(spec, "targetNamespace") || deployment.namespace || "default";
  const [install, upgrade] = [mapAt(spec, "install"), mapAt(spec, "upgrade")];
  const rendered = await renderChart(deployment, {
    ...chartOf(deployment),
    ...valuesOf(deployment),
    replacesDefaults: true,
    release: releaseNameOf(deployment),
    namespace,
    skipCrds: (install.crds === "Skip" || install.skipCRDs === true) && (upgrade.crds ?? "Skip") === "Skip",
    withTests: valueAt(spec, ["test", "enable"]) === true,
    skipSchemaValidation: install.disableSchemaValidation === true,
    skipHooks: install.disableHooks === true && upgrade.disableHooks === true,
  });
  const isLeftAlone = ({ value }: SourceObject) =>
    spec.postRenderStrategy === "nohooks" && textAt(value, "metadata", "annotations", "helm.sh/hook") !== "";
  let objects: readonly SourceObject[] = rendered.filter((one) => !isLeftAlone(one));
  for (const renderer of listAt(spec, "postRenderers")) {
    const overlay = overlayOf(patchFieldsOf(mapAt(renderer, "kustomize")));
    objects = await transform(deployment, objects, { folder: dirname(object.file), overlay });
  }
  deployment.deploy(
    withCommonMetadata(deployment, withDefaultNamespace([...objects, ...rendered.filter(isLeftAlone)], namespace)),
    destinationOf(deployment),
  );
}

/** Flux shortens a name that is too long for Helm. */
function releaseNameOf({ spec, name }: Deployment): string {
  const full = textAt(spec, "releaseName") || [textAt(spec, "targetNamespace"), name].filter(Boolean).join("-");
  return full.length > 53 ? `${full.slice(0, 40)}-${sha256(full).slice(0, 12)}` : full;
}

function sourceMissing(): NotFollowed {
  return new NotFollowed(
    "The source of its chart is not in the input, so the chart was not rendered.",
    "Check the repository's root, or add the file that defines the source to the paths.",
  );
}

function chartOf(deployment: Deployment): Chart {
  const { chartRef } = deployment.spec;
  if (!chartRef) return chartOfTemplate(deployment, mapAt(deployment.spec, "chart", "spec"), deployment.namespace);
  if (textAt(chartRef, "kind") === "ExternalArtifact") {
    const { root, path } = locateSource(deployment, chartRef, "");
    return { chart: requirePathIn(root, path) };
  }
  const source = findSource(deployment, chartRef);
  if (!source) throw sourceMissing();
  const spec = mapAt(source, "spec");
  if (source.kind === "HelmChart") return chartOfTemplate(deployment, spec, namesOf(source).namespace);

  const [url, digest] = [textAt(spec, "url").replace(/\/$/, ""), textAt(spec, "ref", "digest")];
  const [, repository, name] = /^(oci:\/\/.+)\/([^/]+)$/.exec(url) ?? [];
  if (repository === undefined || name === undefined)
    throw new NotFollowed("The source of its chart has no OCI address.", "Correct the source's `url`.");
  const [range, tag] = [textAt(spec, "ref", "semver"), textAt(spec, "ref", "tag")];
  if (range && !digest) return { chart: { repository, name, version: range } };
  return { chart: `${url}${tag && `:${tag}`}${digest && `@${digest}`}` };
}

/** `template` is the spec of a HelmChart, which a HelmRelease may hold inline. */
function chartOfTemplate(deployment: Deployment, template: Values, namespace: string): Chart {
  const [name, reference] = [textAt(template, "chart"), template.sourceRef];
  const files = [template.valuesFile ?? [], listAt(template, "valuesFiles")].flat().map(textOf);
  const ignoreMissingValueFiles = template.ignoreMissingValuesFiles === true;
  if (!name) throw new NotFollowed("It names no chart.", "Give `chart` or `chartRef`.");
  if (["GitRepository", "Bucket"].includes(textAt(reference, "kind"))) {
    const { root, path } = locateSource(deployment, reference, name, namespace);
    const valueFiles = files.flatMap((file) => (ignoreMissingValueFiles ? pathIn : requirePathIn)(root, file) ?? []);
    return { chart: requirePathIn(root, path), valueFiles };
  }
  // Without its repository, the chart may still be in a local folder of charts.
  const repository = textAt(findSource(deployment, reference, namespace), "spec", "url");
  if (!repository && deployment.object.project.render.chartFolders.length === 0) throw sourceMissing();
  const chart = { repository, name, version: textAt(template, "version") || undefined };
  return { chart, chartValueFiles: files, ignoreMissingValueFiles };
}

/** Each entry of `valuesFrom` overrides the earlier ones, and inline values override all, even one with a `targetPath`. */
function valuesOf(deployment: Deployment): Pick<Release, "values" | "set"> {
  const values: (string | Values)[] = [];
  let set: NonNullable<Release["set"]>[number][] = [];
  // Helm applies its flags last, so one that later values override is taken back.
  function add(later: string | Values): void {
    const map = typeof later === "string" ? parseValue(later) : later;
    set = set.filter(({ name }) => valueAt(map, name.split(".")) === undefined);
    values.push(later);
  }
  for (const entry of listAt(deployment.spec, "valuesFrom")) {
    const [kind, name, path] = ["kind", "name", "targetPath"].map((key) => textAt(entry, key)) as [
      string,
      string,
      string,
    ];
    const key = textAt(entry, "valuesKey") || "values.yaml";
    const text = valuesFrom(deployment, { kind, name, key, isOptional: valueAt(entry, ["optional"]) === true });
    if (!path) add(text ?? "");
    else if (text !== "") set.push({ name: path, ...flagValueOf(text, entry) });
  }
  add(mapAt(deployment.spec, "values"));
  return { values, set };
}

/** A value that is not known is passed on as a variable, since a chart often requires that a password is set. */
function flagValueOf(text: string | undefined, entry: unknown): { value: string; as?: "string" | "literal" } {
  if (text === undefined || valueAt(entry, ["literal"]) === true) return { value: text ?? "${UNKNOWN}", as: "literal" };
  return /^(["']).*\1$/s.test(text) ? { value: text.slice(1, -1), as: "string" } : { value: text };
}
