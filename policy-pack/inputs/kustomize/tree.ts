// Finds all that kustomize would read for a build, so that what the settings do not allow is refused before it runs.
import { existsSync } from "node:fs";
import { isAbsolute, relative, resolve } from "node:path";
import type { Field } from "../../../lib/util/field";
import { memoizer } from "../../../lib/util/memoize";
import { isFolder, isWithin, realPathOf } from "../../../lib/util/paths";
import { peekText } from "../../../lib/util/yaml/peek-file";
import { validDocuments } from "../../../lib/util/yaml/valid-documents";
import type { RenderSettings } from "../../config/render-settings";
import { needsToDownload } from "../helm/remote-charts";
import type { Need } from "../input-error";
import { CannotRender, type Cause, type RenderError } from "../renderer-errors";
import {
  NEEDS_HELM,
  NEEDS_OTHER_FILES,
  NEEDS_REMOTE,
  PATCHES_PLUGINS,
  RUNS_PLUGIN,
  unreadableKustomization,
} from "./errors";
import { kustomizationIn } from "./kustomization-file";
import * as references from "./references";

export interface Kustomization {
  /** A real path. */
  readonly folder: string;
  readonly file: string;
  readonly root: Field;
}

export interface Permissions extends RenderSettings {
  /** The real path of the repository. */
  readonly repository: () => string;
  /** A controller builds it from a copy of the repository, so no base can be outside that. */
  readonly isDeployed?: boolean;
}

/** An entry of `generators` or `validators` that would run a program. */
export interface ExternalPlugin {
  readonly owner: Kustomization;
  readonly field: string;
  readonly entry: string;
  readonly kind: string;
}

const MAX_DEPTH = 100;
const read = memoizer<Kustomization | undefined>();

/** `folder` is a real path. Each kustomization is read once in a `run`. */
export function kustomizationAt(folder: string, run: object): Kustomization | undefined {
  return read(run, folder, () => {
    const found = kustomizationIn(folder);
    return found && { ...found, folder };
  });
}

export class Tree {
  readonly kustomizations = new Map<string, Kustomization>();
  readonly resources = new Set<string>();
  readonly otherFiles = new Set<string>();
  /** The folders that are reached through a link, with their real paths. */
  readonly links = new Map<string, string>();
  readonly charts: (references.InflatedChart & { readonly owner: Kustomization })[] = [];
  readonly externalPlugins: ExternalPlugin[] = [];
  hasRemote = false;
  readsOutsideRoot = false;
  /** Why some references cannot be seen before the build. */
  opaque: RenderError | undefined = undefined;
  /** By setting, the first thing that needs it. */
  private readonly needs = new Map<string | undefined, RenderError>();

  constructor(
    readonly top: Kustomization,
    private readonly permissions: Permissions,
    private readonly run: object,
  ) {
    this.visit(top, 0);
    const [first, ...others] = this.needs.values();
    if (!first) return;
    // All are named at once, so that the user does not meet them one run at a time.
    const downloads = this.downloadsNeeded();
    const more = [
      ...others.map(({ setting = "" }) => `\`${setting}\``),
      ...(downloads.length > 0 ? ["`helm.registries` or `helm.chartFolders` for a remote chart"] : []),
    ];
    const also = more.length > 0 ? ` It also needs ${more.join(", and ")}.` : "";
    const needs = [...[first, ...others].flatMap((one) => one.needs ?? []), ...downloads];
    throw new CannotRender({ ...first, needs, fix: `${first.fix ?? ""}${also}` });
  }

  downloadsNeeded(): Need[] {
    return this.charts.flatMap(({ owner, ...chart }) => {
      const { name, repository, version } = chart;
      const isRemote = repository && !existsSync(references.placeOf(chart, owner.folder));
      return isRemote ? needsToDownload({ name, repository, version }, this.permissions) : [];
    });
  }

  private need({ file }: Kustomization, cause: Cause): void {
    if (!this.needs.has(cause.setting)) this.needs.set(cause.setting, { ...cause, file });
  }

  private visit(owner: Kustomization, depth: number): void {
    if (this.kustomizations.has(owner.folder)) return;
    if (depth > MAX_DEPTH) refuse(owner, { cause: `kustomizations are nested past the limit of ${MAX_DEPTH}` });
    this.kustomizations.set(owner.folder, owner);
    for (const entry of references.resourcesOf(owner.root)) this.addResource(owner, entry, depth);
    for (const entry of references.filesOf(owner.root)) this.addFile(owner, entry, this.otherFiles);
    for (const chart of references.chartsOf(owner.root)) this.addChart(owner, chart);
    for (const field of ["generators", "transformers", "validators"])
      for (const entry of references.textsAt(owner.root, field)) this.addPlugins(owner, field, entry, depth);
  }

  private addResource(owner: Kustomization, entry: string, depth: number): void {
    const path = resolve(owner.folder, entry);
    if (references.isRemote(entry) || !isFolder(path)) return this.addFile(owner, entry, this.resources);
    const folder = realPathOf(path);
    if (this.permissions.isDeployed) this.requireInRepository(owner, path);
    if (folder !== path) this.links.set(path, folder);
    const inner = kustomizationAt(folder, this.run);
    if (inner) this.visit(inner, depth + 1);
    else throw new CannotRender(unreadableKustomization(folder));
  }

  private addFile(owner: Kustomization, entry: string, files: Set<string>): void {
    const path = resolve(owner.folder, entry);
    if (references.isRemote(entry) && (/^https?:/i.test(entry) || !existsSync(path) || isFolder(path))) {
      if (!this.permissions.remoteBases) this.need(owner, NEEDS_REMOTE);
      this.hasRemote = true;
      return;
    }
    // kustomize reports a file that is missing.
    if (!existsSync(path)) return;
    this.confine(owner, path);
    files.add(path);
  }

  private confine(owner: Kustomization, path: string): void {
    if (isWithin(realPathOf(path), owner.folder)) return;
    this.requireInRepository(owner, path);
    if (!this.permissions.filesOutsideRoot)
      this.need(owner, { ...NEEDS_OTHER_FILES, cause: `${NEEDS_OTHER_FILES.cause} (${relative(".", path)})` });
    this.readsOutsideRoot = true;
  }

  private requireInRepository(owner: Kustomization, path: string): void {
    if (isWithin(realPathOf(path), this.permissions.repository())) return;
    refuse(owner, {
      cause: `${relative(".", path)} is outside the repository`,
      fix: "Copy it into the repository, or run the check from a folder that holds both.",
    });
  }

  private addChart(owner: Kustomization, chart: references.InflatedChart): void {
    if (!this.permissions.enableHelm) this.need(owner, NEEDS_HELM);
    // kustomize passes the release's name to Helm as a bare argument, where it could be a flag that runs a program.
    if (chart.release?.startsWith("-")) refuse(owner, { cause: "a chart's releaseName starts with a hyphen" });
    if (isAbsolute(chart.home)) refuse(owner, { cause: "`chartHome` is an absolute path", fix: "Make it relative." });
    const path = references.placeOf(chart, owner.folder);
    if (chart.name === "" || !isWithin(realPathOf(path), this.permissions.repository()))
      refuse(owner, { cause: "a chart has no name, or its folder is outside the repository" });
    // kustomize reads the chart's own values only if no file replaces them.
    if (!isWithin(path, owner.folder) && this.permissions.filesOutsideRoot) this.readsOutsideRoot = true;
    for (const entry of chart.valueFiles) this.addFile(owner, entry, this.otherFiles);
    this.charts.push({ ...chart, owner });
  }

  private addPlugins(owner: Kustomization, field: string, entry: string, depth: number): void {
    const isInline = references.isInline(entry);
    if (!isInline) this.addResource(owner, entry, depth);
    const plugins = isInline ? validDocuments(entry) : this.pluginsAt(resolve(owner.folder, entry), new Set());
    const builtIn = plugins.filter((plugin) => plugin.get("apiVersion").text() === "builtin");
    const kind = plugins[0]?.get("kind").text() ?? "";
    if (plugins.length > 0 && builtIn.length === 0 && !kind.endsWith("List") && field !== "transformers")
      this.externalPlugins.push({ owner, field, entry, kind });
    else if (builtIn.length < plugins.length || (plugins.length === 0 && !references.isRemote(entry)))
      this.opaque = { ...RUNS_PLUGIN, file: owner.file };

    // A plugin's paths start from the kustomization that uses it.
    for (const plugin of builtIn) {
      if (plugin.get("kind").text() === "HelmChartInflationGenerator") this.addChart(owner, references.chartOf(plugin));
      for (const file of references.filesOfPlugin(plugin)) this.addFile(owner, file, this.otherFiles);
    }
  }

  private pluginsAt(path: string, seen: Set<string>): Field[] {
    if (!isFolder(path)) return validDocuments(peekText(path));
    const inner = this.kustomizations.get(realPathOf(path));
    if (!inner || seen.has(inner.folder)) return [];
    seen.add(inner.folder);
    // Such a kustomization may patch the paths in the plugins' configuration.
    if (inner.root.entries().some(({ key }) => !/^(?:apiVersion|kind|metadata|resources|bases)$/.test(String(key))))
      this.opaque = { ...PATCHES_PLUGINS, file: inner.file };
    return references.resourcesOf(inner.root).flatMap((entry) => this.pluginsAt(resolve(inner.folder, entry), seen));
  }
}

function refuse({ file }: Kustomization, cause: Cause): never {
  throw new CannotRender({ ...cause, file });
}
