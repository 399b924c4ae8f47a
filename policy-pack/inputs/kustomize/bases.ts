import { existsSync } from "node:fs";
import { dirname, resolve } from "node:path";
import { Field } from "../../../lib/util/field";
import { foldersUpFrom } from "../../../lib/util/find-up";
import { Multimap } from "../../../lib/util/multimap";
import { isWithin, realPathOf } from "../../../lib/util/paths";
import { readDocuments } from "../../../lib/util/yaml/documents";
import { peekText } from "../../../lib/util/yaml/peek-file";
import { isInStaticPodFolder, type Source } from "../files/sources";
import { kustomizationFileIn, kustomizationIn } from "./kustomization-file";
import {
  chartsOf,
  filesOf,
  filesOfPlugin,
  isInline,
  isRemote,
  patchFilesOf,
  placeOf,
  resourcesOf,
  textsAt,
} from "./references";

/** What one kustomization names, as real paths. */
interface Listing {
  readonly isComponent: boolean;
  /** It is not valid YAML until another program has filled it in. */
  readonly isTemplate: boolean;
  /** Files of objects, and other kustomizations. */
  readonly parts: readonly string[];
  /** Its own file, and all else that holds no objects of its own: patches, generators' inputs, charts and values. */
  readonly inputs: readonly string[];
  readonly patches: readonly string[];
}

/** What the kustomizations of one check list. Each is read once. */
export class Kustomizations {
  private readonly listings = new Map<string, Listing | undefined>();

  /** Undefined for a real path that is not the folder of a kustomization. */
  listingOf(folder: string): Listing | undefined {
    if (!this.listings.has(folder)) this.listings.set(folder, readListing(folder));
    return this.listings.get(folder);
  }

  /** The real paths of these folders, and of all that building them reads. */
  treeOf(...folders: string[]): Set<string> {
    const tree = new Set(folders.map(realPathOf));
    const inputs: (readonly string[])[] = [];
    for (const path of tree) {
      const listing = this.listingOf(path);
      for (const part of listing?.parts ?? []) tree.add(part);
      inputs.push(listing?.inputs ?? []);
    }
    for (const path of inputs.flat()) tree.add(path);
    return tree;
  }

  /** The kustomizations in a folder's tree that cannot be built, since they lead to a faulty file or a missing part. */
  brokenIn(folder: string, faultyFile: string): string[] {
    const users = new Multimap<string>();
    const broken = new Set([realPathOf(faultyFile)]);
    for (const path of this.treeOf(folder)) {
      const { parts = [], inputs = [] } = this.listingOf(path) ?? {};
      for (const used of [...parts, ...inputs]) users.add(used, path);
      if (!parts.every((part) => existsSync(part))) broken.add(path);
    }
    for (const path of broken) for (const user of users.get(path)) broken.add(user);
    return [...broken].filter((path) => this.listingOf(path)?.isComponent === false);
  }

  /** The real paths of the patches of the kustomizations above these paths, as when a commit's files are checked. */
  patchesAbove(paths: readonly string[]): Set<string> {
    const folders = new Set(paths.flatMap((path) => [...foldersUpFrom(dirname(realPathOf(path)))]));
    return new Set([...folders].flatMap((folder) => this.listingOf(folder)?.patches ?? []));
  }

  /** The real paths of the folders from which these sources take patches. */
  patchFoldersOf(sources: readonly Source[]): Set<string> {
    const listings = sources.flatMap(
      ({ type, realPath }) => (type === "kustomization" && this.listingOf(realPath)) || [],
    );
    return new Set(listings.flatMap(({ patches }) => patches.map((patch) => dirname(patch))));
  }

  /**
   * The sources that are read only through a kustomization: its files, and the bases and components that it builds on.
   * Alone those are unfinished, and what is deployed is the overlay.
   */
  partsAmong(sources: readonly Source[]): Set<Source> {
    const folders = sources.filter(({ type }) => type === "kustomization");
    if (folders.length === 0) return new Set();
    const isComponent = ({ realPath }: Source) => this.listingOf(realPath)?.isComponent === true;
    const buildable = folders.filter((source) => !isComponent(source));
    const listed = this.treeOf(...buildable.map(({ realPath }) => realPath));
    // The objects that an unused component adds are still judged.
    for (const { realPath } of folders) for (const path of this.listingOf(realPath)?.inputs ?? []) listed.add(path);
    const bases = this.basesAmong(buildable);

    return new Set(
      sources.filter((source) => {
        const { type, realPath, isNamed, path, project } = source;
        if (type === "kustomization" && isComponent(source)) return listed.has(realPath);
        if (isNamed) return false;
        return type === "kustomization"
          ? bases.has(realPath)
          : listed.has(realPath) && !isInStaticPodFolder(path, project);
      }),
    );
  }

  /** A base that has settings which do not reach its overlay is judged by itself too. */
  private basesAmong(sources: readonly Source[]): Set<string> {
    const projectByFolder = new Map(sources.map(({ realPath, project }) => [realPath, project]));
    const basesOf = (folder: string, project = projectByFolder.get(folder), seen = new Set<string>()): string[] =>
      (this.listingOf(folder)?.parts ?? []).flatMap((part) => {
        const own = projectByFolder.get(part);
        if (own) return own === project || isWithin(project?.folder ?? "", own.folder) ? part : [];
        // A component, or a kustomization outside the input, may build on one inside it.
        return seen.has(part) ? [] : basesOf(part, project, seen.add(part));
      });
    const basesByFolder = new Map([...projectByFolder.keys()].map((folder) => [folder, basesOf(folder)]));
    // The walk starts from the top-level overlays, so the members of a cycle are kept and their error is shown.
    const included = new Set([...basesByFolder.values()].flat());
    const covered = new Set([...basesByFolder].flatMap(([folder, bases]) => (included.has(folder) ? [] : bases)));
    for (const path of covered) for (const base of basesByFolder.get(path) ?? []) covered.add(base);
    return covered;
  }
}

function readListing(folder: string): Listing | undefined {
  const file = /\.(?:ya?ml|json)$/.test(folder) ? undefined : kustomizationFileIn(folder);
  if (file === undefined) return undefined;
  const found = kustomizationIn(folder);
  const root = found?.root ?? Field.root({});
  const local = (entries: readonly string[]) =>
    entries
      .filter((entry) => !isRemote(entry) && !entry.includes("\0"))
      .map((entry) => realPathOf(resolve(folder, entry)));
  const plugins = textsAt(root, "generators", "transformers", "validators");
  const pluginFiles = local(plugins.filter((entry) => !isInline(entry)));
  const readByPlugins = [...plugins.filter(isInline), ...pluginFiles.map(peekText)]
    .flatMap((text) => [...readDocuments(text)])
    .flatMap((document) => ("value" in document ? filesOfPlugin(Field.root(document.value)) : []));
  const charts = chartsOf(root).flatMap((chart) => [placeOf(chart, folder), ...chart.valueFiles]);
  return {
    isComponent: textsAt(root, "kind").includes("Component"),
    isTemplate: !found && /^[^#\n]*(?:\{\{|\{%|<%)/m.test(peekText(file)),
    patches: local(patchFilesOf(root)),
    parts: [...local(resourcesOf(root)), ...pluginFiles],
    inputs: [...local([file, ...filesOf(root), ...readByPlugins, ...charts]), ...pluginFiles],
  };
}
