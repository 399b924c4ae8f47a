import { GpuQuota } from "../../../../index";
import { deploy, faultsOf, type Json } from "../support/mocks";

const args = {
  namespace: "risk",
  costCentre: "4711",
  grants: { l4: { count: 0 }, h100: { count: 4, extendedResourceName: "example.com/h100" } },
};

test("each class has a quota with the cost centre, and is let through only once that counts it", async () => {
  const run = await deploy((opts) => new GpuQuota("risk", args, opts));
  expect(run.all("ResourceQuota")).toHaveLength(2);
  expect(run.inputsOf("ResourceQuota risk.h100")).toMatchObject({
    metadata: {
      name: "gpu-h100",
      namespace: "risk",
      labels: { "plimsoll/cost-centre": "4711", "plimsoll/gpu-tier": "standard" },
    },
    spec: { hard: { "h100.deviceclass.resource.k8s.io/devices": "4", "requests.example.com/h100": "4" } },
  });
  expect(await run.labels(run.declared("ValidatingAdmissionPolicy risk").opts.dependsOn)).toEqual([
    "ResourceQuota risk.h100",
    "ResourceQuota risk.l4",
  ]);
  expect(run.one("PriorityClass")).toMatchObject({ metadata: { name: "gpu-standard.risk" }, value: 1000 });
  expect(run.one("ValidatingAdmissionPolicyBinding").spec.validationActions).toEqual(["Deny", "Audit"]);
});

test.each([
  [{ grants: { H100: { count: 1 } } }, "must be the name of a GpuClass"],
  [{ grants: { h100: { count: 0.5 } } }, "grants.h100.count must be a whole number"],
  [{ costCentre: "" }, "costCentre must not be empty"],
  [{ otherClasses: ["h100"] }, "otherClasses[0] is also in grants"],
  [{ otherClasses: ['"] || true'] }, "otherClasses[0] must be at most 253"],
  [{ tier: "urgent" }, "tier must be one of"],
])("%j is refused", (changes: Json, fault) => {
  expect(faultsOf(() => new GpuQuota("it", { ...args, ...changes }))).toEqual([expect.stringContaining(fault)]);
});
