import { anyKindOf } from "../../../../lib/kubernetes/manifest";
import { Evaluation } from "../../../../policy-pack/engine/evaluation";
import { defaultSettings } from "../../../../policy-pack/engine/settings";
import { subjectOf } from "../../../../policy-pack/inputs/object-subject";

test("a rule with `concerns` sees its own kinds in their own groups, and a rule without sees all", () => {
  const seen = { limited: [], unlimited: [] };
  const rule = (id, concerns?) => ({
    id,
    create: () => ({ concerns, object: ({ apiVersion, kind }) => seen[id].push(`${apiVersion} ${kind}`) }),
  });
  const rules = [rule("limited", anyKindOf({ group: "", kind: "Service" })), rule("unlimited")];
  const evaluation = new Evaluation(rules, defaultSettings());

  const types = ["serving.knative.dev/v1 Service", "v1 Service", "v1 Secret", "serving.knative.dev/v1 Service"];
  for (const [apiVersion, kind] of types.map((type) => type.split(" ")))
    evaluation.add(subjectOf({ apiVersion, kind, metadata: { name: "web" } }));
  expect(seen).toEqual({ limited: ["v1 Service"], unlimited: types });
});
