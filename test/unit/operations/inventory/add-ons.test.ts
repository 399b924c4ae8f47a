import { ClusterError } from "../../../../lib/client/cluster-client";
import { AddOnRecogniser } from "../../../../lib/kubernetes/add-ons/recogniser";
import { readAddOns } from "../../../../operations/inventory/add-ons";
import { readNodes } from "../../../../operations/inventory/nodes";
import { InventoryReader } from "../../../../operations/inventory/reader";
import { readProxyReplacement } from "../../../../operations/nodes/proxy-replacement";
import { defaultProxyMode, risksInAddOns } from "../../../../operations/upgrade/plan/upgrade-path";

const CILIUM = "rancher/mirrored-cilium-cilium:v1.20.1";
const [CALICO, ANTREA] = ["calico/node:v3.32.1", "antrea/antrea-agent-ubuntu:v2.4.0"];

const configMap = (data, namespace = "kube-system") => ({ [`/api/v1/namespaces/${namespace}/configmaps`]: [{ data }] });
const cilium = (setting, namespace = "kube-system") => configMap({ "kube-proxy-replacement": setting }, namespace);
const antrea = (proxyAll) => configMap({ "antrea-agent.conf": `antreaProxy:\n  proxyAll: ${proxyAll}\n` });
const felix = (byName) => ({
  "/apis/crd.projectcalico.org/v1/felixconfigurations": Object.entries(byName).map(([name, bpfEnabled]) => ({
    metadata: { name },
    spec: { bpfEnabled },
  })),
});

/** No pod is running yet, and the node is not ready, so that no kubelet is asked. Calico's v3 API is refused. */
async function read(images, { namespace = "kube-system", container = {}, ...more } = {}) {
  const lists = {
    "/api/v1/pods": images.map((image) => ({
      metadata: { namespace },
      spec: { containers: [{ image, ...container }] },
    })),
    "/api/v1/nodes": [{ metadata: { name: "one" } }],
    ...more,
  };
  const client = {
    pages(path) {
      if (path.includes("/v3/")) throw new ClusterError("Forbidden");
      return [{ items: lists[path] ?? [] }];
    },
  };
  const reader = new InventoryReader(client);
  const found = readAddOns(reader, { target: 37 }, "2027-01-02");
  return { nodes: await readNodes(reader, found), ...(await found), gaps: reader.gaps, client };
}

test.each([
  ["Cilium that replaces kube-proxy", [CILIUM], cilium("true"), "none"],
  ["the same in its own namespace", [CILIUM], { namespace: "cilium", ...cilium("true", "cilium") }, "none"],
  ["Cilium that leaves Services to kube-proxy", [CILIUM], cilium("false"), undefined],
  ["Cilium whose settings are not seen", [CILIUM], {}, undefined],
  ["a kube-proxy that has not started", [CILIUM, "registry.k8s.io/kube-proxy:v1.36.0"], cilium("true"), undefined],
  ["Calico, beside which kube-proxy may be a host's service", [CALICO], felix({ default: undefined }), undefined],
  ["Calico with eBPF", [CALICO], felix({ default: true }), "none"],
  ["Calico with eBPF on only some nodes", [CALICO], felix({ default: true, "node.one": false }), undefined],
  [
    "Calico with eBPF by a variable",
    [CALICO],
    { container: { env: [{ name: "FELIX_BPFENABLED", value: "true" }] } },
    "none",
  ],
  ["Antrea that proxies all", [ANTREA], antrea(true), "none"],
  ["Antrea by default", [ANTREA], antrea(false), undefined],
  ["kube-router as a proxy", ["kube-router:v2.1.0"], { container: { args: ["--run-service-proxy=true"] } }, "none"],
  ["kube-router as in k0s", ["kube-router:v2.1.0"], { container: { args: ["--run-service-proxy=false"] } }, undefined],
  ["Flannel, which needs one", ["flannel/flannel:v0.27.0"], {}, undefined],
])("the proxy mode with %s", async (_name, images, cluster, mode) => {
  const inventory = await read(images, cluster);
  expect(inventory.nodes[0].proxyMode).toBe(mode);
  expect(inventory.gaps.some(({ topic }) => topic === "proxy-mode")).toBe(mode === undefined);
  expect(defaultProxyMode(inventory)).toBe(mode ?? "nftables");
  expect((await readProxyReplacement(inventory.client, AddOnRecogniser.of())) === undefined).toBe(mode === undefined);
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
