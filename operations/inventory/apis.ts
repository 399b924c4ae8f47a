import type { DeprecatedCall, OldStoredVersions } from "../../lib/contracts/inventory";
import type { ClusterClient } from "../../lib/client/cluster-client";
import { listAll, listEach } from "../../lib/client/fields";
import { nameOf } from "../../lib/kubernetes/metadata";
import type { InventoryReader } from "./reader";

/** Pages are small, because each CRD may hold a megabyte of schema. */
const listCrds = (client: ClusterClient) =>
  listEach(client, "/apis/apiextensions.k8s.io/v1/customresourcedefinitions", { limit: "25" });

export async function readOldStoredVersions({ client }: InventoryReader): Promise<OldStoredVersions[]> {
  const found: OldStoredVersions[] = [];
  for await (const crd of listCrds(client)) {
    const versions = crd.get("spec", "versions").items();
    const storage =
      versions
        .find((version) => version.get("storage").boolean())
        ?.get("name")
        .text() ?? "";
    const old = crd
      .get("status", "storedVersions")
      .texts()
      .filter((version) => version !== storage);
    if (old.length > 0) found.push({ crd: nameOf(crd), storage, old });
  }
  return found;
}

/** Reads the deprecated calls that an API server has counted since it started. */
export async function readDeprecatedCalls(reader: InventoryReader): Promise<DeprecatedCall[]> {
  const samples = (await reader.client.getText("/metrics")).matchAll(
    /^apiserver_requested_deprecated_apis\{(.*)\} 1$/gm,
  );
  const calls = [...samples].map(([, labels = ""]) => {
    const label = (name: string) => new RegExp(`(?:^|,)${name}="([^"]*)"`).exec(labels)?.[1] || undefined;
    const path = (...names: string[]) => names.flatMap((name) => label(name) ?? []).join("/");
    return {
      apiVersion: path("group", "version"),
      resource: path("resource", "subresource"),
      removedIn: label("removed_release"),
    };
  });

  const servers = await reader.readOrAddGap("deprecated-calls", ({ client }) =>
    listAll(client, "/apis/coordination.k8s.io/v1/namespaces/kube-system/leases", {
      labelSelector: "apiserver.kubernetes.io/identity=kube-apiserver",
    }),
  );
  if (servers && servers.length > 1) {
    reader.addGap(
      "deprecated-calls",
      `One of ${servers.length} API servers answered, and it knows only of the calls that it served.`,
    );
  }
  return calls;
}
