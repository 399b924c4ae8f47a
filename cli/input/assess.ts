import { statSync } from "node:fs";
import { relative, resolve } from "node:path";
import { Option, type Command } from "commander";
import { CannotRun } from "../../policy-pack/cannot-run";
import { openProject, type Project, type ProjectOptions } from "../../policy-pack/config/project";
import { KNOWN_VERSIONS, requireMinor } from "../../policy-pack/config/target";
import { Evaluation } from "../../policy-pack/evaluation";
import type { Rule } from "../../policy-pack/rule";
import type { Settings } from "../../policy-pack/settings";
import { unopenedSubject, type Subject } from "../../policy-pack/subject";
import type { InputError, Report } from "../output/report";
import { findSources, readFile, readStandardInput, type Item } from "./files";
import { ParseAhead } from "./parse-ahead";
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
  readonly context?: string;
  readonly kubeconfig?: string;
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
    .option("-n, --namespace <name>", "the namespace that a chart goes in, or the only one to read from a cluster")
    .option("--context <name>", "read the live cluster of this kubeconfig context")
    .option("--kubeconfig <file>", "read a live cluster through this kubeconfig");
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
  const live = isLive(options) ? await (await import("./live.js")).openCluster(options, options.namespace) : undefined;
  const { settings } = project;
  // What a cluster says of itself is better than what a file says of it, but the command line has the last word.
  const cluster = live && {
    version: options.clusterVersion === undefined ? live.today.version : settings.cluster.version,
    featureGates: { ...settings.cluster.featureGates, ...live.today.featureGates },
  };
  const evaluation = new Evaluation(rules, { ...settings, cluster: cluster ?? settings.cluster });
  const errors: InputError[] = [];

  for await (const items of readInputs(paths, options, project)) {
    for (const item of items) {
      if (!("identity" in item)) errors.push(item);
      evaluation.add("identity" in item ? item : unreadSubject(item));
    }
  }
  for await (const subjects of live?.subjects ?? []) for (const subject of subjects) evaluation.add(subject);

  const assessment = await evaluation.conclude();
  if (assessment.summary.objects === 0) {
    throw new CannotRun(
      `No Kubernetes object was found in ${paths.join(", ") || (live ? "the cluster" : "this folder")}. Give YAML or JSON files whose documents have an apiVersion and a kind.`,
    );
  }
  return { ...assessment, errors, configFile: project.configFile && relative(process.cwd(), project.configFile) };
}

function isLive({ context, kubeconfig }: InputOptions): boolean {
  return context !== undefined || kubeconfig !== undefined;
}

function unreadSubject({ file, line, message }: InputError): Subject {
  const fix = message.charAt(0).toUpperCase() + message.slice(1);
  return unopenedSubject(
    { kind: "", file },
    { reason: "This could not be read, so what it holds is not known.", fix },
    line,
  );
}

async function* readInputs(
  paths: readonly string[],
  options: InputOptions,
  project: Project,
): AsyncGenerator<Iterable<Item>> {
  const named = [...paths.filter((path) => path !== "-"), ...(options.staticPods ?? [])];
  const isDefault = paths.length + named.length === 0 && !isLive(options);
  const sources = withoutBases(findSources(isDefault ? ["."] : named, project));
  const { values = [], namespace } = options;
  if (!sources.some((source) => "type" in source && source.type === "chart")) {
    if (values.length > 0) throw new CannotRun("--values is for a chart, and no folder with a Chart.yaml was given.");
    if (namespace !== undefined && !isLive(options))
      throw new CannotRun("--namespace is for a chart or a live cluster, and neither was given.");
  }

  if (paths.includes("-")) yield await readStandardInput();
  const ahead = ParseAhead.ifWorthIt(
    sources.flatMap((source) => ("type" in source && source.type === "file" ? source : [])),
  );
  try {
    for (const source of sources) {
      if (!("type" in source)) yield [source];
      else if (source.type === "file") yield readFile(source, project, await ahead?.next());
      else if (source.type === "chart")
        yield await readChart(source, { target: project.settings.target, values, namespace });
      else yield await readKustomization(source);
    }
  } finally {
    ahead?.stop();
  }
}
