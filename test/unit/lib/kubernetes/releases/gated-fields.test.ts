import { BUILT_IN_APIS } from "../../../../../lib/kubernetes/releases/apis";
import { FEATURE_GATES } from "../../../../../lib/kubernetes/releases/feature-gates";
import { GATED_KINDS, gatedFieldsOf } from "../../../../../lib/kubernetes/releases/gated-fields";

test("every gate that the tables name is one of upstream's", () => {
  const fields = BUILT_IN_APIS.flatMap(({ apiVersion, kind }) => gatedFieldsOf(apiVersion, kind));
  const gates = fields.map(({ gate }) => gate).concat(...GATED_KINDS.values());
  expect(fields.length).toBeGreaterThan(200);
  expect(gates.filter((gate) => FEATURE_GATES.history(gate).length === 0)).toEqual([]);
});

test("every gated kind is built in", () => {
  expect([...GATED_KINDS.keys()].filter((kind) => !BUILT_IN_APIS.some((api) => api.kind === kind))).toEqual([]);
});

test("a field is listed only for the versions that have it", () => {
  const adminAccess = (version) =>
    gatedFieldsOf(`resource.k8s.io/${version}`, "ResourceClaim").flatMap(({ path }) =>
      /admin/.test(path) ? path : [],
    );
  expect(adminAccess("v1beta1")).toEqual(["devices.requests[].adminAccess"]);
  expect(adminAccess("v1")).toEqual(["devices.requests[].exactly.adminAccess"]);
});
