import { Field, holdsUnknown } from "../../lib/util/field";
import { UNRENDERED_RELEASE } from "../../lib/kubernetes/helm-release";
import { impliedManifest } from "../../lib/kubernetes/manifest";
import type { Unreadable } from "../engine/contents";
import { dependsOnValues, explainHelmError } from "../inputs/helm/errors";
import { describeSkippedBranches, gapIn } from "../inputs/helm/skipped-branches";
import { notInspectedSubject, type Subject } from "../engine/subject";
import { subjectsInText } from "../inputs/files/text-subjects";
import { readAsset } from "./assets";
import type { Operation } from "./operation";
import { namespaceOf, renderReleaseResource, type ReleaseResult } from "./release-chart";
import type { Resource } from "./resource";

type NotInspectedReason = Omit<Unreadable, "field">;

const RENDERED_FROM = [
  "chart",
  "name",
  "namespace",
  "version",
  "repositoryOpts",
  "values",
  "valueYamlFiles",
  "postrender",
  "skipCrds",
  "disableWebhooks",
  "dependencyUpdate",
];

export const RELEASE = "kubernetes:helm.sh/v3:Release";

/** If a release pins its `version`, the pack cannot tell that the provider has left out an unknown argument. */
export const RELEASE_CAVEAT =
  "A Helm release with a `version` is previewed without its `valueYamlFiles` or `repositoryOpts` if they are not known yet. " +
  "Providers before 4.30 also leave out unknown entries of `values`. `pulumi up` checks the release again in full.";

const OR_USE_CHART = "or use helm.v4.Chart, whose objects the pack sees.";

const NOT_KNOWN_YET: NotInspectedReason = {
  reason: "An argument of the release is not known yet.",
  fix: "Nothing for now: `pulumi up` renders and judges it before it is installed.",
  isKnownLater: true,
};
const POST_RENDERED: NotInspectedReason = {
  reason: "The release has a post-renderer, which the pack does not run.",
  fix: `Record an exception, ${OR_USE_CHART}`,
};
const VALUES_UNREADABLE: NotInspectedReason = {
  reason: "One of the release's value files cannot be read.",
  fix: `Give it as a local file, ${OR_USE_CHART}`,
};

/** CrossGuard sees a Helm release as one opaque resource, so its chart is rendered here. */
export async function releaseSubjects(
  resource: Resource,
  { settings, folder, isPreview }: Operation,
  cluster: string,
): Promise<Subject[]> {
  const { name, urn, props } = resource;
  const notInspected = (why: NotInspectedReason) => notInspectedSubject({ kind: "Release", name, urn }, why);
  const unrendered = (why: NotInspectedReason) => [
    withChart(
      { ...notInspected(why), cluster },
      { chart: props.chart, version: props.version, values: props.values, repositoryOpts: props.repositoryOpts },
    ),
  ];
  const release = Field.root(props);
  // The provider leaves out some unknown arguments, but it fills in the version only when all of them are known.
  const hidesUnknown = isPreview && props.version === "";
  if (hidesUnknown || RENDERED_FROM.some((key) => holdsUnknown(props[key]))) return [notInspected(NOT_KNOWN_YET)];
  if (release.get("postrender").text()) return unrendered(POST_RENDERED);
  const fileValues = await readValueFiles(release, folder);
  if (!fileValues) return unrendered(VALUES_UNREADABLE);

  const result = await renderReleaseResource(
    release,
    [...fileValues, JSON.stringify(props.values ?? {})],
    settings,
    folder,
  );
  if (result.status !== "done") return unrendered(renderFailureReason(result, isPreview));

  const origin = { urn, cluster, defaultNamespace: namespaceOf(release), isRendered: true, isFinal: true };
  const subjects = [...subjectsInText(result.stdout, origin)].map((item) =>
    "identity" in item ? item : notInspected({ reason: `A rendered object cannot be read: ${item.message}` }),
  );
  const gap = gapIn(result, "Check the release's values, or record an exception for the rule `coverage`.");
  return gap ? [...subjects, notInspected(gap)] : subjects;
}

/** Shows rules the release's arguments, since the chart's name and version may still tell which add-on it is. */
function withChart(subject: Subject, props: unknown): Subject {
  const manifest = impliedManifest(subject.root.embed(props), UNRENDERED_RELEASE);
  subject.contents.manifests.push(manifest);
  subject.contents.markUnderstood(manifest);
  return subject;
}

/** The provider merges these into `values` before the pack sees them, unless its own configuration is still unknown. */
async function readValueFiles(release: Field, folder: string): Promise<Buffer[] | undefined> {
  const assets = release.get("valueYamlFiles").items();
  const contents = await Promise.all(assets.map((asset) => readAsset(asset, folder)));
  return contents.every((content) => content !== undefined) ? contents : undefined;
}

function renderFailureReason(
  result: Exclude<ReleaseResult, { status: "done" }>,
  isPreview: boolean,
): NotInspectedReason {
  if (result.status === "refused") return { reason: `The chart cannot be rendered: ${result.cause}.`, fix: result.fix };
  if (result.status === "missing")
    return {
      reason: "Helm is not on PATH, so the release's objects cannot be seen.",
      fix: `Install Helm, ${OR_USE_CHART}`,
    };
  if (result.status === "timed-out")
    return {
      reason: `Helm did not finish in ${result.seconds} s.`,
      fix: `Check the way to the chart's repository, ${OR_USE_CHART}`,
    };
  if (result.stderr.includes("chart requires kubeVersion"))
    return {
      reason: "The chart's kubeVersion rules out the target.",
      fix: "Take a version of the chart that supports the target.",
    };
  if (result.undecidedApis) return describeSkippedBranches(result.undecidedApis);
  const { cause, file, line } = explainHelmError(result.stderr);
  const location = file === undefined ? "" : ` in ${file}${line === undefined ? "" : `:${line}`}`;
  if (isPreview && dependsOnValues(result.stderr))
    return {
      reason: `The chart refused its values${location}, perhaps for want of one that is not known yet. Its error is left out, since it may quote secrets.`,
      fix: "If all are known, run `helm template` on the chart to see why. `pulumi up` tries again before it installs anything of it.",
      isKnownLater: true,
    };
  return {
    reason: `Helm could not render the chart${location}: ${cause}. Its error is left out, since it may quote secret values.`,
    fix: `Run \`helm template\` on the chart to see why, ${OR_USE_CHART} A repository's password must be known to Helm itself.`,
  };
}
