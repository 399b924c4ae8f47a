import { relative } from "node:path";
import { formatMinor } from "../../../lib/kubernetes/version";
import type { Project } from "../../config/project";
import { notInspectedSubject } from "../../engine/subject";
import { apiNamed, covered, customApisAsked, namesOf, servedApis } from "../helm/capabilities";
import { allCharts } from "../helm/dependencies";
import { addsToCheck, describeSkippedBranches } from "../helm/skipped-branches";
import { copyCharts } from "./copy";
import { runKustomize, type Build, type BuildResult } from "./run";
import type { Tree } from "./tree";

/** Builds the copy of a tree that has `helmCharts`, as for a cluster at the target. */
export async function buildWithCharts(
  copy: Build,
  tree: Tree,
  scratch: string,
  project: Project,
): Promise<BuildResult> {
  const { target, cluster } = project.settings;
  const asked = customApisAsked((await copyCharts(tree, scratch, project.render)).flatMap(allCharts));
  const buildWith = (custom: readonly string[]) => {
    const apis = namesOf([...servedApis(target), ...custom.map(apiNamed)]);
    const helm = [`--helm-kube-version=${formatMinor(target)}.0`, `--helm-api-versions=${apis.join()}`];
    return runKustomize({ ...copy, flags: [...copy.flags, "--enable-helm", ...helm], helmFolder: scratch });
  };
  const stated = cluster.apiVersions ?? [];
  const result = await buildWith([...stated, ...covered(asked, stated)]);
  if (result.status !== "done" || cluster.apiVersions || asked.length === 0) return result;

  const other = await buildWith(asked);
  if (other.status === "done" && !addsToCheck(result.stdout, other.stdout)) return result;
  const identity = { kind: "Kustomization", file: relative(".", tree.top.file) };
  return { ...result, notInspected: [notInspectedSubject(identity, describeSkippedBranches(asked))] };
}
