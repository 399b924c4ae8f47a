import { GpuQuarantine } from "../../../../index";
import { deviceSelector } from "../../../../policy-pack/rules/gpu/device-selector";
import { invalidObject } from "../../../../policy-pack/rules/upgrade/invalid-object";
import { unavailableFeature } from "../../../../policy-pack/rules/upgrade/unavailable-feature";
import { object } from "../../policy-pack/support/objects";
import { assess } from "../../policy-pack/support/rule-table";
import { deploy, codesOf, type Json } from "../support/mocks";

const driver = "gpu.nvidia.com";
const quarantine = (args: Json) => new GpuQuarantine("it", { driver, reason: "Xid 79", ...args });

test.each([
  [{ pool: "node-1", device: "gpu-3" }, { driver, pool: "node-1", device: "gpu-3" }, "NoSchedule"],
  [{ pool: "node-1", wholePool: true, evict: true }, { driver, pool: "node-1" }, "NoExecute"],
  [{ wholeDriver: true }, { driver }, "NoSchedule"],
])("%j selects %j", async (args, selector, effect) => {
  const { spec } = (await deploy(() => quarantine(args))).one("DeviceTaintRule");
  expect(spec).toEqual({ deviceSelector: selector, taint: { key: "plimsoll/quarantine", value: "it", effect } });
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

test.each([37, 38])("its widest rule passes the checks on 1.%i", async (target) => {
  const { spec } = (await deploy(() => quarantine({ wholeDriver: true, cluster: { version: `1.${target}` } }))).one(
    "DeviceTaintRule",
  );
  const rule = object("resource.k8s.io/v1", "DeviceTaintRule", { spec }, { namespace: undefined });
  const { findings } = await assess([deviceSelector, unavailableFeature, invalidObject], rule, { target });
  expect(findings).toEqual([]);
});
