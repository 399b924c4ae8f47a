import { resolve } from "node:path";
import { formatMinor } from "../../../lib/kubernetes/version";
import { isFolder } from "../../../lib/util/paths";
import { truncatedList } from "../../../lib/util/wording";
import { peekText } from "../../../lib/util/yaml/peek-file";
import {
  messageOmitted,
  renderFailure,
  yamlErrorLineIn,
  type Cause,
  type RenderError,
  type RenderFailure,
} from "../renderer-errors";
import { dependsOnValues, explainHelmError } from "./errors";
import type { ReleaseRequest } from "./release-request";

export const CHECK_VALUES = "Check the values of the release.";

export function releaseFailure(request: ReleaseRequest, error: RenderError, ending?: string): RenderFailure {
  const { file, line } = error.file === undefined ? request : { file: error.file, line: error.line };
  const { chart } = request;
  const needs =
    error.needs ?? (typeof chart === "string" && isFolder(chart) ? [{ setting: "ignore", entry: chart }] : []);
  return renderFailure("Helm could not render the chart", { ...error, needs, file, line }, ending);
}

export interface FailedRun {
  readonly stderr: string;
  readonly undecidedApis?: readonly string[];
  /** Undefined for a chart outside the repository. */
  readonly fileOfTemplate?: (template: string) => string;
}

export function helmFailure(
  request: ReleaseRequest,
  { stderr, undecidedApis, fileOfTemplate }: FailedRun,
): RenderFailure {
  const error = explainHelmError(stderr);
  const valueFiles = [...(request.valueFiles ?? []), ...(request.lastValueFiles ?? [])];
  const valuesFile = valueFiles.find((name) =>
    ["failed to parse", "open", "read"].some((verb) => stderr.includes(`${verb} ${resolve(name)}:`)),
  );
  const template = error.file === undefined ? undefined : fileOfTemplate?.(error.file);
  const file = valuesFile ?? template;
  const text = template === undefined ? "" : peekText(template);

  // Text that appears in the template did not come from a value, so it is safe to quote.
  const quotation = error.quotation !== undefined && text.includes(error.quotation) ? ` (${error.quotation})` : "";
  const location = error.file !== undefined && file === undefined ? `, in ${error.file}` : "";
  const isYaml = file !== undefined && (valuesFile !== undefined || error.file === "values.yaml");
  const details = {
    cause: error.cause + quotation + location,
    ...adviceFor(request, stderr, text, undecidedApis, error.fix),
    file,
    line: isYaml ? yamlErrorLineIn(file) : error.line,
  };
  return releaseFailure(request, details, messageOmitted(fileOfTemplate && commandFor(request, valueFiles)));
}

function adviceFor(
  { valuesAdvice = CHECK_VALUES }: ReleaseRequest,
  stderr: string,
  template: string,
  undecidedApis: readonly string[] | undefined,
  fix: string | undefined,
): Omit<Cause, "cause"> {
  if (undecidedApis)
    return {
      fix: `It renders for a cluster that serves ${truncatedList(undecidedApis, 5)}. List those that yours serves under \`cluster.apiVersions\` in plimsoll.yaml.`,
      setting: "cluster.apiVersions",
      needs: [],
    };
  if (fix !== undefined || !dependsOnValues(stderr)) return { fix };
  const lookup = /\blookup\s+["(.$]/.test(template) ? " The template calls `lookup`, which finds nothing here." : "";
  return { fix: valuesAdvice + lookup };
}

/** Undefined if some values are not in files, since the command would then print them or not fail in the same way. */
function commandFor(request: ReleaseRequest, valueFiles: readonly string[]): string[] | undefined {
  const { chart, release, namespace, project, values = [], set = [], chartValueFiles = [] } = request;
  if (typeof chart !== "string" || values.length + set.length + chartValueFiles.length > 0) return undefined;
  const flags = [`--kube-version=${formatMinor(project.settings.target)}.0`, `--namespace=${namespace}`];
  return ["helm", "template", release, chart, ...flags, ...valueFiles.map((name) => `--values=${name}`)];
}
