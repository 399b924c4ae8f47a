import * as pulumi from "@pulumi/pulumi";
import { GpuFence } from "../../../../index";
import { codesOf, deploy, valueOf, type Json } from "../support/mocks";

test.each([
  ["plain lists", (list) => list],
  ["Outputs", pulumi.output],
])("it exempts kube-system and the listed namespaces, given as %s", async (_, wrap: Json) => {
  const run = await deploy(() => new GpuFence("it", { except: wrap(["risk"]), otherClasses: wrap(["cards"]) }));
  expect(run.one("ValidatingAdmissionPolicyBinding").spec.matchResources.namespaceSelector.matchExpressions).toEqual([
    { key: "kubernetes.io/metadata.name", operator: "NotIn", values: ["kube-system", "risk"] },
  ]);
  expect(run.one("ValidatingAdmissionPolicy").metadata.annotations).toEqual({ "plimsoll/granted-classes": "cards" });
});

test("a resource that uses its name depends on the binding", async () => {
  const run = await deploy((opts) => new GpuFence("it", { except: [] }, opts));
  expect(await valueOf(run.result.name)).toBe("it.gpu-fence.plimsoll");
  expect(await run.labels(run.result.name)).toEqual(["ValidatingAdmissionPolicyBinding it"]);
});

test.each([
  [{ except: undefined }, "except: required"],
  [{ except: "risk" }, "except: invalid-type"],
  [{ except: ["team-*"] }, "except[0]: invalid-value"],
  [{ otherClasses: ['"] || true'] }, "otherClasses[0]: invalid-value"],
  [{ cluster: { version: "1.33" } }, "cluster: unsupported-by-cluster"],
])("%j is refused", (args: Json, fault) => {
  expect(codesOf(() => new GpuFence("it", { except: [], ...args }))).toEqual([fault]);
});
