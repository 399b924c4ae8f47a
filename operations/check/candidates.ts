// Makes a candidate of each source whose objects must be known before the input can be divided into clusters.
import { dirname, relative } from "node:path";
import { realPathOf } from "../../lib/util/paths";
import { peekText } from "../../lib/util/yaml/peek-file";
import { notInspectedSubject } from "../../policy-pack/engine/subject";
import type { FileText } from "../../policy-pack/inputs/files/read";
import { isUnlisted, type Source } from "../../policy-pack/inputs/files/sources";
import { isTemplateFile, isYtt, unrenderedSubject } from "../../policy-pack/inputs/files/templates";
import { arePatches } from "../../policy-pack/inputs/files/unlisted";
import { Priority } from "../../policy-pack/inputs/gitops/follow";
import { deployerKindOf, holdsFluxKustomization, mayDeployFolders } from "../../policy-pack/inputs/gitops/kinds";
import { parseRendered, parseTexts, withDefaultNamespace, type Parsed } from "../../policy-pack/inputs/gitops/objects";
import { Repositories } from "../../policy-pack/inputs/gitops/repositories";
import type { Candidate } from "../../policy-pack/inputs/gitops/root";
import { renderReleasesOf } from "../../policy-pack/inputs/helm/read";
import type { Kustomizations } from "../../policy-pack/inputs/kustomize/bases";
import { kustomizationFileIn } from "../../policy-pack/inputs/kustomize/kustomization-file";
import type { Rendered } from "../../policy-pack/inputs/rendered";
import type { RenderFailure } from "../../policy-pack/inputs/renderer-errors";
import type { InputOptions } from "./options";
import type { Projects } from "./projects";

const UNUSED_COMPONENT = {
  reason:
    "This is a kustomize Component that nothing in the input uses. It cannot be built alone, so its patches were not judged.",
  fix: "Check it together with an overlay that lists it under `components`, or name its folder under `ignore`.",
};

const BESIDE_CHART = {
  reason: "This kustomization is in a chart's folder. The chart was rendered, and the kustomization was not built.",
  fix: "Pipe in what `kustomize build` prints, and record an exception for the rule `coverage`.",
};

export class Candidates {
  private readonly signs = new Map<string, { hasWorkload: boolean; mayDeploy: boolean; isFlux: boolean }>();

  constructor(
    /** The folders and files on the command line. */
    private readonly paths: readonly string[],
    private readonly options: InputOptions,
    private readonly projects: Projects,
    private readonly kustomizations: Kustomizations,
  ) {}

  /** Undefined for a file that turns out to hold no GitOps object. */
  ofFile(source: Source, file: FileText): Candidate | undefined {
    if ((!source.isNamed && isTemplateFile(source.path)) || isYtt(file.text)) return undefined;
    const parsed = parseTexts([file], source.project);
    const values = parsed.objects.map(({ value }) => value);
    if (!values.some(deployerKindOf) || (isUnlisted(source) && arePatches(source.path, values))) return undefined;
    return this.candidate(source, mayDeployFolders(file.text), () => Promise.resolve([parsed]));
  }

  ofFolder(source: Source): Candidate {
    const { path, realPath, project, type } = source;
    if (type === "chart") {
      const { values = [], namespace } = this.options;
      const file = kustomizationFileIn(path);
      const unbuilt = file === undefined ? [] : [notInspectedSubject({ kind: "Kustomization", file }, BESIDE_CHART)];
      const load = async () => [
        ...(await renderReleasesOf(source, { values, namespace })).map((result) => parse(result, source)),
        parseTexts([], project, unbuilt),
      ];
      // These ask for the chart as the user has set it up, whatever else deploys it.
      const isListed = project.render.charts.some((chart) => realPathOf(chart.path) === realPath);
      return {
        ...this.candidate(source, false, load),
        isPinned: isListed || values.length > 0 || namespace !== undefined,
        hasOnlyDefaults: !isListed && values.length === 0,
      };
    }
    const listing = this.kustomizations.listingOf(realPath);
    const isTemplate = listing?.isTemplate === true && !source.isNamed;
    if (isTemplate || listing?.isComponent) {
      const file = kustomizationFileIn(path) ?? path;
      const subject = isTemplate
        ? unrenderedSubject(file, "a template for a kustomization")
        : notInspectedSubject({ kind: "Component", file }, UNUSED_COMPONENT);
      return this.candidate(source, false, () => Promise.resolve([parseTexts([], project, [subject])]));
    }
    const signs = [...this.kustomizations.treeOf(path)].map((file) => this.signsIn(file));
    const mayDeploy = signs.some((one) => one.mayDeploy);
    // Flux itself builds the folder that holds its Kustomizations, and lets that read any file.
    const request = { folder: path, project, anyFileInRepository: signs.some((one) => one.isFlux) || undefined };
    const build = async () => [
      parse(this.withBrokenBases(await loadBuilder().buildKustomization(request), path), source),
    ];
    return this.candidate(source, mayDeploy, build);
  }

  /** The files of workloads that a root is built from, or that it deploys. Patches are not among them. */
  workloadFilesOf({ type, path }: Source, reached: ReadonlySet<string>): string[] {
    const paths = [...(type === "kustomization" ? this.kustomizations.treeOf(path) : []), ...reached];
    const inputs = new Set(paths.flatMap((one) => this.kustomizations.listingOf(one)?.inputs ?? []));
    return paths.filter((file) => !inputs.has(file) && this.signsIn(file).hasWorkload);
  }

  /** Once an overlay is ignored, its bases are built by themselves, so those that are broken must be ignored with it. */
  private withBrokenBases(result: Rendered | RenderFailure, folder: string): Rendered | RenderFailure {
    if (result.status === "done" || result.needs?.[0]?.setting !== "ignore") return result;
    const bases = this.kustomizations.brokenIn(folder, result.file).map((path) => relative(".", path));
    const entries = new Set([folder, ...bases]);
    return { ...result, needs: [...entries].map((entry) => ({ setting: "ignore", entry })) };
  }

  private candidate(source: Source, deploysFolders: boolean, load: Candidate["load"]): Candidate {
    const { path, realPath, project, type } = source;
    const isBootstrap = /(?:^|[\\/])(?:flux-system|gotk-sync\.yaml)$/.test(path);
    const ifDeploying = isBootstrap ? Priority.bootstrap : type === "file" ? Priority.file : Priority.deploysFolders;
    const folder = type === "file" ? dirname(path) : path;
    return {
      path,
      realPath,
      priority: deploysFolders ? ifDeploying : Priority.other,
      isPinned: false,
      load,
      repositories: () => new Repositories(folder, [".", ...this.paths], [this.projects.working, project]),
    };
  }

  private signsIn(file: string) {
    let signs = this.signs.get(file);
    if (!signs) {
      const text = peekText(file);
      const hasWorkload = /\bcontainers["']?:/.test(text) && !text.includes("openAPIV3Schema");
      this.signs.set(
        file,
        (signs = { hasWorkload, mayDeploy: mayDeployFolders(text), isFlux: holdsFluxKustomization(text) }),
      );
    }
    return signs;
  }
}

function loadBuilder() {
  // eslint-disable-next-line @typescript-eslint/no-require-imports -- A check of charts or files starts sooner without it.
  return require("../../policy-pack/inputs/kustomize/build") as typeof import("../../policy-pack/inputs/kustomize/build");
}

function parse(result: Rendered | RenderFailure, { project }: Source): Parsed & { destination?: string } {
  if (result.status === "failed") {
    const { file, line, message, setting, needs } = result;
    return parseTexts([], project, [{ file, line, message, setting, needs }]);
  }
  const { objects, others } = parseRendered(result, project);
  const placed = withDefaultNamespace(objects, result.defaultNamespace).map((object) => ({
    ...object,
    writtenAs: undefined,
  }));
  return { objects: placed, others, destination: result.cluster };
}
