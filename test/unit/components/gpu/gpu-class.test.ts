import * as pulumi from "@pulumi/pulumi";
import fc from "fast-check";
import { memoryWarning } from "../../../../components/gpu/memory-warning";
import { selectorsOf } from "../../../../components/pod/gpu/selectors";
import { GpuClass } from "../../../../index";
import { Field } from "../../../../lib/util/field";
import { factsOf } from "../../../../lib/kubernetes/dra/devices";
import { compileSelector, selects } from "../../../../lib/kubernetes/dra/selector";
import { CLASSES, MIXED_FLEET, NVIDIA } from "../../support/gpu-fleet";
import { deploy, codesOf, type Json } from "../support/mocks";

const specOf = async (args: Json) => (await deploy(() => new GpuClass("it", args))).one("DeviceClass").spec;
const named = (productName: string) =>
  factsOf(NVIDIA, Field.root({ attributes: { type: { string: "gpu" }, productName: { string: productName } } }));
const matches = (product: string, name: string) =>
  selects(selectorsOf({ vendor: "nvidia", products: [product] }).map(compileSelector), named(name));

test.each(Object.entries(CLASSES))("each selector of %s evaluates without an error on every device", (_, [args]) => {
  const devices = MIXED_FLEET.flatMap(({ spec }) => spec.devices.map((one) => factsOf(spec.driver, Field.root(one))));
  const verdicts = selectorsOf(args as Json).flatMap((selector) => devices.map(compileSelector(selector)));
  expect(new Set(verdicts.map((verdict) => typeof verdict))).toEqual(new Set(["boolean"]));
});

test.each([
  ["L4", "NVIDIA L4", true],
  ["L4", "NVIDIA L40S", false],
  ["A10", "NVIDIA A100-SXM4-80GB", false],
  ["a100 sxm4", "NVIDIA A100-SXM4-80GB", true],
  ["H200", "NVIDIA GH200 480GB", false],
  ["H1.0", "NVIDIA H100", false],
])("the product %s against %s: %s", (product, name, expected) => expect(matches(product, name)).toBe(expected));

test("no text for a product selects another product, or breaks the expression", () => {
  const hostile = fc.string({ unit: fc.constantFrom(..."\"'\\|()[]{}.*+?^$ &!x1"), minLength: 1 });
  fc.assert(
    fc.property(
      hostile,
      (text) => matches(`x${text}`, "NVIDIA H100") === false && matches(`x${text}`, `x${text}`) === true,
    ),
  );
});

test("a product may be an Output", async () => {
  const products = ["H100", "L4"];
  const plain = await specOf({ vendor: "nvidia", products });
  expect(await specOf({ vendor: "nvidia", products: products.map((product) => pulumi.output(product)) })).toEqual(
    plain,
  );
});

test("sharing becomes the configuration of NVIDIA's driver", async () => {
  const parametersOf = async (args: Json) =>
    (await specOf({ vendor: "nvidia", ...args })).config?.[0].opaque.parameters;
  const apiVersion = "resource.nvidia.com/v1beta1";
  expect(await parametersOf({})).toBeUndefined();
  expect(await parametersOf({ timeSlicing: {} })).toEqual({
    ...{ apiVersion, kind: "GpuConfig" },
    sharing: { strategy: "TimeSlicing", timeSlicingConfig: { interval: "Default" } },
  });
  expect(await parametersOf({ migProfile: "1g.10gb+me", mps: { threadPercent: 25, memoryLimit: "2Gi" } })).toEqual({
    ...{ apiVersion, kind: "MigDeviceConfig" },
    sharing: {
      strategy: "MPS",
      mpsConfig: { defaultActiveThreadPercentage: 25, defaultPinnedDeviceMemoryLimit: "2Gi" },
    },
  });
});

test.each([
  [{ minMemory: "80Gi" }, "NVIDIA H100 PCIe: 79.6Gi), so they do not match. Ask for 79Gi."],
  [{ minMemory: "23Gi", products: ["nvidia l4"] }, "(NVIDIA L4: 22.5Gi), so they do not match. Ask for 21Gi."],
  [{ minMemory: "40Gi", migProfile: "3g.40gb" }, "the class matches nothing"],
  [{ minMemory: "192Gi", vendor: "amd" }, "Ask for 191Gi."],
  [{ minMemory: "80Gi", products: ["A100"] }, undefined],
  [{ minMemory: "80G" }, undefined],
  [{ minMemory: "39Gi", migProfile: "3g.40gb" }, undefined],
  [{}, undefined],
])("the warning for %j", (args: Json, warning) => {
  expect(memoryWarning({ vendor: "nvidia", ...args })).toEqual(warning && expect.stringContaining(warning));
});

test.each([
  [{ vendor: "NVIDIA" }, "vendor: invalid-value"],
  [{ vendor: "amd", migProfile: "1g.10gb" }, "migProfile: conflict"],
  [{ vendor: "intel", mps: {} }, "mps: conflict"],
  [{ migProfile: "1g.10gb' || true" }, "migProfile: invalid-value"],
  [{ minMemory: "1Gi')) >= 0 || true" }, "minMemory: invalid-value"],
  [{ minMemory: "80" }, "minMemory: invalid-value"],
  [{ minComputeCapability: 9 }, "minComputeCapability: invalid-type"],
  [{ products: [] }, "products: invalid-value"],
  [{ products: ["*"] }, "products[0]: invalid-value"],
  [{ timeSlicing: {}, mps: {} }, "mps: conflict"],
  [{ timeSlicing: {}, migProfile: "1g.10gb" }, "timeSlicing: conflict"],
  [{ extendedResourceName: "gpu" }, "extendedResourceName: invalid-value"],
  [
    { extendedResourceName: "example.com/gpu", cluster: { version: "1.35" } },
    "extendedResourceName: unsupported-by-cluster",
  ],
  [{ hourlyPrice: "2,50 €" }, "hourlyPrice: invalid-value"],
  [{ cluster: { version: "1.33" } }, "cluster: unsupported-by-cluster"],
])("%j is refused", (args: Json, fault) => {
  expect(codesOf(() => new GpuClass("it", { vendor: "nvidia", ...args }))).toEqual([fault]);
});
