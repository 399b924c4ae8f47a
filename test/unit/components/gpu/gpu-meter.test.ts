import { GpuMeter, HardenedWorkload } from "../../../../index";
import { minimalWorkload } from "../support/examples";
import { codesOf, deploy, valueOf, type Json } from "../support/mocks";

const meter = (args: Json = {}) =>
  new GpuMeter("meter", { namespace: "platform", allowFrom: [{ namespace: "monitoring" }], ...args });

test("the user's own image replaces the stock image and the program's ConfigMap", async () => {
  const image = "registry.example.com/gpu-meter:1";
  const run = await deploy(() => meter({ image }));
  expect(run.one("Deployment").spec.template.spec.containers).toMatchObject([
    { image, command: ["node", "/opt/plimsoll/gpu-meter.js"] },
  ]);
  expect(run.all("ConfigMap")).toEqual([]);
});

test("its pods take the placement", async () => {
  const placement = { nodeSelector: { pool: "system" }, tolerations: [{ key: "system" }], priorityClassName: "high" };
  expect((await deploy(() => meter(placement))).one("Deployment").spec.template.spec).toMatchObject(placement);
});

test("another workload can reach it through its outputs", async () => {
  const run = await deploy(() => {
    const { podLabels, namespace, host } = meter();
    new HardenedWorkload("scraper", { ...minimalWorkload, allowTo: [{ podLabels, namespace, ports: [9464] }] });
    return { host };
  });
  expect(await valueOf(run.result.host)).toBe("meter.platform.svc");
  expect(run.inputsOf("NetworkPolicy scraper").spec.egress.at(-1).to).toEqual([
    {
      namespaceSelector: { matchLabels: { "kubernetes.io/metadata.name": "platform" } },
      podSelector: run.inputsOf("Deployment meter").spec.selector,
    },
  ]);
});

test.each([
  [{ allowFrom: [] }, "allowFrom: invalid-value"],
  [{ image: "Not an image" }, "image: invalid-value"],
  [{ image: "example.com/meter:1", nodeImage: "node:24" }, "nodeImage: conflict"],
  [{ cluster: { version: "1.33" } }, "cluster: unsupported-by-cluster"],
])("%j is refused", (args, fault) => expect(codesOf(() => meter(args))).toEqual([fault]));
