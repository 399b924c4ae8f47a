import { GpuQuarantine } from "../../../../index";
import { deploy, faultsOf, type Json } from "../support/mocks";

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
  [{ pool: "node-1" }, "needs exactly one of device, wholePool, wholeDriver, but has none"],
  [{ pool: "node-1", device: undefined }, "but has none"],
  [{ pool: "node-1", device: "" }, "device must be"],
  [{ pool: "", wholePool: true }, "pool must be"],
  [{ device: "gpu-3" }, "pool is required, or the devices of every node would be selected"],
  [{ wholePool: true }, "pool is required"],
  [{ pool: "node-1", wholePool: false }, "wholePool must be true, or left out"],
  [{ wholeDriver: true, pool: "node-1" }, "pool cannot be set with wholeDriver"],
  [{ wholeDriver: true, driver: undefined }, "driver"],
  [{ wholeDriver: true, cluster: { version: "1.36" } }, "upgrade to 1.37"],
])("%j is refused", (args, fault) =>
  expect(faultsOf(() => quarantine(args))).toEqual([expect.stringContaining(fault)]),
);
