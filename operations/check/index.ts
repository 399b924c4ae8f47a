import type { ListFailure } from "../../lib/client/objects";
import { Multimap } from "../../lib/util/multimap";
import { UsageError } from "../../lib/util/errors";
import { withOverrides, type Project, type ProjectOptions } from "../../policy-pack/config/project";
import { BY_DEFAULT, withSources } from "../../policy-pack/config/sources";
import { Evaluation } from "../../policy-pack/engine/evaluation";
import { COVERAGE } from "../../policy-pack/engine/finding";
import type { Rule } from "../../policy-pack/engine/rule";
import type { Subject } from "../../policy-pack/engine/subject";
import type { SubjectResult } from "../../policy-pack/engine/subject-result";
import { UNDIVIDED, type Placement } from "./clusters/cluster";
import { SharedFacts } from "./clusters/shared-facts";
import { describeIgnored, type Report } from "./report";
import { unreadSubject, type InputError, type Item } from "../../policy-pack/inputs/input-error";
import type { LiveCluster } from "../../policy-pack/inputs/cluster/live";
import { isLive, type InputOptions } from "./options";
import { RULES } from "../../policy-pack/rules";
import { mergeReports } from "./merge";
import { requireSomeObject } from "./nothing-judged";
import { Projects } from "./projects";
import { readPaths } from "./read-paths";

const CLUSTER = "<cluster>";
const ASSUMED_ADDRESS = { setting: "gitops.repositories", value: "this folder for the only Git URL", ...BY_DEFAULT };

/** The rules to run on the part of the input to which one plimsoll.yaml applies. */
export interface ProjectRun {
  readonly project: Project;
  readonly rules: readonly Pick<Rule, "id" | "create">[];
}

export interface AssessOptions extends ProjectOptions {
  /** If true, a kind that cannot be listed is not an error when an exception for `coverage` covers it. */
  readonly acceptsExceptedKinds?: boolean;
  /** If true, Helm releases in a live cluster's Secrets count as not inspected unless they are read. */
  readonly reportsUnreadReleases?: boolean;
}

/** Runs every rule on the given paths or on a live cluster, and returns one report. */
export async function check(paths: readonly string[], options: InputOptions): Promise<Report> {
  const runs = await assessEach(paths, options, (project) => ({ project, rules: RULES }), {
    acceptsExceptedKinds: true,
    reportsUnreadReleases: true,
  });
  return requireSomeObject(mergeReports(runs), paths);
}

/** Returns a report for each plimsoll.yaml that applies to some of the input. There is at least one. */
export async function assessEach<StartedRun extends ProjectRun>(
  paths: readonly string[],
  options: InputOptions,
  start: (project: Project) => StartedRun,
  { acceptsExceptedKinds = false, reportsUnreadReleases = false, ...projectOptions }: AssessOptions = {},
): Promise<(StartedRun & { readonly report: Report })[]> {
  const projects = new Projects(options, projectOptions);
  if (options.helmReleases && !isLive(options))
    throw new UsageError("--helm-releases is for a live cluster. Give --context or --kubeconfig too.");
  const ifUnread = reportsUnreadReleases ? "report" : "skip";
  const helmReleases = (options.helmReleases ?? projects.working.render.readReleases) ? "read" : ifUnread;
  const live = isLive(options)
    ? await (
        await import("../../policy-pack/inputs/cluster/live.js")
      ).openCluster(options, options.namespace, helmReleases)
    : undefined;
  const parts = new Map<Project, { run: StartedRun; evaluation: Evaluation; errors: InputError[] }>();
  const facts = new SharedFacts(projects.working);

  function take(item: Item, project: Project, placement = UNDIVIDED): void {
    let part = parts.get(project);
    if (!part) {
      const run = start(live ? withCluster(project, live, options) : project);
      parts.set(project, (part = { run, evaluation: new Evaluation(run.rules, run.project.settings), errors: [] }));
    }
    if (!("identity" in item)) part.errors.push(item);
    judge("identity" in item ? item : unreadSubject(item), project, placement, part.evaluation);
  }

  function judge(subject: Subject, project: Project, placement: Placement, evaluation: Evaluation): void {
    const clusters = placement.clustersOf?.(subject) ?? [placement.home];
    facts.add(subject, project, placement, clusters);
    let first: SubjectResult | undefined;
    for (const { id, name: nameOfCluster } of clusters) {
      // A finding names a cluster other than its object's own only to tell that cluster from others.
      const name = clusters.length === 1 ? placement.home.name : nameOfCluster;
      const placed =
        id === undefined ? subject : { ...subject, cluster: id, identity: { ...subject.identity, cluster: name } };
      const result = evaluation.add(placed, first);
      first ??= result;
    }
  }

  const { empty, ignored, assumesAddress } = await readPaths(paths, options, projects, take);
  for await (const subjects of live?.subjects ?? [])
    for (const subject of subjects) take({ ...subject, isLive: true }, projects.working);
  const { target } = projects.working.settings;
  const audit = options.auditLog && (await loadAuditLogReader().readAuditLogs(options.auditLog, target));
  for (const item of audit?.items ?? []) take(item, projects.working);
  if (parts.size === 0) {
    const advice = "Give YAML or JSON files whose documents have an apiVersion and a kind.";
    throw new UsageError(
      [
        `No Kubernetes object was found in ${paths.join(", ") || "this folder"}.`,
        ...describeIgnored({ ignored }),
        advice,
      ].join(" "),
    );
  }
  for (const error of empty) take(error, projects.working);

  return Promise.all(
    [...parts].map(async ([project, { run, evaluation, errors }], index) => {
      const isWorking = project === projects.working;
      for (const fact of facts.neededBy(project)) evaluation.add(fact);
      const assessment = await evaluation.conclude();
      const excepted = new Set(
        assessment.findings.flatMap(({ rule, verdict, kind, name }) =>
          acceptsExceptedKinds && rule === COVERAGE && verdict === "excepted" && name === undefined ? kind : [],
        ),
      );
      const unlisted = isWorking ? (live?.unlisted ?? []).filter(({ kind }) => !excepted.has(kind)) : [];
      const report = {
        ...assessment,
        errors: [...errors, ...errorsOf(unlisted)],
        sources: [...run.project.sources, ...(assumesAddress && index === 0 ? [ASSUMED_ADDRESS] : [])],
        ignored,
        auditLogs: audit?.logs,
      };
      return { ...run, report };
    }),
  );
}

function loadAuditLogReader() {
  // eslint-disable-next-line @typescript-eslint/no-require-imports -- most checks have no audit log
  return require("../../policy-pack/inputs/audit-log") as typeof import("../../policy-pack/inputs/audit-log");
}

/** Facts from the live cluster override those in files. The `clusterVersion` option overrides both. */
function withCluster(
  project: Project,
  { today, context }: LiveCluster,
  { clusterVersion, helmReleases }: InputOptions,
): Project {
  const cluster = { ...today, version: clusterVersion === undefined ? today.version : undefined };
  const live = withOverrides(project, { cluster }, () => ({ source: "cluster", name: context }));
  const setting = "helm.readReleases";
  const byDefault = project.render.readReleases === undefined ? [{ setting, value: "false", ...BY_DEFAULT }] : [];
  const byFlag = [{ setting, value: "true", source: "flag", name: "--helm-releases" } as const];
  return { ...live, sources: withSources(live.sources, helmReleases ? byFlag : byDefault) };
}

function errorsOf(unlisted: readonly ListFailure[]): InputError[] {
  const kindsByReason = new Multimap<string>();
  for (const { kind, reason } of unlisted) kindsByReason.add(reason, kind);
  return [...kindsByReason.entries()].map(([reason, kinds]) => ({
    file: CLUSTER,
    message: `some kinds were not read. ${reason} Give this user the verb list on them, or mend the API that serves them: ${kinds.toSorted().join(", ")}.`,
  }));
}
