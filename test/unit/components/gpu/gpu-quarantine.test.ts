import { GpuQuarantine } from "../../../../index";
import { deploy, codesOf, type Json } from "../support/mocks";

const driver = "gpu.nvidia.com";
const quarantine = (args: Json) => new GpuQuarantine("it", { driver, reason: "Xid 79", ...args });

test.each([
  [{ pool: "node-1", device: "gpu-3" }, { driver, pool: "node-1", device: "gpu-3" }, "NoSchedule"],
  [{ pool: "node-1", wholePool: true, evict: true }, { driver, pool: "node-1" }, "NoExecute"],
  [{ wholeDriver: true }, { driver }, "NoSchedule"],
])("%j selects %j", async (args, deviceSelector, effect) => {
  const { spec } = (await deploy(() => quarantine(args))).one("DeviceTaintRule");
  expect(spec).toEqual({ deviceSelector, taint: { key: "plimsoll/quarantine", value: "it", effect } });
});

test.each([
  [{ pool: "node-1" }, "args: required"],
  [{ pool: "node-1", device: undefined }, "args: required"],
  [{ pool: "node-1", device: "" }, "device: invalid-value"],
  [{ pool: "", wholePool: true }, "pool: invalid-value"],
  [{ device: "gpu-3" }, "pool: required"],
  [{ wholePool: true }, "pool: required"],
  [{ pool: "node-1", wholePool: false }, "wholePool: invalid-value"],
  [{ wholeDriver: true, pool: "node-1" }, "pool: conflict"],
  [{ wholeDriver: true, driver: undefined }, "driver: required"],
  [{ wholeDriver: true, cluster: { version: "1.36" } }, "cluster: unsupported-by-cluster"],
])("%j is refused", (args, fault) => expect(codesOf(() => quarantine(args))).toEqual([fault]));
