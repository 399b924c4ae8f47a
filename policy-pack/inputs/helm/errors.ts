import {
  causeOf,
  DOWNLOAD_CAUSES,
  PROGRAM_CAUSES,
  YAML_CAUSES,
  type Causes,
  type RenderError,
} from "../renderer-errors";

const HELM_CAUSES: Causes = [
  [/^execution error at/, "the chart refused its values, through `required` or `fail`"],
  [/^parse error (?:at|in)/, "a template has a syntax error or names an unknown function"],
  [
    /^chart requires kubeVersion/,
    "the chart's kubeVersion rules out the target",
    "Take a version of the chart that supports the target, or change `target`.",
  ],
  [/^values don't meet the specifications/, "the values do not match the chart's values.schema.json"],
  [/^library charts/, "it is a library chart, which has no objects of its own", "Check a chart that depends on it."],
  [/^error unpacking subchart/, "something in charts/ is not a valid chart"],
  [/^validation: |^cannot load Chart\.yaml|^invalid chart apiVersion/, "its Chart.yaml is not valid"],
  [/^unsupported chart version/, "this Helm does not know the apiVersion in Chart.yaml"],
  [/^cannot load (?:requirements\.|Chart\.lock)/, "its requirements.yaml or its lock file is not valid"],
  [/^Chart\.yaml file is missing|^unable to detect chart/, "it has no Chart.yaml, or its .helmignore names that file"],
  [/^.*larger than the maximum/, "a file in the chart is too large for Helm", "Name that file in .helmignore."],
  [/^(?:error evaluating symlink|cannot load irregular file)/, "the chart holds a broken link or a special file"],
  [/^.*(?:double-star|syntax error in pattern)/, "its .helmignore has a pattern that Helm does not accept"],
  [/^.*(?:gzipped archive|valid chart file|load chart archive)/, "the chart's archive is damaged"],
  [/^release name/, "the release's name is not valid", "Use at most 53 lower-case letters, digits, dots and hyphens."],
  [/^failed parsing --set/, "a parameter's name or value is not of the form that `--set` takes"],
  [/^(?:chart dependencies processing failed: )?type mismatch on/, "the values for a subchart are not a map"],
  [/^chart dependencies processing failed/, "a dependency's `import-values`, `condition` or values are not valid"],
  [
    /missing in charts\//,
    "a dependency is missing in charts/",
    "Put it there, or give its `repository` in Chart.yaml. Check that .helmignore does not name it.",
  ],
  [/no template ".*" associated/, "a template includes one that is not defined, as when a library chart is missing"],
  [/nested reference name/, "templates include each other without end"],
  [/nil pointer evaluating|of (?:untyped nil|nil pointer)/, "a template reads below a value that is not set"],
  [
    /wrong type for value|can't evaluate field|range can't iterate|incompatible types|invalid value; expected|interface conversion/,
    "a value is missing, or is not of the type that a template expects",
  ],
  [/executing "|^rendering template failed/, "a function or an expression in a template failed"],
  ...YAML_CAUSES,
  [/no such file or directory|^path .* not found/, "there is no such file"],
  [/is a directory/, "a values file is a folder"],
  ...DOWNLOAD_CAUSES,
  ...PROGRAM_CAUSES,
  [/^repo \S+ not found|no cached repo found/, "Helm does not know the repository's name", "Run `helm repo add`."],
  [/could not find protocol handler/, "Helm has no plugin for the repository's protocol"],
  [/is not a valid chart repository/, "the address is not that of a chart repository"],
  [
    /not found|404 Not Found|no chart (?:name|version) found|could not locate a version|unable to locate any tags/,
    "the chart, its version or its repository was not found",
  ],
  [/improper constraint|invalid (?:reference|tag)/, "the chart's version or address is not valid"],
];

const TEMPLATE =
  /^(?:(?:execution|parse) error (?:at|in) \(|YAML parse error on |template: )?[\w.-]+\/([\w./-]+)(?::(\d+))?[:)]/;

/** Whether other values might mend the error. */
export const dependsOnValues = (stderr: string) =>
  /execution error at|executing "|values don't meet the specifications/.test(stderr);

/** The returned `file` is relative to the chart's folder. */
export function explainHelmError(stderr: string): RenderError {
  // Helm prints its warnings before the error.
  const error = /^Error: ([^]*)/m.exec(stderr)?.[1] ?? stderr;
  const known = causeOf(error, HELM_CAUSES);
  if (error.startsWith("cannot load values.yaml")) return { ...known, file: "values.yaml" };

  const [, file, line] = TEMPLATE.exec(error) ?? [];
  const yamlLine = /yaml: line (\d+): /.exec(error)?.[1];
  if (error.startsWith("YAML parse error"))
    return {
      file,
      cause: `in ${yamlLine === undefined ? "" : `line ${yamlLine} of `}what the template renders, ${known.cause}`,
    };
  const message = /^execution error at \(.*?\): (.*)/.exec(error)?.[1];
  return {
    ...known,
    file,
    line: line === undefined ? undefined : Number(line),
    quotation: message === undefined ? / at <(.+?)>:/.exec(error)?.[1] : `"${message}"`,
  };
}
