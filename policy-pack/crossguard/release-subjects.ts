import { mkdtemp, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { Field, holdsUnknown } from "../../kubernetes/field";
import { renderChart } from "../renderers";
import { unopenedSubject, type Subject } from "../subject";
import { subjectsInText } from "../text-subjects";
import { assetText } from "./host-subject";
import type { Operation } from "./operation";
import type { Resource } from "./resource-subjects";

const RENDERED_FROM = [
  "chart",
  "name",
  "namespace",
  "version",
  "repositoryOpts",
  "values",
  "valueYamlFiles",
  "postrender",
];

/** CrossGuard sees a Helm release as one opaque resource, so its chart is rendered here. */
export async function releaseSubjects(
  { name, urn }: Resource,
  props: Record<string, unknown>,
  { settings, folder }: Operation,
  cluster: string,
): Promise<Subject[]> {
  const release = Field.root(props);
  const notInspected = (reason: string, fix: string, opensLater = false) => [
    unopenedSubject({ kind: "Release", name, urn }, { reason, fix, opensLater }),
  ];
  const useChart = "or use helm.v4.Chart, whose objects the pack sees.";

  if (RENDERED_FROM.some((key) => holdsUnknown(props[key]))) {
    return notInspected(
      "An argument of the release is not known yet.",
      "Nothing for now: `pulumi up` renders and judges it before it is installed.",
      true,
    );
  }
  if (release.get("postrender").text())
    return notInspected(
      "The release has a post-renderer, which the pack does not run.",
      `Record an exception, ${useChart}`,
    );
  const valueTexts = release
    .get("valueYamlFiles")
    .items()
    .map((asset) => assetText(asset, folder).text());
  if (!valueTexts.every((text) => text !== undefined))
    return notInspected("One of the release's value files cannot be read.", `Give it as a local file, ${useChart}`);

  const namespace = release.get("namespace").text();
  // Values hold secrets, so they go in files that only this user can read, and not on the command line.
  const scratch = await mkdtemp(join(tmpdir(), "plimsoll-values-"));
  try {
    const valueFiles = await Promise.all(
      [...valueTexts, JSON.stringify(props.values ?? {})].map(async (text, index) => {
        const file = join(scratch, `${index}.yaml`);
        await writeFile(file, text);
        return file;
      }),
    );
    const result = await renderChart({
      chart: release.get("chart").text() ?? "",
      release: release.get("name").text() || "release",
      target: settings.target,
      version: release.get("version").text(),
      repository: release.get("repositoryOpts", "repo").text(),
      namespace,
      valueFiles,
      cwd: folder,
    });
    if (result.status === "missing")
      return notInspected("Helm is not on PATH, so the release's objects cannot be seen.", `Install Helm, ${useChart}`);
    if (result.status === "failed") {
      return notInspected(
        "Helm could not render the chart. Its error is left out, since it may quote secret values.",
        `Run \`helm template\` on the chart to see why, ${useChart}`,
      );
    }
    return [...subjectsInText(result.stdout, { urn, cluster, defaultNamespace: namespace, isRendered: true })].map(
      (item) =>
        "identity" in item
          ? item
          : unopenedSubject(
              { kind: "Release", name, urn },
              { reason: `A rendered object cannot be read: ${item.message}` },
            ),
    );
  } finally {
    await rm(scratch, { recursive: true, force: true });
  }
}
