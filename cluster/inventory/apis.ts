import type { DeprecatedCall, OldStoredVersions } from "../../kubernetes/inventory";
import type { ClusterClient } from "../client";
import { listAll, listEach, nameOf } from "../list";
import type { Survey } from "./survey";

/** Each may be a megabyte of schema. */
export const listCrds = (client: ClusterClient) =>
  listEach(client, "/apis/apiextensions.k8s.io/v1/customresourcedefinitions", { limit: "25" });

export async function readOldStoredVersions({ client }: Survey): Promise<OldStoredVersions[]> {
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

/** An API server counts these itself, from when it started. */
export async function readDeprecatedCalls(survey: Survey): Promise<DeprecatedCall[]> {
  const samples = (await survey.client.getText("/metrics")).matchAll(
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

  const servers = await survey.attempt("deprecated-calls", ({ client }) =>
    listAll(client, "/apis/coordination.k8s.io/v1/namespaces/kube-system/leases", {
      labelSelector: "apiserver.kubernetes.io/identity=kube-apiserver",
    }),
  );
  if (servers && servers.length > 1) {
    survey.gap(
      "deprecated-calls",
      `One of ${servers.length} API servers answered, and it knows only of the calls that it served.`,
    );
  }
  return calls;
}
