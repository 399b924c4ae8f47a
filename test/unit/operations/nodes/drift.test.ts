import { driftOfHost, driftOfKubelet, driftOfNode } from "../../../../operations/nodes/drift";
import { Field } from "../../../../lib/util/field";

const RECORD = { pool: "gpu", machine: "m1", names: ["a", "FD00:0::1"], labels: [], taints: [], version: "1.37.2" };

function node({ labels = {}, taints = [], ...nodeInfo } = {}) {
  const status = {
    addresses: [{ type: "InternalIP", address: "fd00::1" }],
    conditions: [{ type: "Ready", status: "True" }],
    nodeInfo: { kubeletVersion: "v1.37.2", machineID: "m1", ...nodeInfo },
  };
  return Field.root({ metadata: { labels: { "plimsoll/pool": "gpu", ...labels } }, spec: { taints }, status });
}

const messages = (drift) => drift.map(({ message }) => message);

test("empty values, another spelling of an address, a build suffix and what others add are no drift", () => {
  const live = node({
    kubeletVersion: "v1.37.2+abc",
    labels: { worker: "", theirs: "1" },
    taints: ["gpu", "theirs"].map((key) => ({ key, effect: "NoSchedule" })),
  });
  expect(driftOfNode(live, { ...RECORD, labels: ["worker="], taints: ["gpu:NoSchedule"] })).toEqual([]);
});

test("another machine under the same name is drift", () => {
  expect(messages(driftOfNode(node({ machineID: "m2" }), RECORD))).toEqual([
    expect.stringContaining("another machine"),
  ]);
});

test("a node with no record is compared with its version label", () => {
  const drift = (label) => messages(driftOfNode(node({ labels: { "plimsoll/kubelet-version": label } }), undefined));
  expect(drift("1.37")).toEqual([]);
  expect(drift("1.36")).toEqual(["The kubelet is 1.37.2, and should be 1.36."]);
});

test.each([
  [{ clusterDNS: ["10.96.0.10"] }, { clusterDNS: ["10.96.0.10", "1.1.1.1"] }, /^clusterDNS is \[/],
  [{ clusterDNS: [] }, { clusterDNS: ["1.1.1.1"] }, /^clusterDNS is \[/],
  [{ evictionHard: { "memory.available": "1Gi" } }, { evictionHard: { "memory.available": "1G" } }, /is "1G"/],
  [{ authentication: { anonymous: { enabled: false } } }, { authentication: { anonymous: { enabled: true } } }, /true/],
  [
    { staticPodURLHeader: { A: ["x"] } },
    { staticPodURLHeader: { A: ["hunter2"] } },
    /^staticPodURLHeader\.A differs from the record\.$/,
  ],
])("%j is not %j", (wanted, live, message) => {
  const drift = driftOfKubelet(Field.root(live), { ...RECORD, kubelet: JSON.stringify(wanted) });
  expect(messages(drift)).toEqual([expect.stringMatching(message)]);
});

test("a damaged record, or a host with no baseline, is reported as drift", () => {
  expect(driftOfKubelet(Field.root({}), { ...RECORD, kubelet: "{" })).toMatchObject([{ part: "record" }]);
  expect(driftOfNode(node(), { ...RECORD, version: undefined })).toMatchObject([{ part: "version" }]);
  expect(driftOfHost("baseline d1\n", RECORD)).toMatchObject([{ part: "baseline" }]);
  expect(driftOfHost("baseline d1\n", { ...RECORD, hostSettingsDigest: "d1" })).toEqual([]);
  expect(driftOfHost("baseline \n", undefined)).toMatchObject([{ part: "baseline" }]);
});
