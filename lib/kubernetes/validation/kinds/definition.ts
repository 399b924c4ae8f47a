// CustomResourceDefinitions.
import { itemsOf } from "../../../util/raw-values";
import { isDnsSubdomain } from "../../names";
import { format, kindName, letterLabel, matching, oneOf } from "../checks/formats";
import { is, isTrue, onlyIf, when } from "../checks/relations";
import { each, fields, required, unique } from "../checks/structure";
import type { Check, Relation } from "../checks/validation";
import { child, isEmpty, isSet, textOr } from "../checks/values";
import { structuralSchema } from "./definition-schema";
import { clientConfig, reviewVersions } from "./webhook-client";

const names = fields(
  {
    plural: required(letterLabel),
    singular: letterLabel,
    kind: required(kindName),
    listKind: kindName,
    shortNames: each(letterLabel),
    categories: each(letterLabel),
  },
  ({ kind, listKind }, run) => {
    if (isSet(kind) && kind === listKind) run.fail(["listKind"], "This is the same as kind.", "Remove it.");
  },
);

const pathBelow = (start: RegExp, example: string) =>
  matching(start, "a path that fits here", `Write it like "${example}".`);

const column = fields({
  name: required(),
  type: required(oneOf("string", "integer", "number", "boolean", "date")),
  format: oneOf("int32", "int64", "float", "double", "byte", "date", "date-time", "password"),
  jsonPath: required(pathBelow(/^\./, ".spec.size")),
});

const scale = fields({
  specReplicasPath: required(pathBelow(/^\.spec\./, ".spec.replicas")),
  statusReplicasPath: required(pathBelow(/^\.status\./, ".status.replicas")),
  labelSelectorPath: pathBelow(/^\.(?:spec|status)\./, ".status.selector"),
});

const version = fields(
  {
    name: required(letterLabel),
    schema: required(fields({ openAPIV3Schema: required(structuralSchema) })),
    additionalPrinterColumns: each(column),
    subresources: fields({ scale }),
  },
  onlyIf("deprecationWarning", isTrue("deprecated")),
);

const oneIsStored: Check = (list, run) => {
  const flags = itemsOf(list).map((one) => child(one, "storage") ?? false);
  if (flags.length > 0 && flags.every((flag) => typeof flag === "boolean") && flags.filter(Boolean).length !== 1)
    run.fail([], "Exactly one version must be the stored one.", "Set storage: true on one version.");
};

const conversion = fields(
  { strategy: required(oneOf("None", "Webhook")) },
  when(
    is("strategy", ["Webhook"]),
    fields({
      webhook: required(
        fields({ clientConfig: required(clientConfig), conversionReviewVersions: required(reviewVersions) }),
      ),
    }),
  ),
  ({ strategy, webhook }, run) => {
    if (strategy === "None" && ["clientConfig", "conversionReviewVersions"].some((key) => isSet(child(webhook, key))))
      run.fail(["webhook"], "This field is allowed only when strategy is Webhook.", "Remove it, or change strategy.");
  },
);

const definitionSpec = fields(
  {
    group: required(
      format(
        (name) => name.includes(".") && isDnsSubdomain(name),
        "a domain with a dot",
        'Write it like "example.com".',
      ),
    ),
    names: required(names),
    scope: required(oneOf("Namespaced", "Cluster")),
    versions: required(each(version, unique("name"), oneIsStored)),
    conversion,
  },
  ({ preserveUnknownFields }, run) => {
    if (preserveUnknownFields === true) {
      const fix = "Use x-kubernetes-preserve-unknown-fields in the schema.";
      run.fail(["preserveUnknownFields"], "A new definition cannot keep every unknown field this way.", fix);
    }
  },
);

const APPROVAL = "api-approved.kubernetes.io";

const metadataFitsSpec: Relation = ({ metadata, spec }, run) => {
  const [name, group] = [textOr(child(metadata, "name")), textOr(child(spec, "group"))];
  const plural = textOr(child(child(spec, "names"), "plural"));
  if (name && group && plural && name !== `${plural}.${group}`)
    run.fail(["metadata", "name"], "The name is not made of the plural and the group.", "Name it PLURAL.GROUP.");
  if (!group || !/(?:^|\.)(?:k8s|kubernetes)\.io$/.test(group)) return;
  const approval = child(child(metadata, "annotations"), APPROVAL);
  if (isEmpty(approval) || (typeof approval === "string" && !/^unapproved|^[a-z][\w+.-]*:\/\/./i.test(approval))) {
    const fix = 'Give the URL of its approval or a reason that starts with "unapproved", or use a group of your own.';
    run.fail(["metadata", "annotations", APPROVAL], "This group belongs to the Kubernetes project.", fix);
  }
};

export const customResourceDefinition = fields({ spec: required(definitionSpec) }, metadataFitsSpec);
