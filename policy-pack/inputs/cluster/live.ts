import { ClusterError, type ClusterClient } from "../../../lib/client/cluster-client";
import { connect, type ClusterAddress } from "../../../lib/client/kubeconfig";
import { featureGatesOf, versionOf } from "../../../lib/client/discovery";
import { declaredObjects, type ListFailure } from "../../../lib/client/objects";
import { FEATURE_GATES } from "../../../lib/kubernetes/releases/feature-gates";
import type { Minor } from "../../../lib/kubernetes/version";
import { UsageError } from "../../../lib/util/errors";
import type { CurrentCluster } from "../../engine/settings";
import { notInspectedSubject, type Subject } from "../../engine/subject";
import { toUsageError } from "../../../lib/client/explain-error";
import { subjectOf } from "../object-subject";
import { UnreadReleases } from "./helm-releases";
import { LiveSubjects } from "./live-subjects";

export interface LiveCluster {
  readonly context: string;
  /** The version and the feature gates that the cluster reports. */
  readonly today: CurrentCluster;
  readonly subjects: AsyncIterable<Subject[]>;
  /** The kinds that could not be listed. It is complete once `subjects` has been read. */
  readonly unlisted: readonly ListFailure[];
}

/** Whether to read the Secrets in which Helm stores releases, to report that they were not read, or to do neither. */
export type HelmReleases = "read" | "report" | "skip";

export async function openCluster(
  address: ClusterAddress,
  namespace?: string,
  helmReleases: HelmReleases = "skip",
): Promise<LiveCluster> {
  try {
    const client = await connect(address);
    const version = await versionOf(client);
    // A gate that is merely at its default today may have another default in the target.
    const changed = Object.entries(await featureGatesOf(client)).filter(
      ([gate, isOn]) => FEATURE_GATES.state(gate, version)?.default === !isOn,
    );
    const unlisted: ListFailure[] = [];
    return {
      context: client.context,
      unlisted,
      today: { version, featureGates: Object.fromEntries(changed) },
      subjects: subjectsIn(client, version, namespace, helmReleases, unlisted),
    };
  } catch (error) {
    throw toUsageError(error);
  }
}

async function* subjectsIn(
  client: ClusterClient,
  version: Minor,
  namespace: string | undefined,
  helmReleases: HelmReleases,
  unlisted: ListFailure[],
): AsyncGenerator<Subject[]> {
  const fix = "Give this user the verb list on them, or mend the API that serves them.";
  const subjects = new LiveSubjects();
  const unreadReleases = new UnreadReleases();
  const readsHelmReleases = helmReleases === "read";
  let hasReadAny = false;
  try {
    if (namespace !== undefined) yield* definitionsIn(client);
    for await (const page of declaredObjects(client, version, namespace, { readsHelmReleases })) {
      hasReadAny ||= "objects" in page && page.objects.length > 0;
      if (!("objects" in page)) unlisted.push(page);
      else if (helmReleases === "report") for (const object of page.objects) unreadReleases.add(object);
      yield "objects" in page
        ? page.objects.flatMap((object) => subjects.of(object))
        : [notInspectedSubject({ kind: page.kind }, { reason: page.reason, fix })];
    }
  } catch (error) {
    throw toUsageError(error);
  }
  if (!hasReadAny)
    throw new UsageError(
      `No object could be read from the cluster "${client.context}". Check the namespace, and that this user may list objects.`,
    );
  yield unreadReleases.subjects();
}

/** The definitions that a namespace's custom resources are checked against. They are not checked themselves. */
async function* definitionsIn(client: ClusterClient): AsyncGenerator<Subject[]> {
  const type = { apiVersion: "apiextensions.k8s.io/v1", kind: "CustomResourceDefinition" };
  try {
    for await (const { items } of client.pages<object>(`/apis/${type.apiVersion}/customresourcedefinitions`)) {
      const subjects = items.flatMap((item) => subjectOf({ ...item, ...type }) ?? []);
      yield subjects.map((subject) => ({ ...subject, isCopy: true, filter: () => () => undefined }));
    }
  } catch (error) {
    // A tenant often may not list them. Its custom resources are then counted as read by no rule.
    if (!(error instanceof ClusterError) || (error.status !== 403 && error.status !== 404)) throw error;
  }
}
