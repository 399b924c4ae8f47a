import { existsSync, readdirSync, realpathSync, statSync } from "node:fs";
import { dirname, join, resolve, sep } from "node:path";
import { staticPodFolderOf } from "../../../lib/kubernetes/manifest";
import { UsageError } from "../../../lib/util/errors";
import { realPathOf } from "../../../lib/util/paths";
import { wildcard } from "../../../lib/util/wildcard";
import type { Project } from "../../config/project";
import { portablePath } from "../../engine/exceptions";
import { fileSystemError, type InputError } from "../input-error";
import { isNodeFile } from "./node-files";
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
  readonly type: "file" | "chart" | "kustomization";
  /** Whether the user named this path itself, and not a folder above it. */
  readonly isNamed: boolean;
  readonly bytes: number;
  /** The settings that apply to it. */
  readonly project: Project;
}

const MANIFEST_NAME = /\.(?:ya?ml|json)$/i;
export const KUBELET_DROP_IN = /\.conf\.d[\\/][^\\/]+\.conf$/;
export const KUSTOMIZATION_FILES = ["kustomization.yaml", "kustomization.yml", "Kustomization"];

/** The sources in and below the paths, in a stable order and each only once under the same settings. */
export function findSources(paths: readonly string[], projects: ProjectLookup): (Source | InputError)[] {
  const found: (Source | InputError)[] = [];
  const seen = new Set<string>();
  const named = new Set(paths.map(realPathOf));

  /** Below a kustomization, only other kustomizations are sources. The other files there are its resources and patches. */
  function visit(path: string, above: Project | undefined, isInKustomization = false): void {
    if (above && (isIgnored(path, projects.working) || (above !== projects.working && isIgnored(path, above)))) return;
    const mayBeManifest =
      !above ||
      isInStaticPodFolder(path, above) ||
      (!isInKustomization &&
        (MANIFEST_NAME.test(path) ||
          isTemplateFile(path) ||
          isNodeFile(path) ||
          KUBELET_DROP_IN.test(path) ||
          staticPodFolderOf(resolve(path)) !== false));
    try {
      const stats = statSync(path);
      if (!(stats.isDirectory() || (mayBeManifest && (!above || stats.isFile())))) return;
      // A pipe, as from `<(helm template …)`, has no real path.
      const realPath = stats.isFIFO() ? resolve(path) : realpathSync(path);
      const project = stats.isFIFO()
        ? projects.working
        : projects.of(stats.isDirectory() ? resolve(path) : dirname(resolve(path)));
      const identity = `${project.folder}\0${realPath}`;
      if (seen.has(identity)) return;
      seen.add(identity);
      const type = stats.isDirectory() ? typeOfFolder(path) : "file";
      const isNamed = !above || named.has(realPath);
      if (type && (isNamed || !(isInKustomization && type === "chart")))
        found.push({ path, type, isNamed, bytes: stats.size, project });
      if (type === "file" || type === "chart") return;
      for (const name of readdirSync(path).sort()) {
        if (!/^\.|^node_modules$/.test(name)) visit(join(path, name), project, isInKustomization || type !== undefined);
      }
    } catch (error) {
      if (error instanceof UsageError) throw error;
      const isDanglingLink = (error as NodeJS.ErrnoException).code === "ENOENT" && !mayBeManifest;
      if (!isDanglingLink) found.push(fileSystemError(path, error));
    }
  }

  for (const path of paths) visit(path, undefined);
  return found;
}

const ignoredBy = new WeakMap<Project, ((path: string) => boolean)[]>();

export function isIgnored(path: string, project: Project): boolean {
  const patterns = ignoredBy.get(project) ?? project.ignore.map((text) => wildcard(text.replace(/^\.\/|\/$/g, "")));
  ignoredBy.set(project, patterns);
  return patterns.some((matches) => matches(portablePath(project.folder, path)));
}

function typeOfFolder(folder: string): Source["type"] | undefined {
  if (existsSync(join(folder, "Chart.yaml"))) return "chart";
  return KUSTOMIZATION_FILES.some((name) => existsSync(join(folder, name))) ? "kustomization" : undefined;
}

export function isInStaticPodFolder(file: string, { staticPods }: Project): boolean {
  return staticPods.some((folder) => resolve(file).startsWith(folder + sep));
}
