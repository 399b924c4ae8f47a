import { folderWith } from "../../../support/folder";
import { check, plimsoll } from "../../support";

const agent = (name, image) =>
  JSON.stringify({
    ...{ apiVersion: "apps/v1", kind: "DaemonSet", metadata: { name, namespace: "kube-system" } },
    spec: { template: { spec: { containers: [{ name, image }] } } },
  });

const FILES = {
  "argo.json": agent("argo", "quay.io/argoproj/argocd:v3.6.1"),
  "cilium.json": agent("cilium", "quay.io/cilium/cilium:${TAG}"),
  "operator.json": agent("operator", "quay.io/cilium/operator-generic:v1.20.0"),
  "proxy.json": agent("proxy", "registry.k8s.io/kube-proxy:v1.37.0"),
  "own.json": agent("own", "registry.example.com/acme/agent:2.30.1"),
};

test("the report lists tested and unknown add-ons, and what was not recognised", async () => {
  const { stdout } = await plimsoll(folderWith(FILES), ["check"]);
  expect(stdout).toMatch(/^Add-ons tested on the target: argo-cd 3\.6 \(https:\S+, as of 2026-12-15\)\.$/m);
  expect(stdout).toContain("Add-ons whose support is unknown: cilium.");
  expect(stdout).toContain("were not recognised: `registry.example.com/acme/agent`.");
});

const withOwn = (release, more = "source: CHG-1, date: 2026-12-01, ") =>
  folderWith({
    ...FILES,
    "plimsoll.yaml": `addOns: [{ name: acme, images: [acme/agent], ${more}releases: [${release}] }]`,
  });

test("plimsoll.yaml adds an add-on, whose versions need no quotes", async () => {
  const { addOns, unrecognisedImages } = await check(withOwn("{ version: 2.30, kubernetes: 1.30 - 1.37 }"));
  expect(addOns[0]).toMatchObject({ name: "acme", release: "2.30", verdict: "tested", tested: { source: "CHG-1" } });
  expect(unrecognisedImages).toEqual([]);
});

test.each([
  ["{ version: 2.30, kubernetes: 1.37-1.30 }", undefined, "older version first"],
  ["{ version: 2.30, kubernetes: 1.37 }", "", "Give the source"],
])("plimsoll.yaml with %s is refused", async (release, more, message) => {
  expect(await check(withOwn(release, more))).toMatchObject({ exitCode: 2, stderr: expect.stringContaining(message) });
});
