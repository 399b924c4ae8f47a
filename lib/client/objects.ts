import { apiLifecycle, existsIn } from "../kubernetes/releases/apis";
import { RELEASE_TYPE, STATUSES_READ } from "../kubernetes/helm-release";
import { Field } from "../util/field";
import type { Minor } from "../kubernetes/version";
import { ClusterError, type ClusterClient } from "./cluster-client";
import { discover, pathOf, type ApiResource } from "./discovery";

/** A collection that could not be read. */
export interface ListFailure {
  readonly kind: string;
  readonly reason: string;
}

export type ListResult = { readonly objects: readonly Record<string, unknown>[] } | ListFailure;

/** Secrets are requested only as Helm's releases. The other resources here are runtime records that nobody declares. */
const SKIPPED_RESOURCES =
  /^(?:\/(?:secrets|events|componentstatuses)|events\.k8s\.io\/.*|(?:\w+\.)?metrics\.k8s\.io\/.*|apps\/controllerrevisions|coordination\.k8s\.io\/.*|networking\.k8s\.io\/ipaddresses)$/;

/** The server sends no other Secret. A release can take a megabyte, so the pages are short. */
const HELM_RELEASES = {
  fieldSelector: `type=${RELEASE_TYPE}`,
  labelSelector: `owner=helm,status in (${STATUSES_READ.join()})`,
  limit: "50",
};

const BUILT_IN_MANAGERS = /^(?:kube-|kubelet$|api-priority-and-fairness)/;

/** Controllers create these from templates, so they are read after their owners, in this order. */
const READ_LAST = ["apps/replicasets", "batch/jobs", "/pods"];

/** Yields a cluster's objects, each with the apiVersion in which it was written. `namespace` limits the listing. */
export async function* declaredObjects(
  client: ClusterClient,
  version: Minor,
  namespace?: string,
  { readsHelmReleases = false } = {},
): AsyncGenerator<ListResult> {
  const { resources, unavailable } = await discover(client);
  for (const apiVersion of unavailable) {
    if (!SKIPPED_RESOURCES.test(apiVersion))
      yield { kind: apiVersion, reason: "The server of this API did not answer." };
  }
  const rank = ({ group, plural }: ApiResource) => READ_LAST.indexOf(`${group}/${plural}`);
  for (const resource of resources.toSorted((a, b) => rank(a) - rank(b))) {
    if (readsHelmReleases && resource.group === "" && resource.plural === "secrets")
      yield* pagesOf(client, resource, version, namespace, HELM_RELEASES);
    if (SKIPPED_RESOURCES.test(`${resource.group}/${resource.plural}`)) continue;
    const isNamespaces = resource.apiVersion === "v1" && resource.kind === "Namespace";
    if (namespace === undefined || resource.isNamespaced) yield* pagesOf(client, resource, version, namespace);
    else if (isNamespaces)
      yield* pagesOf(client, resource, version, namespace, { fieldSelector: `metadata.name=${namespace}` });
  }
}

async function* pagesOf(
  client: ClusterClient,
  resource: ApiResource,
  version: Minor,
  namespace?: string,
  query?: Record<string, string>,
): AsyncGenerator<ListResult> {
  const { kind } = resource;
  try {
    for await (const { items } of client.pages<Record<string, unknown>>(pathOf(resource, namespace), query)) {
      yield {
        objects: items.map((item) => ({
          ...item,
          kind,
          apiVersion: versionWritten(Field.root(item), resource, version),
        })),
      };
    }
  } catch (error) {
    if (!(error instanceof ClusterError) || error.status === undefined || error.status === 401) throw error;
    yield {
      kind,
      reason:
        error.status === 403 ? "This user may not list them." : `Listing them failed with status ${error.status}.`,
    };
  }
}

/**
 * Returns the apiVersion of the object's last write. The server converts objects to any version that is requested, but
 * an upgrade breaks the manifest that was applied. A version that the cluster does not serve is ignored, because
 * nothing can still be using it.
 */
function versionWritten(object: Field, { apiVersion, kind }: ApiResource, clusterVersion: Minor): string {
  const writes = object
    .get("metadata", "managedFields")
    .items()
    .filter(
      (entry) => !entry.get("subresource").isPresent && !BUILT_IN_MANAGERS.test(entry.get("manager").text() ?? ""),
    )
    .map((entry) => ({ time: entry.get("time").text() ?? "", apiVersion: entry.get("apiVersion").text() }))
    .sort((a, b) => a.time.localeCompare(b.time));
  const lastApplied = object.get("metadata", "annotations", "kubectl.kubernetes.io/last-applied-configuration").text();
  const written = /^\{"apiVersion":"([^"]+)"/.exec(lastApplied ?? "")?.[1] ?? writes.at(-1)?.apiVersion ?? apiVersion;
  const lifecycle = apiLifecycle(written, kind);
  return lifecycle && existsIn(lifecycle, clusterVersion) ? written : apiVersion;
}
