import type { Cluster, Json, Project } from "../../../support";

/** What the API server or a controller picks anew each time. */
const SERVER_SET_FIELDS = /^(uid|resourceVersion|creationTimestamp|generation|managedFields|status|clusterIPs?)$/;

/** The stack's objects as the API server holds them, by URN. */
export async function liveObjectsOf(project: Project, cluster: Cluster): Promise<Record<string, Json>> {
  const resources = (await project.state()).filter(({ type }) => type.startsWith("kubernetes:"));
  const items = resources.map(({ outputs: { apiVersion, kind, metadata } }) => ({
    ...{ apiVersion, kind },
    metadata: { name: metadata.name, namespace: metadata.namespace },
  }));
  const list = JSON.stringify({ apiVersion: "v1", kind: "List", items });
  const answer = await cluster.kubectl(["get", "--filename=-", "--output=json"], list);
  expect(answer).toSucceed();

  const withoutAutoNames = answer.stdout.replace(/-[0-9a-f]{8}"/g, '"');
  const live = JSON.parse(withoutAutoNames, (key, value) => (SERVER_SET_FIELDS.test(key) ? undefined : value)).items;
  return Object.fromEntries(resources.map(({ urn }, index) => [urn, live[index]]));
}
