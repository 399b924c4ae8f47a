import { manifestAt } from "../../../../lib/kubernetes/manifest";
import { isMap, textOf, type Field } from "../../../../lib/util/field";
import { withVariables, type WrappedObjects } from "./wrapped-objects";
import { fieldsAt, type Wrapper } from "./wrapper";

const OCM = { groups: ["policy.open-cluster-management.io"] };

/** Policies that create objects. What a policy only matches, forbids or mutates is not an object. */
export const POLICY_WRAPPERS: readonly Wrapper[] = [
  {
    ...OCM,
    kinds: ["Policy"],
    read(objects, root) {
      for (const policy of fieldsAt(root, "spec.policy-templates.*.objectDefinition")) {
        if (policy.get("kind").raw !== "ConfigurationPolicy") objects.addObject(policy);
        else readConfigurationPolicy(objects, policy);
      }
    },
  },
  { ...OCM, kinds: ["ConfigurationPolicy"], read: readConfigurationPolicy },
  {
    groups: ["kyverno.io"],
    kinds: ["ClusterPolicy", "Policy"],
    isLocal: true,
    doesMore: true,
    read(objects, root) {
      for (const path of ["spec.rules.*.generate", "spec.rules.*.generate.foreach.*"])
        for (const rule of fieldsAt(root, path).filter(({ raw }) => isMap(raw)))
          readGenerateRule(objects, withVariables(rule));
    },
  },
];

const lowerCase = (value: unknown) => textOf(value).toLowerCase();

/** A policy that informs still says what the cluster must have, and its parent can enforce it. `informonly` cannot be. */
function readConfigurationPolicy(objects: WrappedObjects, policy: Field): void {
  const spec = policy.get("spec");
  const form = lowerCase(spec.get("remediationAction").raw) === "informonly" ? "type" : "unsure";
  const text = spec.get("object-templates-raw");
  const listed = objects.documentsIn(text).flatMap((list) => list.items());
  for (const template of [...fieldsAt(spec, "object-templates.*"), ...listed]) {
    if (lowerCase(template.get("complianceType").raw) === "mustnothave") continue;
    objects.addObject(template.get("objectDefinition"), form);
  }
}

/** The rule gives the object's type and name beside its `data`, which holds the rest. */
function readGenerateRule(objects: WrappedObjects, rule: Field): void {
  const data = rule.get("data");
  const metadata = data.get("metadata").assemble({
    ...partsOf(data.get("metadata")),
    name: rule.get("name"),
    // A namespace that each request chooses is judged as one that the input does not declare.
    ...(!rule.get("namespace").isUnknown && { namespace: rule.get("namespace") }),
  });
  const type = { apiVersion: rule.get("apiVersion"), kind: rule.get("kind") };
  const manifest = manifestAt(data.assemble({ ...partsOf(data), ...type, metadata }));
  if (manifest) objects.addManifest(manifest);
  else if (data.raw != null) objects.addUnread(data, "The apiVersion or the kind of what it generates is not known.");
}

function partsOf(map: Field): Record<string, Field> {
  return Object.fromEntries((isMap(map.raw) ? map.entries() : []).map((field) => [field.key, field.asPartial()]));
}
