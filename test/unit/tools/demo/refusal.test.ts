import { requireRefusal } from "../../../../tools/demo/refusal";

const finding = (rule: string, enforcementLevel = "mandatory") => ({
  policyEvent: { enforcementLevel, message: `[${rule}] Something is wrong.` },
});
const error = (message: string) => ({ diagnosticEvent: { severity: "error", message } });
const rules = ["removed-api", "host-path"];
const refusal = [finding("removed-api"), finding("host-path", "advisory"), error("preview failed\n")];

it("accepts a preview that the pack failed, with a finding for every rule", () => {
  expect(() => requireRefusal(1, refusal, rules)).not.toThrow();
});

it.each([
  ["passed", 0, refusal, "must refuse it"],
  ["failed before any finding", 1, [], "not a refusal by the pack"],
  ["also crashed", 1, [...refusal, error("TypeError: x is undefined")], "not a refusal by the pack"],
  ["missed a rule", 1, [finding("removed-api")], "under host-path"],
  ["drew only advice", 1, rules.map((rule) => finding(rule, "advisory")), "not a refusal by the pack"],
])("rejects a preview that %s", (_, exitCode, events, message) => {
  expect(() => requireRefusal(exitCode, events, rules)).toThrow(message);
});
