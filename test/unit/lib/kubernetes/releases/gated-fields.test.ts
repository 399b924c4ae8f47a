import { BUILT_IN_APIS } from "../../../../../lib/kubernetes/releases/apis";
import { FEATURE_GATES } from "../../../../../lib/kubernetes/releases/feature-gates";
import { GATED_KINDS, GATED_POD_FIELDS, GATED_SPEC_FIELDS } from "../../../../../lib/kubernetes/releases/gated-fields";

test("every gate that the written tables name is one of upstream's", () => {
  const specFields = Object.values(GATED_SPEC_FIELDS).flatMap((kinds) => Object.values(kinds).flat());
  const gates = [...GATED_POD_FIELDS, ...specFields].map(({ gate }) => gate).concat(...GATED_KINDS.values());
  expect(gates.filter((gate) => FEATURE_GATES.history(gate).length === 0)).toEqual([]);
});

test("every kind that they name is built in", () => {
  const kinds = [...GATED_KINDS.keys(), ...Object.values(GATED_SPEC_FIELDS).flatMap(Object.keys)];
  expect(kinds.filter((kind) => !BUILT_IN_APIS.some((api) => api.kind === kind))).toEqual([]);
});
