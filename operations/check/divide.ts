import { relative } from "node:path";
import { foldersUpFrom } from "../../lib/util/find-up";
import { realPathOf } from "../../lib/util/paths";
import type { Project } from "../../policy-pack/config/project";
import type { Subject } from "../../policy-pack/engine/subject";
import type { FileText } from "../../policy-pack/inputs/files/read";
import { isUnlisted, type Source } from "../../policy-pack/inputs/files/sources";
import { asLikelyPatch } from "../../policy-pack/inputs/files/unlisted";
import { CommonPatches } from "../../policy-pack/inputs/gitops/common-patches";
import { followCandidates, type Followed } from "../../policy-pack/inputs/gitops/follow";
import { itemsOf } from "../../policy-pack/inputs/gitops/items";
import { keyOf, namesOf, parseTexts, type OtherItem } from "../../policy-pack/inputs/gitops/objects";
import type { Candidate, RootContents } from "../../policy-pack/inputs/gitops/root";
import { unreadSubject, type Item } from "../../policy-pack/inputs/input-error";
import type { Kustomizations } from "../../policy-pack/inputs/kustomize/bases";
import { gitRootOf } from "../../policy-pack/inputs/repository";
import { Candidates } from "./candidates";
import type { Placement, Take } from "./clusters/cluster";
import { ClusterPlan } from "./clusters/plan";
import type { Unit } from "./clusters/rivals";
import { plainUnit, unitsOf, type RootUnits } from "./clusters/units";
import type { InputOptions } from "./options";
import type { Projects } from "./projects";

export interface Input {
  readonly paths: readonly string[];
  readonly sources: readonly Source[];
  /** The files whose text may hold a GitOps object. */
  readonly marked: ReadonlyMap<Source, FileText>;
  /** The plain files of each folder that is named like an environment. */
  readonly environments: ReadonlyMap<string, readonly Source[]>;
  /** Undefined for a file that cannot be read. */
  readonly textOf: (source: Source) => FileText | undefined;
  readonly options: InputOptions;
  readonly projects: Projects;
  readonly kustomizations: Kustomizations;
}

export interface Division extends Pick<Followed, "assumesAddress"> {
  /** Whether a GitOps object deploys the source, so that it is judged as part of that. */
  isDeployed(source: Source): boolean;
  /** Passes on all that a root holds and deploys, and says how much that was. Undefined for a plain file. */
  takeRoot(source: Source, take: Take): number | undefined;
  placementOf(file: Source): Placement;
  /** For an item of a file that nothing deploys, which may be a patch, or lack what Flux's patches would add. */
  asUndeployed(item: Item, file: Source): Item;
}

/** Renders the charts and kustomizations, follows the GitOps objects, and divides the result into clusters. */
export async function divide({
  paths,
  sources,
  marked,
  environments,
  textOf,
  options,
  projects,
  kustomizations,
}: Input): Promise<Division> {
  const factory = new Candidates(paths, options, projects, kustomizations);
  const candidates = new Map<Source, Candidate>();
  for (const source of sources) {
    const file = marked.get(source);
    const candidate = source.type === "file" ? file && factory.ofFile(source, file) : factory.ofFolder(source);
    if (candidate) candidates.set(source, candidate);
  }

  function* looseObjects(kind: string) {
    const mentionsKind = new RegExp(`\\bkind["']?:\\s*["']?${kind}\\b`);
    for (const source of sources) {
      const file = source.type === "file" && !candidates.has(source) && source.below === undefined && textOf(source);
      if (file && mentionsKind.test(file.text)) yield* parseTexts([file], source.project).objects;
    }
  }
  const followed = await followCandidates([...candidates.values()], { projects, kustomizations, looseObjects });

  // Clusters are named by their paths, which must not depend on where the command runs.
  const top = gitRootOf(paths[0] ?? ".") ?? realPathOf(projects.working.folder);
  const pathOf = (path: string) => relative(top, realPathOf(path));
  const roots = new Map<Source, { contents: RootContents; units: RootUnits }>();
  for (const [source, candidate] of candidates) {
    const contents = followed.roots.get(candidate);
    if (!contents) continue;
    const workloadFiles = factory.workloadFilesOf(source, contents.reached);
    const root = {
      path: pathOf(source.path),
      isFile: source.type === "file",
      isUnlisted: source.below !== undefined,
      workloadFiles,
    };
    roots.set(source, { contents, units: unitsOf(root, contents.placed, pathOf) });
  }
  const { reached, assumesAddress } = followed;
  const withRoots = new Set([...roots.keys()].flatMap(({ realPath }) => [...foldersUpFrom(realPath)]));
  const plain = [...environments].flatMap(([folder, files]) => {
    // A folder with a root in it is placed with that root.
    if (withRoots.has(folder)) return [];
    const objects = files.flatMap((source) => {
      const file = !reached.has(source.realPath) && textOf(source);
      return file ? parseTexts([file], source.project).objects : [];
    });
    return objects.length > 0 ? plainUnit(pathOf(folder), objects) : [];
  });
  const plan = new ClusterPlan([...[...roots.values()].flatMap(({ units }) => units.all), ...plain]);
  const patches = new CommonPatches(
    [...roots.values()].flatMap(({ contents }) => contents.placed.flatMap(({ deployment }) => deployment ?? [])),
  );
  const reportedErrors = new Set<string>();

  const placedByPath = new Map([...roots].map(([{ path }, { contents }]) => [path, contents.placed]));
  const keysByPath = new Map<string, Set<string>>();

  /** Whether the root above a file has an object that this one could patch. A patch need not name the namespace. */
  function hasNamesake({ identity: { kind, name } }: Subject, { below }: Source): boolean {
    if (below === undefined) return false;
    const keys =
      keysByPath.get(below) ??
      new Set(
        placedByPath.get(below)?.map(({ object: { value } }) => keyOf(value.kind, { name: namesOf(value).name })),
      );
    keysByPath.set(below, keys);
    return keys.has(keyOf(kind, { name }));
  }

  function isRepeated({ item }: OtherItem): boolean {
    const key = "identity" in item ? undefined : JSON.stringify(item);
    return key !== undefined && reportedErrors.size === reportedErrors.add(key).size;
  }

  return {
    assumesAddress,
    isDeployed: (source) => reached.has(source.realPath) && !roots.has(source),
    placementOf: (file) => plan.placementOf(relative(top, file.realPath), file.below),
    asUndeployed: (item, file) =>
      "identity" in item && hasNamesake(item, file) ? asLikelyPatch(item) : patches.asUndeployed(item),
    takeRoot(source, take) {
      const root = roots.get(source);
      if (!root) return undefined;
      const { placed, others } = root.contents;
      const { units } = root;
      const pass = (item: Item, project: Project, unit: Unit) =>
        take(
          "identity" in item || !isUnlisted(source) ? item : unreadSubject(item),
          project,
          plan.placementOf(unit, source.below),
        );
      const isUndeployed =
        !source.isNamed && (source.type === "file" || (source.type !== "chart" && !units.own.isGitOps));
      for (const one of placed)
        for (const item of itemsOf(one))
          pass(isUndeployed && !one.shipment ? patches.asUndeployed(item) : item, one.object.project, units.of(one));
      for (const other of others) if (!isRepeated(other)) pass(other.item, other.project, units.own);
      return placed.length + others.length;
    },
  };
}
