import { posix } from "node:path";
import { isMap, textOf, valueAt } from "../../../../lib/util/field";
import { listAt, mapAt, textAt } from "../../../../lib/util/raw-values";
import type { Deployment } from "../deployment";
import { NotFollowed, OR_EXCEPT } from "../not-followed";
import { type SourceObject, type Values } from "../objects";
import { renderChart, type Release } from "../release";
import { pathIn, requirePathIn } from "../repositories";
import { repositoryAt, type SourceFolder } from "./source";
import { filesMatching, isPattern } from "./value-files";

/** What a source takes from its Application. */
export interface HelmContext {
  readonly name: string;
  readonly namespace: string;
  readonly sources: readonly Values[];
}

const REMOTE_VALUES = {
  reason: "One of its value files is at a URL or is read by a plugin, and was left out.",
  fix: `Keep the values in the repository, or ${OR_EXCEPT}`,
};

const UNKNOWN_NAME = {
  reason: "The name of one of its value files holds a variable whose value is not in the input.",
  fix: `Name the file without that variable, or ${OR_EXCEPT}`,
};

/** `location` is undefined for a chart in a Helm or OCI repository. */
export function renderHelmSource(
  deployment: Deployment,
  source: Values,
  context: HelmContext,
  location?: SourceFolder,
): Promise<readonly SourceObject[]> {
  const helm = mapAt(source, "helm");
  const ignoreMissingValueFiles = helm.ignoreMissingValueFiles === true;
  const find = ignoreMissingValueFiles ? pathIn : requirePathIn;

  /** Undefined for a file of a remote chart. */
  function locate(name: string): { root: string; path: string } | undefined {
    const [, ref, path = ""] = /^\$([^/]+)\/(.*)/.exec(name) ?? [];
    if (ref === undefined)
      return location && { root: location.root, path: posix.join(name.startsWith("/") ? "" : location.path, name) };
    const other = context.sources.find((one) => one.ref === ref);
    if (!other) throw new NotFollowed("One of its value files names a `ref` that no source has.", "Correct the name.");
    // The first folder shows which repository this is, even if the file is optional and missing.
    const first = path.replace(/\/.*/, "");
    return { root: deployment.locate(repositoryAt(other), isPattern(first) ? "" : first), path };
  }

  function localFile(name: string): string | undefined {
    const place = locate(name);
    return place && find(place.root, place.path);
  }

  function matchesOf(pattern: string): string[] {
    const place = locate(pattern);
    if (!place) throw new NotFollowed("One of its value files is a pattern for the files of a remote chart.");
    const matches = filesMatching(place.root, place.path);
    if (matches.length > 0 || ignoreMissingValueFiles) return matches;
    throw new NotFollowed("One of its value files is a pattern that matches no file.", "Correct the pattern.");
  }

  const names = listAt(helm, "valueFiles").map((name) => withEnvironment(textOf(name), context));
  const files = names.filter((name) => !name.includes("://"));
  if (files.length < names.length) deployment.gaps.push(REMOTE_VALUES);
  if (files.some((name) => /\$\{|\{\{|\$ARGOCD_|<no value>/.test(name))) deployment.gaps.push(UNKNOWN_NAME);
  // A file that is also listed by its name keeps that place.
  const listed = files.map((name) => (isPattern(name) ? undefined : localFile(name)));
  const valueFiles = files.flatMap((name, index) =>
    isPattern(name) ? matchesOf(name).filter((file) => !listed.includes(file)) : (listed[index] ?? []),
  );
  const fromFiles = listAt(helm, "fileParameters").map((entry) => {
    const value = localFile(textAt(entry, "path"));
    if (value === undefined) throw new NotFollowed("One of its `fileParameters` is not in the repository.");
    // Helm would read what follows an equals sign in the name as the path of another file.
    if (textAt(entry, "name").includes("="))
      throw new NotFollowed("The name of one of its `fileParameters` has an equals sign.", "Correct the name.");
    return { name: textAt(entry, "name"), value, as: "file" as const };
  });
  return renderChart(deployment, {
    chart: location?.folder ?? remoteChartOf(source),
    release: textAt(helm, "releaseName") || context.name,
    namespace: textAt(helm, "namespace") || context.namespace || "default",
    valueFiles: [...new Set(valueFiles)],
    chartValueFiles: location ? [] : files.filter((name) => !name.startsWith("$")),
    ignoreMissingValueFiles,
    values: [isMap(helm.valuesObject) ? helm.valuesObject : textAt(helm, "values")],
    set: [
      ...listAt(helm, "parameters").map((entry) => ({
        name: textAt(entry, "name"),
        value: withEnvironment(textAt(entry, "value"), context),
        as: valueAt(entry, ["forceString"]) === true ? ("string" as const) : undefined,
      })),
      ...fromFiles,
    ],
    apiVersions: listAt(helm, "apiVersions").map(textOf),
    kubeVersion: textAt(helm, "kubeVersion") || undefined,
    isTemplated: true,
    skipCrds: helm.skipCrds === true,
    skipSchemaValidation: helm.skipSchemaValidation === true,
  });
}

function remoteChartOf(source: Values): Release["chart"] {
  const [url, name, version] = ["repoURL", "chart", "targetRevision"].map((key) => textAt(source, key)) as [
    string,
    string,
    string,
  ];
  if (!name) return version.includes(":") ? `${url}@${version}` : `${url}${version && `:${version}`}`;
  // An OCI registry is written without a scheme.
  return {
    repository: url.includes("://") ? url : `oci://${url}`,
    name,
    version: version && version !== "HEAD" ? version : undefined,
  };
}

/** The other variables of Argo CD's build environment, such as the commit, stay unknown. */
function withEnvironment(text: string, { name, namespace }: HelmContext): string {
  const known: Values = { ARGOCD_APP_NAME: name, ARGOCD_APP_NAMESPACE: namespace };
  return text.replace(/\$(?:\{(ARGOCD_\w+)\}|(ARGOCD_\w+))/g, (whole, braced?: string, bare?: string) =>
    textOf(known[braced ?? bare ?? ""] ?? whole),
  );
}
