import * as pulumi from "@pulumi/pulumi";
import { NftablesKubeProxy } from "../../../../components/nodes/kube-proxy/nftables-kube-proxy";
import { fullKubeProxy } from "../support/kube-proxy-examples";
import { deploy, faultsOf, type Json } from "../support/mocks";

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
  [{ pools: [] }, "pools must not be empty. Leave it out to move the whole cluster"],
  [{ pools: ["a b"] }, "pools[0] must be at most 63 letters"],
  [{ pools: [""] }, "pools[0] must not be empty"],
  [{ pools: pulumi.output(["a"]) }, "pools must be known at preview"],
  [{ poolLabel: "zone" }, "poolLabel needs pools"],
  [{ nodePortAddresses: ["10.0.0.1"] }, "nodePortAddresses[0] must be an address range"],
  [{ nodePortAddresses: ["primary", "10.0.0.0/8"] }, "nodePortAddresses must hold either ranges or"],
  [{ maxUnavailable: 0 }, "maxUnavailable must be at least 1"],
  [{ version: "latest" }, "version must be a version"],
  [{ controlPlane: { address: "10.0.0.1" } }, "controlPlane.hostKey is required"],
])("refuses case %#", (args, fault) => {
  expect(faultsOf(() => create(args))).toEqual([expect.stringContaining(fault)]);
});
