// Only raw values are read, so that an unknown value makes only the add-on's version unknown.
import type { ChartReference } from "../../../../lib/kubernetes/add-ons/recogniser";
import { UNRENDERED_RELEASE } from "../../../../lib/kubernetes/helm-release";
import { isKind, type Manifest } from "../../../../lib/kubernetes/manifest";
import { isMap, textOf, valueAt, type Field } from "../../../../lib/util/field";
import { textAt } from "../../../../lib/util/raw-values";

/** A chart that an object installs. A Flux source may be read later, so `resolve` is called at the end. */
export interface ChartUse {
  readonly field: Field;
  readonly resolve: () => ChartReference | undefined;
}

const FLUX_SOURCES = "source.toolkit.fluxcd.io";
const NONE: readonly never[] = [];

/** Finds the charts that the GitOps objects and Pulumi releases of one cluster name. */
export class ChartUses {
  /** Flux's sources, by kind, namespace and name. Null if two of them differ. */
  private readonly sources = new Map<string, ChartReference | null>();

  in(manifest: Manifest): readonly ChartUse[] {
    const { group, kind, root } = manifest;
    switch (group) {
      case FLUX_SOURCES:
        this.addSource(kind, root.raw);
        return NONE;
      case "helm.toolkit.fluxcd.io":
        return kind === "HelmRelease" ? this.inHelmRelease(root) : NONE;
      case "argoproj.io":
        if (kind === "ApplicationSet") return inApplication(root.get("spec", "template", "spec"));
        return kind === "Application" ? inApplication(root.get("spec")) : NONE;
      case "helm.cattle.io":
        return kind === "HelmChart" ? [inHelmChart(root.get("spec"))] : NONE;
      default:
        return isKind(manifest, UNRENDERED_RELEASE) ? [inPulumiRelease(root)] : NONE;
    }
  }

  private addSource(kind: string, object: unknown): void {
    const at = (...keys: string[]) => textAt(object, "spec", ...keys);
    // A digest takes precedence over a tag, and so does a range.
    const tag = at("ref", "digest") ? "" : at("ref", "semver") || at("ref", "tag");
    const source =
      kind === "HelmChart"
        ? { chart: at("chart"), version: at("version"), repository: at("sourceRef", "name") }
        : { chart: at("url"), version: tag, repository: at("url") };
    const key = keyOf(kind, valueAt(object, ["metadata"]), "");
    const other = this.sources.get(key);
    this.sources.set(key, other === undefined || JSON.stringify(other) === JSON.stringify(source) ? source : null);
  }

  private inHelmRelease(root: Field): ChartUse[] {
    const [spec, namespace] = [root.get("spec"), textAt(root.raw, "metadata", "namespace")];
    const setsImage = overridesImage(valueAt(spec.raw, ["values"]));
    const reference = valueAt(spec.raw, ["chartRef"]);
    if (isMap(reference)) {
      const key = keyOf(textOf(reference.kind), reference, namespace);
      return [{ field: spec.get("chartRef"), resolve: this.fromSource.bind(this, key, setsImage) }];
    }
    const field = spec.get("chart", "spec");
    const source = valueAt(field.raw, ["sourceRef"]);
    // A chart in a Git repository or a bucket is the user's own, and its `version` is ignored.
    if (textAt(source, "kind") !== "HelmRepository") return [];
    const chart = chartOf(textAt(field.raw, "chart"), textAt(field.raw, "version"), textAt(source, "name"), setsImage);
    return [{ field, resolve: this.fromRepository.bind(this, keyOf("HelmRepository", source, namespace), chart) }];
  }

  private fromSource(key: string, setsImage: boolean): ChartReference | undefined {
    const source = this.sources.get(key);
    return source ? chartOf(source.chart, source.version, source.repository, setsImage) : undefined;
  }

  private fromRepository(key: string, chart: ChartReference): ChartReference {
    return { ...chart, repository: this.sources.get(key)?.repository ?? chart.repository };
  }
}

function inApplication(spec: Field): ChartUse[] {
  const sources = spec.get("sources");
  return (Array.isArray(sources.raw) ? sources.items() : [spec.get("source")]).flatMap((field) => {
    const url = textAt(field.raw, "repoURL");
    const chart = textAt(field.raw, "chart") || (url.startsWith("oci://") ? url : "");
    const setsImage = overridesImage(valueAt(field.raw, ["helm"]));
    return chart ? known(field, chartOf(chart, textAt(field.raw, "targetRevision"), url, setsImage)) : [];
  });
}

function inHelmChart(spec: Field): ChartUse {
  const setsImage = ["valuesContent", "values", "set"].some((key) => overridesImage(valueAt(spec.raw, [key])));
  const at = (key: string) => textAt(spec.raw, key);
  return known(spec.get("chart"), chartOf(at("chart"), at("version"), at("repo"), setsImage));
}

function inPulumiRelease(root: Field): ChartUse {
  const at = (...keys: string[]) => textAt(root.raw, ...keys);
  const setsImage = overridesImage(valueAt(root.raw, ["values"]));
  return known(root.get("chart"), chartOf(at("chart"), at("version"), at("repositoryOpts", "repo"), setsImage));
}

const identity = (chart: ChartReference) => chart;
const known = (field: Field, chart: ChartReference): ChartUse => ({ field, resolve: identity.bind(undefined, chart) });

function chartOf(chart: string, version: string, repository: string, setsImage: boolean): ChartReference {
  return { chart, version, repository, setsImage };
}

/** Values may be a map, YAML text or a list of parameters, so their JSON is searched for the key. */
const IMAGE_KEY = /(?:["\s.{]|\\n)(?:tag|imageTag|override)(?:\\?"?:|")/;
const overridesImage = (values: unknown) => IMAGE_KEY.test(JSON.stringify([values]));

function keyOf(kind: string, reference: unknown, namespace: string): string {
  return `${kind} ${textAt(reference, "namespace") || namespace}/${textAt(reference, "name")}`;
}
