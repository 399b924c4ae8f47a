import { readAddOns } from "../../../../operations/inventory/add-ons";
import { readNodes } from "../../../../operations/inventory/nodes";
import { InventoryReader } from "../../../../operations/inventory/reader";
import { defaultProxyMode, risksInAddOns } from "../../../../operations/upgrade/plan/upgrade-path";

const CILIUM = "rancher/mirrored-cilium-cilium:v1.20.1";

/** No pod is running yet, and the node is not ready, so that no kubelet is asked. */
async function read(images, { replacement = undefined, kubeletVersion = "v1.36.0" } = {}) {
  const metadata = { name: "cilium-config", namespace: "kube-system" };
  const lists = {
    "/api/v1/pods": images.map((image) => ({ metadata, spec: { containers: [{ image }] } })),
    "/api/v1/nodes": [{ metadata: { name: "one" }, status: { nodeInfo: { kubeletVersion } } }],
    "/api/v1/namespaces/kube-system/configmaps": [{ metadata, data: { "kube-proxy-replacement": replacement } }],
  };
  const reader = new InventoryReader({ pages: (path) => [{ items: lists[path] ?? [] }] });
  const found = readAddOns(reader, { target: 37 }, "2027-01-02");
  return { nodes: await readNodes(reader, found), ...(await found), gaps: reader.gaps };
}

test.each([
  ["Cilium alone", [CILIUM], {}, "none"],
  ["Cilium that replaces k3s's", [CILIUM], { replacement: "true", kubeletVersion: "v1.36.0+k3s1" }, "none"],
  ["Cilium that leaves Services to kube-proxy", [CILIUM], { replacement: "false" }, undefined],
  ["k3s, which has its own", [CILIUM], { kubeletVersion: "v1.36.0+k3s1" }, undefined],
  ["a kube-proxy that has not started", [CILIUM, "registry.k8s.io/kube-proxy:v1.36.0"], {}, undefined],
  ["Flannel, which needs one", ["flannel/flannel:v0.27.0"], {}, undefined],
])("the proxy mode with %s", async (_name, images, cluster, mode) => {
  const inventory = await read(images, cluster);
  expect(inventory.nodes[0].proxyMode).toBe(mode);
  expect(inventory.gaps.some(({ topic }) => topic === "proxy-mode")).toBe(mode === undefined);
  expect(defaultProxyMode(inventory)).toBe(mode ?? "nftables");
});

test("a plan's risks follow the tables, unless the change gives a range", async () => {
  const { addOns, unrecognisedImages } = await read([
    CILIUM,
    "argoproj/argocd:v3.6.0",
    "coredns:1.12.0",
    "acme/agent:1",
  ]);
  expect(unrecognisedImages).toEqual([{ image: "acme/agent", namespaces: ["kube-system"] }]);
  const risks = (ranges) => risksInAddOns(addOns, ranges, 37).map(({ kind, subject }) => `${kind} ${subject}`);
  expect(risks({})).toEqual(["add-on cilium", "not-inspected coredns"]);
  expect(risks({ cilium: ">=1.20" })).toEqual(["not-inspected coredns"]);
});
