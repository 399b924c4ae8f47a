import { join, resolve } from "node:path";
import { formatMinor, type Minor } from "../../../lib/kubernetes/version";
import { peekDocument, peekText } from "../../../lib/util/yaml/peek-file";
import { itemsInText } from "../files/read";
import type { Source } from "../files/sources";
import type { InputError, Item } from "../input-error";
import { MESSAGE_OMITTED, programError, shellCommand, yamlErrorLineIn } from "../renderer-errors";
import { explainHelmError } from "./errors";
import { renderChart } from "./render";

export interface ChartOptions {
  readonly target: Minor;
  readonly values: readonly string[];
  readonly namespace?: string;
}

export async function readChart(
  { path, isNamed }: Source,
  { target, values, namespace = "default" }: ChartOptions,
): Promise<Item[]> {
  // A library chart has no objects of its own.
  if (!isNamed && peekDocument(join(path, "Chart.yaml"))?.get("type").text() === "library") return [];
  // Helm would take "-" for its own standard input, which is empty, and go on without the values.
  const valueFiles = values.map((file) => (file === "-" ? resolve(file) : file));
  const result = await renderChart({ chart: resolve(path), release: "release", target, valueFiles, namespace });
  if (result.status === "failed") return [helmFailure(path, result.stderr, { target, values, namespace })];
  if (result.status !== "done") return [programError(path, "Helm", result)];
  // Helm prints a comment before each object that names the template that it came from.
  return result.stdout.split(/^(?=---\n# Source: )/m).flatMap((text) => {
    const template = /^# Source: [^/\n]+\/(.+)/m.exec(text)?.[1] ?? "";
    return [...itemsInText(text, { file: join(path, template), isRendered: true, defaultNamespace: namespace })];
  });
}

function helmFailure(chart: string, stderr: string, { target, values, namespace }: Required<ChartOptions>): InputError {
  const { cause, file, line, quotation } = explainHelmError(stderr);
  const valuesFile = values.find((name) =>
    [name, resolve(name)].some((as) => stderr.includes(`failed to parse ${as}:`) || stderr.includes(`open ${as}:`)),
  );
  const errorFile = valuesFile ?? join(chart, file ?? "");
  // Text that appears in the template did not come from a value, so it is safe to quote.
  const isInTemplate = quotation !== undefined && peekText(errorFile).includes(quotation);
  const flags = [`--kube-version=${formatMinor(target)}.0`, `--namespace=${namespace}`];
  const command = shellCommand(
    "helm",
    "template",
    "release",
    chart,
    ...flags,
    ...values.map((name) => `--values=${name}`),
  );
  return {
    file: errorFile,
    line: valuesFile !== undefined || file === "values.yaml" ? yamlErrorLineIn(errorFile) : line,
    message: `Helm could not render the chart: ${cause}${isInTemplate ? ` (${quotation})` : ""}. ${MESSAGE_OMITTED} \`${command}\`.`,
  };
}
