import { causeOf, DOWNLOAD_CAUSES, YAML_CAUSES, type Causes, type RenderError } from "../renderer-errors";

const HELM_CAUSES: Causes = [
  [/^execution error at/, "the chart refused its values, through `required` or `fail`"],
  [/^parse error at/, "a template has a syntax error or names an unknown function"],
  [/^chart requires kubeVersion/, "the chart's kubeVersion rules out the target"],
  [/^values don't meet the specifications/, "the values do not match the chart's values.schema.json"],
  [/^library charts/, "it is a library chart, which has no objects of its own"],
  [/^validation: |^cannot load Chart\.yaml/, "its Chart.yaml is not valid"],
  [/missing in charts\//, "a dependency is missing in charts/, which `helm dependency build` fetches"],
  [/nil pointer evaluating/, "a template reads below a value that is not set"],
  [/executing "/, "a function or an expression in a template failed"],
  ...YAML_CAUSES,
  [/no such file or directory/, "there is no such file"],
  ...DOWNLOAD_CAUSES,
  [/not found|no chart (?:name|version) found/, "the chart, its version or its repository was not found"],
];

const TEMPLATE =
  /^(?:(?:execution|parse) error at \(|YAML parse error on |template: )?[\w.-]+\/([\w./-]+)(?::(\d+))?[:)]/;

/** The returned `file` is relative to the chart's folder. */
export function explainHelmError(stderr: string): RenderError {
  // Helm prints its warnings before the error.
  const error = /^Error: ([^]*)/m.exec(stderr)?.[1] ?? "";
  const cause = causeOf(error, HELM_CAUSES);
  if (error.startsWith("cannot load values.yaml")) return { cause, file: "values.yaml" };

  const [, file, line] = TEMPLATE.exec(error) ?? [];
  const yamlLine = /yaml: line (\d+): /.exec(error)?.[1];
  if (error.startsWith("YAML parse error"))
    return {
      file,
      cause: `in ${yamlLine === undefined ? "" : `line ${yamlLine} of `}what the template renders, ${cause}`,
    };
  const message = /^execution error at \(.*?\): (.*)/.exec(error)?.[1];
  return {
    cause,
    file,
    line: line === undefined ? undefined : Number(line),
    quotation: message === undefined ? / at <(.+?)>:/.exec(error)?.[1] : `"${message}"`,
  };
}
