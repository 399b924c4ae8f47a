import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { formatMinor, type Minor } from "../../../lib/kubernetes/version";

export interface Api {
  readonly apiVersion: string;
  readonly kind: string;
}

/** While `use` runs, serves a Kubernetes API on loopback that answers only version and discovery requests. */
export async function withDiscoveryServer<Result>(
  version: Minor,
  apis: readonly Api[],
  use: (url: string) => Promise<Result>,
): Promise<Result> {
  const pages = discoveryPages(version, apis);
  const server = createServer(({ url = "" }, response) => {
    const page = pages.get(url.replace(/\?.*/, ""));
    response.writeHead(page ? 200 : 404, { "content-type": "application/json" }).end(JSON.stringify(page ?? NOT_FOUND));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  try {
    return await use(`http://127.0.0.1:${(server.address() as AddressInfo).port}`);
  } finally {
    server.close();
  }
}

const NOT_FOUND = { apiVersion: "v1", kind: "Status", status: "Failure", reason: "NotFound", code: 404 };

function discoveryPages(version: Minor, apis: readonly Api[]): Map<string, object> {
  const pages = new Map<string, object>();
  const groups = new Map<string, object[]>();
  for (const groupVersion of new Set(apis.map(({ apiVersion }) => apiVersion))) {
    const kinds = new Set(apis.filter(({ apiVersion }) => apiVersion === groupVersion).map(({ kind }) => kind));
    // The server never returns an object, so a resource's real plural and scope do not matter.
    const resources = [...kinds].map((kind) => ({ kind, name: `${kind.toLowerCase()}s`, namespaced: true, verbs: [] }));
    const [group = "", versionInGroup] = groupVersion.split("/");
    pages.set(`/${versionInGroup ? "apis" : "api"}/${groupVersion}`, { groupVersion, resources });
    if (versionInGroup) groups.set(group, [...(groups.get(group) ?? []), { groupVersion, version: versionInGroup }]);
  }
  return pages
    .set("/version", { gitVersion: `v${formatMinor(version)}.0`, major: "1", minor: String(version) })
    .set("/api", { versions: ["v1"] })
    .set("/apis", { groups: [...groups].map(([name, versions]) => ({ name, versions })) });
}
