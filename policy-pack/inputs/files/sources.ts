import { existsSync, readdirSync, realpathSync, statSync } from "node:fs";
import { dirname, join, resolve, sep } from "node:path";
import { staticPodFolderOf } from "../../../lib/kubernetes/manifest";
import { UsageError } from "../../../lib/util/errors";
import { isFile, isFolder, isWithin, realPathOf } from "../../../lib/util/paths";
import { wildcard } from "../../../lib/util/wildcard";
import type { Project } from "../../config/project";
import { portablePath } from "../../engine/exceptions";
import { fileSystemError, type InputError } from "../input-error";
import { isNodeFile } from "./node-files";
import { belongsToChart, isToolsOwn } from "./skipped-names";
import { isTemplateFile } from "./templates";

/** Finds the settings that apply to each part of the input. */
export interface ProjectLookup {
  /** The working folder's project. */
  readonly working: Project;
  of(folder: string): Project;
}

/** Something to read: a file, or a folder that another program must render. */
export interface Source {
  readonly path: string;
  readonly realPath: string;
  readonly type: "file" | "chart" | "kustomization";
  /** Whether the user named this path itself, and not a folder above it. */
  readonly isNamed: boolean;
  readonly bytes: number;
  /** The settings that apply to it. */
  readonly project: Project;
  /** The kustomization or chart that it was found in. An overlay below a kustomization stands by itself, and has none. */
  readonly below?: string;
  /** It has a hidden name, or was found in a folder that has one. */
  readonly isHidden?: boolean;
}

/** A file or folder that the search could not open. */
export type SearchError = InputError & Pick<Source, "isHidden">;

/** What `ignore` left out of the search. What is inside such a folder is not counted. */
export interface Ignored {
  files: number;
  folders: number;
}

const MANIFEST_NAME = /\.(?:ya?ml|json)$/i;
export const KUBELET_DROP_IN = /\.conf\.d[\\/][^\\/]+\.conf$/;
export const KUSTOMIZATION_FILES = ["kustomization.yaml", "kustomization.yml", "Kustomization"];

/** Where the search is. */
interface Place {
  readonly project: Project;
  readonly below?: Pick<Source, "path" | "type">;
  readonly isHidden?: boolean;
}

/** The sources in and below the paths, in a stable order and each only once under the same settings. */
export function findSources(
  paths: readonly string[],
  projects: ProjectLookup,
  ignored: Ignored = { files: 0, folders: 0 },
): (Source | SearchError)[] {
  const found: (Source | SearchError)[] = [];
  const seen = new Set<string>();
  const named = new Set(paths.map(realPathOf));

  function isLeftOut(path: string, { project }: Place, mayBeManifest: boolean): boolean {
    if (!isIgnored(path, projects.working) && (project === projects.working || !isIgnored(path, project))) return false;
    if (isFolder(path)) ignored.folders++;
    else if (mayBeManifest) ignored.files++;
    return true;
  }

  function visit(path: string, above: Place | undefined): void {
    const isStaticPod = above !== undefined && isInStaticPodFolder(path, above.project);
    const mayBeManifest = !above || isStaticPod || hasManifestName(path);
    if (above && isLeftOut(path, above, mayBeManifest)) return;
    try {
      const stats = statSync(path);
      if (!(stats.isDirectory() || (mayBeManifest && (!above || stats.isFile())))) return;
      // A pipe, as from `<(helm template …)`, has no real path.
      const realPath = stats.isFIFO() ? resolve(path) : realpathSync(path);
      const project = stats.isFIFO()
        ? projects.working
        : projects.of(stats.isDirectory() ? resolve(path) : dirname(resolve(path)));
      const identity = `${project.folder}\0${realPath}`;
      const isNamed = !above || named.has(realPath);
      // These hold copies of remote charts, which are judged where a release uses them.
      if (seen.has(identity) || (!isNamed && project.render.chartFolders.includes(resolve(path)))) return;
      seen.add(identity);

      const type = stats.isDirectory() ? typeOfFolder(path) : "file";
      const standsAlone = isNamed || isStaticPod || (type === "kustomization" && above.below?.type === type);
      const isHidden = !isNamed && above.isHidden;
      const below = standsAlone ? undefined : above.below;
      // A checkout in a hidden folder is a tool's copy of this repository or of a dependency.
      if (isHidden && type !== "file" && existsSync(join(path, ".git"))) return;
      if (type) found.push({ path, realPath, type, isNamed, bytes: stats.size, project, below: below?.path, isHidden });
      if (type === "file") return;
      const inside = { project, below: type ? { path, type } : below, isHidden };
      const isChartsOwn = type === "chart" ? belongsToChart(path) : undefined;
      for (const name of readdirSync(path).sort()) {
        if (isToolsOwn(name, path) || isChartsOwn?.(name) || (isStaticPod && name.startsWith("."))) continue;
        visit(join(path, name), name.startsWith(".") ? { ...inside, isHidden: true } : inside);
      }
    } catch (error) {
      if (error instanceof UsageError) throw error;
      const isDanglingLink = (error as NodeJS.ErrnoException).code === "ENOENT";
      if (isDanglingLink && (!mayBeManifest || above?.below || above?.isHidden)) return;
      found.push({ ...fileSystemError(path, error), ...(above?.isHidden && { isHidden: true }) });
    }
  }

  for (const path of paths) visit(path, undefined);
  return found;
}

function hasManifestName(path: string): boolean {
  return (
    MANIFEST_NAME.test(path) ||
    isTemplateFile(path) ||
    isNodeFile(path) ||
    KUBELET_DROP_IN.test(path) ||
    staticPodFolderOf(resolve(path)) !== false
  );
}

/** Whether it was found where no manifest is expected, so that a fault in it does not stop the check. */
export const isUnlisted = ({ below, isHidden }: Source) => below !== undefined || isHidden === true;

const ignoredBy = new WeakMap<Project, ((path: string) => boolean)[]>();

/** With `orAbove`, also if a folder between the project's and the path is ignored. */
export function isIgnored(path: string, project: Project, { orAbove = false } = {}): boolean {
  if (project.ignore.length === 0) return false;
  const patterns = ignoredBy.get(project) ?? project.ignore.map((text) => wildcard(text.replace(/^\.\/|\/$/g, "")));
  ignoredBy.set(project, patterns);
  if (patterns.some((matches) => matches(portablePath(project.folder, path)))) return true;
  const parent = dirname(resolve(path));
  return orAbove && !isWithin(project.folder, parent) && isIgnored(parent, project, { orAbove });
}

export const isChart = (folder: string) => isFile(join(folder, "Chart.yaml"));
export const isKustomization = (folder: string) => KUSTOMIZATION_FILES.some((name) => isFile(join(folder, name)));

function typeOfFolder(folder: string): Source["type"] | undefined {
  return isChart(folder) ? "chart" : isKustomization(folder) ? "kustomization" : undefined;
}

export function isInStaticPodFolder(file: string, { staticPods }: Project): boolean {
  return staticPods.some((folder) => resolve(file).startsWith(folder + sep));
}
