import { existsSync, realpathSync, writeFileSync } from "node:fs";
import { join, relative, resolve, sep } from "node:path";
import { Field, isMap } from "../../../lib/util/field";
import { memoizer } from "../../../lib/util/memoize";
import { realPathOf } from "../../../lib/util/paths";
import { withScratchFolder } from "../../../lib/util/scratch-file";
import type { Project } from "../../config/project";
import { notInspectedSubject, type Subject } from "../../engine/subject";
import type { Rendered } from "../rendered";
import { CannotRender, detailsOf, programError, type RenderFailure } from "../renderer-errors";
import { repositoryOf } from "../repository";
import { buildInBatch } from "./batch";
import { buildWithCharts } from "./charts";
import { copyOf, copyTree } from "./copy";
import { unreadableKustomization } from "./errors";
import { kustomizeError, kustomizationFailure } from "./failure";
import { sizeInBatch, sizeOf } from "./isolation";
import { isEmpty, withOverlay, type Fields } from "./overlay";
import type { BuildResult } from "./run";
import { kustomizationAt, Tree, type ExternalPlugin, type Kustomization } from "./tree";

export interface BuildRequest {
  readonly folder: string;
  readonly project: Project;
  /** The file that objects are reported on. Default: the folder's kustomization file. */
  readonly file?: string;
  /** Files and folders to build in place of the folder's own kustomization. */
  readonly files?: readonly string[];
  /** Objects to build in place of the folder's own kustomization. */
  readonly text?: string;
  /** Fields to add to the kustomization. Their paths start from `folder`. */
  readonly overlay?: Fields;
  /** Allows files outside a kustomization's folder, whatever the settings say. */
  readonly anyFileInRepository?: boolean;
  readonly repository?: string;
}

/** The name that a request's `text` has in the copy. */
const TEXT_FILE = "plimsoll-rendered.yaml";

const builds = memoizer<Promise<BuildResult>>();

/** Callers may start any number at once. Requests that differ only in where they are reported are built once. */
export async function buildKustomization(request: BuildRequest): Promise<Rendered | RenderFailure> {
  const { project, file, ...inputs } = request;
  try {
    const folder = realPathOf(inputs.folder);
    const result = await builds(project, JSON.stringify({ ...inputs, folder }), () => build(request, folder));
    if (result.status === "failed") return kustomizeError(request, result.stderr, result.flags);
    if (result.status !== "done")
      return kustomizationFailure(request, programError(inputs.folder, "kustomize or kubectl", result));
    const own = kustomizationAt(folder, project)?.file;
    const shown = file ?? (own === undefined ? inputs.folder : join(inputs.folder, relative(folder, own)));
    return { status: "done", text: result.stdout, file: shown, notInspected: result.notInspected ?? [] };
  } catch (error) {
    return kustomizationFailure(request, detailsOf(error));
  }
}

const isChanged = ({ files, text, overlay = {} }: BuildRequest) =>
  files !== undefined || text !== undefined || !Object.values(overlay).every(isEmpty);

async function build(request: BuildRequest, folder: string): Promise<BuildResult> {
  const { project, text, anyFileInRepository, repository } = request;
  const top = topOf(request, folder);
  if (!top) throw new CannotRender(unreadableKustomization(folder));
  const permissions = {
    ...project.render,
    filesOutsideRoot: anyFileInRepository === true || project.render.filesOutsideRoot,
    repository: () => (repository === undefined ? repositoryOf(folder, project) : realPathOf(repository)),
    isDeployed: repository !== undefined,
  };
  const tree = new Tree(top, permissions, project);
  const { opaque, readsOutsideRoot, charts, externalPlugins, hasRemote } = tree;
  // A restriction is lifted only where all that kustomize would do with that is known.
  if (opaque !== undefined && (readsOutsideRoot || charts.length > 0)) throw new CannotRender(opaque);
  const options = { flags: readsOutsideRoot ? ["--load-restrictor=LoadRestrictionsNone"] : [], isOnline: hasRemote };
  const size = () => sizeInBatch(tree, project) + sizeOf(text ?? "");
  if (!isChanged(request) && charts.length + externalPlugins.length === 0)
    return { ...(await buildInBatch({ folder, ...options }, size)), flags: options.flags };

  return withScratchFolder(async (temporary) => {
    const scratch = realpathSync(temporary);
    copyTree(tree, scratch, isChanged(request));
    const copy = { folder: copyOf(folder, scratch), ...options };
    if (text !== undefined) writeFileSync(join(copy.folder, TEXT_FILE), text);
    const result: BuildResult = await (charts.length > 0
      ? buildWithCharts(copy, tree, scratch, project)
      : buildInBatch(copy, size));
    const flags = isChanged(request) ? undefined : [...options.flags, ...(charts.length > 0 ? ["--enable-helm"] : [])];
    if (result.status === "failed") return { ...result, stderr: result.stderr.replaceAll(scratch, ""), flags };
    return { ...result, notInspected: [...(result.notInspected ?? []), ...externalPlugins.flatMap(skippedGenerator)] };
  });
}

function topOf(request: BuildRequest, folder: string): Kustomization | undefined {
  const { files, text, overlay = {}, project } = request;
  const listed = files?.map((file) => `./${relative(resolve(request.folder), resolve(file)).replaceAll(sep, "/")}`);
  const resources = text === undefined ? listed : [...(listed ?? []), TEXT_FILE];
  const own = resources
    ? { folder, file: join(folder, "kustomization.yaml"), root: Field.root({ resources }) }
    : kustomizationAt(folder, project);
  if (!own || !isChanged(request)) return own;
  return { ...own, root: Field.root(withOverlay(isMap(own.root.raw) ? own.root.raw : {}, overlay)) };
}

/** A validator cannot change objects, so nothing is missed without it. */
function skippedGenerator({ owner, field, entry, kind }: ExternalPlugin): Subject[] {
  if (field !== "generators") return [];
  const path = resolve(owner.folder, entry);
  return [
    notInspectedSubject(
      { kind: "", file: relative(".", existsSync(path) ? path : owner.file) },
      {
        reason: `The generator ${kind} is a program, which Plimsoll does not run. The objects that it makes were not checked.`,
        fix: "Pipe in what `kustomize build --enable-alpha-plugins --enable-exec` prints, or record an exception for the rule `coverage`.",
      },
    ),
  ];
}
