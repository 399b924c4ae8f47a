import { RegulatedNamespace } from "../../../../index";
import { minimalNamespace } from "../support/examples";
import { deploy } from "../support/mocks";

test("only the policies that all namespaces share ignore later changes to the common metadata", async () => {
  // The component adds its transformation before the caller's, so `declared` sees the final options.
  const run = await deploy(
    (opts) => new RegulatedNamespace("payments", { ...minimalNamespace, commonLabels: { tier: "cards" } }, opts),
  );
  expect(run.children.filter((child) => run.declared(child).opts.ignoreChanges)).toEqual([
    "MutatingAdmissionPolicyBindingPatch payments-claim-guard",
    "MutatingAdmissionPolicyPatch payments-claim-guard",
    "ValidatingAdmissionPolicyBindingPatch payments-claim-guard",
    "ValidatingAdmissionPolicyPatch payments-claim-guard",
  ]);
  expect(run.one("ConfigMapPatch").metadata.labels).toEqual({ tier: "cards", "plimsoll/guards-volume-claims": "true" });
});
