import { readKubeProxies } from "../../../../../operations/nodes/kube-proxy";
import { isRollingOut } from "../../../../../operations/upgrade/verify/observe";
import { Field } from "../../../../../lib/util/field";

test.each([
  ["a Deployment that still has an old pod", {}, { replicas: 4, updatedReplicas: 3 }, true],
  ["a paused Deployment", { paused: true }, { replicas: 3, updatedReplicas: 1 }, false],
  ["a StatefulSet with one new pod", {}, { replicas: 3, updatedReplicas: 1 }, true],
  [
    "a StatefulSet at its partition",
    { updateStrategy: { rollingUpdate: { partition: 2 } } },
    { updatedReplicas: 1 },
    false,
  ],
  ["a DaemonSet with no new pod", {}, {}, true],
  ["one that is updated by hand", { updateStrategy: { type: "OnDelete" } }, {}, false],
  ["one whose pods are all new", {}, { replicas: 3, updatedReplicas: 3 }, false],
])("%s, of three: rolling out is %j", (_, spec, status, expected) => {
  expect(isRollingOut(Field.root({ spec, status }), 3, "updatedReplicas")).toBe(expected);
});

test.each([
  ["2027-01-01T10:00:00Z", true],
  ["2027-01-01T11:00:00Z", false],
])("a kube-proxy that started at %s is older than a ConfigMap of eleven o'clock: %s", async (startedAt, isOutdated) => {
  const managedFields = [
    { time: "2027-01-01T11:00:00Z", fieldsV1: { "f:data": {} } },
    { time: "2027-01-01T12:00:00Z", fieldsV1: { "f:metadata": {} } },
  ];
  const configMap = { metadata: { name: "proxy", managedFields }, data: { "config.conf": "mode: nftables" } };
  const container = {
    name: "proxy",
    command: ["kube-proxy", "--config=/etc/config.conf"],
    volumeMounts: [{ name: "config", mountPath: "/etc" }],
  };
  const pod = {
    spec: { nodeName: "node-1", containers: [container], volumes: [{ name: "config", configMap: { name: "proxy" } }] },
    status: { containerStatuses: [{ name: "proxy", state: { running: { startedAt } } }] },
  };
  const client = { pages: (path: string) => [{ items: [path.endsWith("pods") ? pod : configMap] }] };
  expect((await readKubeProxies(client)).get("node-1")).toMatchObject({ config: "mode: nftables", isOutdated });
});
