import * as pulumi from "@pulumi/pulumi";
import { NftablesKubeProxy } from "../../../../components/cluster/kube-proxy/nftables-kube-proxy";
import { fullKubeProxy } from "../support/kube-proxy-examples";
import { codesOf, deploy, type Json } from "../support/mocks";
import { valueIn } from "../support/payloads";

const { controlPlane } = fullKubeProxy;
const create = (args: Json, opts = {}) => new NftablesKubeProxy("proxy", { controlPlane, ...args }, opts);

test("the way back belongs to a command that succeeds before any node moves", async () => {
  const run = await deploy((opts) => create({}, opts));
  expect(run.children).toEqual(["Command proxy-claim", "Command proxy-move"]);
  expect(run.inputsOf("Command proxy-claim").delete).toBe("bash -s kube-proxy/claim.sh delete");
  expect(run.inputsOf("Command proxy-move").delete).toBeUndefined();
  expect(await run.labels(run.declared("Command proxy-move").opts.dependsOn)).toEqual(["Command proxy-claim"]);
});

test("a preview warns of what changes, and an update does not repeat it", async () => {
  const warn = jest.spyOn(jest.requireActual("@pulumi/pulumi/log"), "warn").mockResolvedValue(undefined);
  await deploy(() => create({}));
  expect(warn).not.toHaveBeenCalled();
  await deploy(() => create({}), { preview: true });
  await deploy(() => create({ nodePortAddresses: ["10.0.0.0/8"] }), { preview: true });
  expect(warn.mock.calls.map(([message]) => message)).toEqual([
    expect.stringMatching(/primary addresses.*localhost[^]*IPVS[^]*Calico/),
    expect.stringContaining("NodePorts answer only on nodePortAddresses."),
  ]);
  warn.mockRestore();
});

test.each([
  [{ pools: [] }, "pools: invalid-value"],
  [{ pools: ["a b"] }, "pools[0]: invalid-value"],
  [{ pools: [""] }, "pools[0]: invalid-value"],
  [{ poolLabel: "zone" }, "poolLabel: conflict"],
  [{ nodePortAddresses: ["10.0.0.1"] }, "nodePortAddresses[0]: invalid-value"],
  [{ nodePortAddresses: ["primary", "10.0.0.0/8"] }, "nodePortAddresses: conflict"],
  [{ maxUnavailable: 0 }, "maxUnavailable: out-of-range"],
  [{ version: "latest" }, "version: invalid-value"],
  [{ controlPlane: { address: "10.0.0.1" } }, "controlPlane.hostKey: required"],
])("refuses case %#", (args, fault) => {
  expect(codesOf(() => create(args))).toEqual([fault]);
});

test("pools may be an Output, and the check image is pulled through the mirror", async () => {
  const cluster = { imageMirror: "mirror.example.com" };
  const run = await deploy(() => create({ pools: pulumi.output(["a", "b"]), checkImage: "quay.io/tools:1", cluster }));
  expect(valueIn(run, "proxy-move", "pools")).toBe("a\nb\n");
  expect(valueIn(run, "proxy-move", "checkImage")).toBe("mirror.example.com/quay.io/tools:1");
});
