// Admission webhooks and policies. Their CEL is parsed, but its types are not checked.
import { itemsOf } from "../../../util/raw-values";
import { isDnsSubdomain, isLabelValue } from "../../names";
import { between, dnsSubdomain, format, isLetterLabel, kindName, matching, nonEmptyText } from "../checks/formats";
import { notBlank, oneOf, pathSegment, qualifiedName } from "../checks/formats";
import { atLeastOne, exactlyIf, exactlyOne, is } from "../checks/relations";
import { labelSelector } from "../checks/selectors";
import { all, atMost, each, evenZero, fields, noRepeats, required, unique, withSpec } from "../checks/structure";
import type { Check } from "../checks/validation";
import { clientConfig, reviewVersions } from "./webhook-client";

const OVERLAP = ["The list has a wildcard together with what it already covers.", "Keep one of the two."] as const;

const wildcardIsAlone: Check = (list, run) => {
  if (itemsOf(list).length > 1 && itemsOf(list).includes("*")) run.fail([], ...OVERLAP);
};

/** The API server looks only back from a subresource, and compares "*" only with the last plain resource. */
const resourcesDoNotOverlap: Check = (list, run) => {
  const names = itemsOf(list).filter((name) => typeof name === "string");
  if (names.length < itemsOf(list).length) return;
  const earlier = new Set<string>();
  const isCovered = names.some((name) => {
    const [, resource, subresource = ""] = /^([^/]*)\/(.*)$/.exec(name) ?? [];
    const covered = resource !== undefined && (earlier.has(`${resource}/*`) || earlier.has(`*/${subresource}`));
    earlier.add(name);
    return covered;
  });
  const lastPlain = names.findLast((name) => name !== "" && !name.includes("/"));
  if (isCovered || (names.length > 1 && names.includes("*/*")) || (names.includes("*") && lastPlain !== "*"))
    run.fail([], ...OVERLAP);
};

const rules = each(
  fields({
    operations: required(each(oneOf("CREATE", "UPDATE", "DELETE", "CONNECT", "*"), wildcardIsAlone)),
    apiGroups: required(wildcardIsAlone),
    apiVersions: required(each(nonEmptyText, wildcardIsAlone)),
    resources: required(each(nonEmptyText, resourcesDoNotOverlap)),
    resourceNames: each(pathSegment, noRepeats),
    scope: evenZero(oneOf("Cluster", "Namespaced", "*")),
  }),
);

// Most webhooks have no expression, and the CEL library takes a while to load.
// eslint-disable-next-line @typescript-eslint/no-require-imports -- a check cannot await
const loadParser = () => require("../../cel-syntax") as typeof import("../../cel-syntax");

const cel = all(
  notBlank,
  format(
    (text) => !loadParser().hasSyntaxError(text),
    "CEL",
    "Check its brackets and quotes. CEL writes ==, && and ||, and a backslash in a string as two.",
  ),
);
const expression = required(cel);
const failurePolicy = evenZero(oneOf("Fail", "Ignore"));
const reinvocationPolicy = oneOf("Never", "IfNeeded");
const matchConditions = each(fields({ name: required(qualifiedName), expression }), unique("name"), atMost(64));

const selection = {
  matchPolicy: evenZero(oneOf("Equivalent", "Exact")),
  namespaceSelector: labelSelector,
  objectSelector: labelSelector,
};

const webhookName = format(
  (name) => isDnsSubdomain(name) && name.split(".").length >= 3,
  "a domain name of three or more parts",
  'Write it like "pods.example.com".',
);

const webhook = fields({
  ...selection,
  name: required(webhookName),
  clientConfig: required(clientConfig),
  rules,
  matchConditions,
  failurePolicy,
  reinvocationPolicy: evenZero(reinvocationPolicy),
  sideEffects: required(oneOf("None", "NoneOnDryRun")),
  timeoutSeconds: evenZero(between(1, 30)),
  admissionReviewVersions: required(reviewVersions),
});

export const webhookConfiguration = fields({ webhooks: each(webhook, unique("name")) });

const parameterVersion = format(
  (text) => {
    const [, group, version = ""] = /^(?:([^/]*)\/)?([^/]+)$/.exec(text) ?? [];
    return isLetterLabel(version) && (!group || isDnsSubdomain(group));
  },
  "an API version",
  'Write it like "example.com/v1".',
);

const policyFields = {
  failurePolicy,
  paramKind: fields({ apiVersion: required(parameterVersion), kind: required(kindName) }),
  matchConstraints: required(fields({ ...selection, resourceRules: required(rules), excludeResourceRules: rules })),
  matchConditions,
  variables: each(
    fields({
      name: required(matching(/^[A-Za-z_]\w*$/, "a CEL identifier", 'Use letters, digits and "_".')),
      expression,
    }),
  ),
};

const validation = fields({
  expression,
  message: all(
    notBlank,
    format((text) => !/[\r\n]/.test(text.trim()), "a single line", "Remove the line breaks."),
  ),
  messageExpression: cel,
  reason: evenZero(oneOf("Forbidden", "Invalid", "RequestEntityTooLarge")),
});

const auditAnnotation = fields({
  key: required(format(isLabelValue, "a valid key", 'Use at most 63 letters, digits and inner "-", "_" or ".".')),
  valueExpression: expression,
});

export const validatingPolicy = withSpec(
  {
    ...policyFields,
    validations: each(validation),
    auditAnnotations: each(auditAnnotation, unique("key"), atMost(20)),
  },
  atLeastOne("validations", "auditAnnotations"),
);

const mutation = fields(
  {
    patchType: required(oneOf("ApplyConfiguration", "JSONPatch")),
    applyConfiguration: fields({ expression }),
    jsonPatch: fields({ expression }),
  },
  exactlyIf("applyConfiguration", is("patchType", ["ApplyConfiguration"])),
  exactlyIf("jsonPatch", is("patchType", ["JSONPatch"])),
);

export const mutatingPolicy = withSpec({
  ...policyFields,
  mutations: required(each(mutation)),
  reinvocationPolicy: required(reinvocationPolicy),
});

const bindingFields = {
  policyName: required(dnsSubdomain),
  paramRef: fields(
    { name: pathSegment, selector: labelSelector, parameterNotFoundAction: required(oneOf("Allow", "Deny")) },
    exactlyOne("name", "selector"),
  ),
  matchResources: fields({ ...selection, resourceRules: rules, excludeResourceRules: rules }),
};

const actions = each(oneOf("Deny", "Warn", "Audit"), noRepeats, (list, run) => {
  if (itemsOf(list).includes("Deny") && itemsOf(list).includes("Warn"))
    run.fail([], "A binding cannot both deny and warn.", "Keep one of the two.");
});

export const validatingBinding = withSpec({ ...bindingFields, validationActions: required(actions) });
export const mutatingBinding = withSpec(bindingFields);
