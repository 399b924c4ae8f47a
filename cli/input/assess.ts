import { statSync } from "node:fs";
import { relative, resolve } from "node:path";
import { Option, type Command } from "commander";
import { CannotRun } from "../../policy-pack/cannot-run";
import { openProject, type Project, type ProjectOptions } from "../../policy-pack/config/project";
import { KNOWN_VERSIONS, requireMinor } from "../../policy-pack/config/target";
import { Evaluation } from "../../policy-pack/evaluation";
import type { Rule } from "../../policy-pack/rule";
import type { Settings } from "../../policy-pack/settings";
import { unopenedSubject } from "../../policy-pack/subject";
import type { InputError, Report } from "../output/report";
import { findSources, readFile, readStandardInput, type Item } from "./files";
import { readChart, readKustomization, withoutBases } from "./rendered";

export interface InputOptions {
  readonly target?: string;
  readonly config?: string;
  readonly profile?: Settings["profile"];
  readonly podSecurity?: Settings["podSecurity"];
  readonly clusterVersion?: string;
  readonly staticPods?: readonly string[];
  readonly values?: readonly string[];
  readonly namespace?: string;
}

/** The arguments of every command that reads objects. */
export function addInputOptions(command: Command): Command {
  const collect = (value: string, earlier: string[] = []) => [...earlier, value];
  return command
    .argument("[path...]", "files, folders, charts and kustomizations, or - for standard input (default: this folder)")
    .option(
      "--target <version>",
      `the Kubernetes version to judge against, ${KNOWN_VERSIONS} (default: from plimsoll.yaml, or 1.37)`,
    )
    .option("--config <file>", "the plimsoll.yaml to use (default: $PLIMSOLL_CONFIG, or the nearest one)")
    .addOption(
      new Option("--profile <profile>", "under regulated, good practice blocks too").choices(["default", "regulated"]),
    )
    .addOption(
      new Option("--pod-security <level>", "for pods whose namespace declares no level (default: baseline)").choices([
        "baseline",
        "restricted",
      ]),
    )
    .option("--cluster-version <version>", "the cluster's version today (default: the target)")
    .option("--static-pods <folder>", "a folder whose Pods are static pods (repeatable)", collect)
    .option("-f, --values <file>", "values for a chart (repeatable)", collect)
    .option("-n, --namespace <name>", "the namespace that a chart is installed in");
}

/** The project's settings, overridden by the command line. */
export function openSettings(options: InputOptions, projectOptions: ProjectOptions = {}): Project {
  const configFile = options.config ?? (process.env.PLIMSOLL_CONFIG || undefined);
  const project = openProject(process.cwd(), { ...projectOptions, configFile });
  const { settings } = project;
  for (const folder of options.staticPods ?? []) {
    if (!statSync(folder, { throwIfNoEntry: false })?.isDirectory())
      throw new CannotRun(`--static-pods: ${folder} is not a folder.`);
  }
  return {
    ...project,
    staticPods: [...project.staticPods, ...(options.staticPods ?? []).map((folder) => resolve(folder))],
    settings: {
      ...settings,
      target: options.target === undefined ? settings.target : requireMinor(options.target, "--target"),
      profile: options.profile ?? settings.profile,
      podSecurity: options.podSecurity ?? settings.podSecurity,
      cluster: {
        ...settings.cluster,
        version:
          options.clusterVersion === undefined
            ? settings.cluster.version
            : requireMinor(options.clusterVersion, "--cluster-version"),
      },
    },
  };
}

/** Runs the rules over everything that the command line names. */
export async function assess(
  rules: readonly Pick<Rule, "id" | "create">[],
  paths: readonly string[],
  options: InputOptions,
  project: Project,
): Promise<Report> {
  const evaluation = new Evaluation(rules, project.settings);
  const errors: InputError[] = [];
  for await (const items of readInputs(paths, options, project)) {
    for (const item of items) {
      if ("identity" in item) evaluation.add(item);
      else {
        errors.push(item);
        const why = { reason: "It could not be read.", fix: `Mend the input: ${item.message}` };
        evaluation.add(unopenedSubject({ kind: "", file: item.file }, why, item.line));
      }
    }
  }
  const { assessment } = await evaluation.conclude();
  if (assessment.summary.objects === 0) {
    throw new CannotRun(
      `No Kubernetes object was found in ${paths.join(", ") || "this folder"}. Give YAML or JSON files whose documents have an apiVersion and a kind.`,
    );
  }
  return { ...assessment, errors, configFile: project.configFile && relative(process.cwd(), project.configFile) };
}

async function* readInputs(
  paths: readonly string[],
  options: InputOptions,
  project: Project,
): AsyncGenerator<Iterable<Item>> {
  const named = [...paths.filter((path) => path !== "-"), ...(options.staticPods ?? [])];
  const sources = withoutBases(findSources(paths.length + named.length === 0 ? ["."] : named, project));
  const { values = [], namespace } = options;
  if (
    (values.length > 0 || namespace !== undefined) &&
    !sources.some((source) => "type" in source && source.type === "chart")
  ) {
    throw new CannotRun("--values and --namespace are for a chart, and no folder with a Chart.yaml was given.");
  }

  if (paths.includes("-")) yield await readStandardInput();
  for (const source of sources) {
    if (!("type" in source)) yield [source];
    else if (source.type === "file") yield readFile(source, project);
    else if (source.type === "chart")
      yield await readChart(source, { target: project.settings.target, values, namespace });
    else yield await readKustomization(source);
  }
}
