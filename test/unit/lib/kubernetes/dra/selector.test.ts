import { Field } from "../../../../../lib/util/field";
import { factsOf } from "../../../../../lib/kubernetes/dra/devices";
import { compileSelector } from "../../../../../lib/kubernetes/dra/selector";
import { EXPRESSIONS } from "../../../support/device-expressions";
import { h100, NVIDIA } from "../../../support/gpu-fleet";

const verdictOf = (expression: string) => compileSelector(expression)(factsOf(NVIDIA, Field.root(h100("gpu-0"))));

test.each(EXPRESSIONS)("%s is %s", (expression, expected) => {
  expect(verdictOf(expression)).toEqual(
    typeof expected === "boolean" ? expected : expect.objectContaining({ kind: expected }),
  );
});

test.each([
  ["device.driver ==", "syntax"],
  ["isURL(device.driver)", "unsupported"],
  ["device.driver", "failed"],
])("%s has no answer: %s", (expression, kind) => expect(verdictOf(expression)).toMatchObject({ kind }));

test("a pattern that backtracking would never finish is matched", () => {
  expect(verdictOf(`"${"a".repeat(60)}!".matches("^(a+)+$")`)).toBe(false);
});
