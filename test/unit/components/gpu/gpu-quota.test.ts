import * as pulumi from "@pulumi/pulumi";
import { GpuQuota } from "../../../../index";
import { deploy, codesOf, type Json } from "../support/mocks";

const args = {
  namespace: "risk",
  costCentre: "4711",
  grants: { l4: { count: 0 }, h100: { count: 4, extendedResourceName: "example.com/h100" } },
};

test("each class has a quota with the cost centre, which the admission policy depends on", async () => {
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

test("the list of other classes may be an Output", async () => {
  const run = await deploy(() => new GpuQuota("risk", { ...args, otherClasses: pulumi.output(["cards"]) }));
  expect(run.one("ValidatingAdmissionPolicy").metadata.annotations["plimsoll/granted-classes"]).toBe("h100,l4,cards");
});

test.each([
  [{ grants: { H100: { count: 1 } } }, "grants.H100: invalid-value"],
  [{ grants: { h100: { count: 0.5 } } }, "grants.h100.count: invalid-type"],
  [{ costCentre: "" }, "costCentre: invalid-value"],
  [{ otherClasses: ["h100"] }, "otherClasses[0]: conflict"],
  [{ otherClasses: ['"] || true'] }, "otherClasses[0]: invalid-value"],
  [{ tier: "urgent" }, "tier: invalid-value"],
])("%j is refused", (changes: Json, fault) => {
  expect(codesOf(() => new GpuQuota("it", { ...args, ...changes }))).toEqual([fault]);
});
