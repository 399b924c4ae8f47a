import { Annotation, Label } from "../../lib/contracts/labels";
import {
  celAnnotation,
  resourceRule,
  type MutatingPolicySpec,
  type ValidatingPolicySpec,
} from "../core/admission-policy";

/** The name of the policies, their bindings, their field manager, and the marker ConfigMap in each namespace. */
export const CLAIM_GUARD = "plimsoll-claim-guard";

/** The annotation that lists the claims. It is never stored, because it is only added to an update that is then refused. */
const CLAIMS_FOUND = "plimsoll/claims-found";
/** The API server drops a message of more than 5 KiB. */
const MAX_LIST_LENGTH = 3000;

/** With this binding, a policy runs once for each claim in the request's namespace, with that claim as `params`. */
export const BINDING_PER_CLAIM = { paramRef: { selector: {}, parameterNotFoundAction: "Allow" } };

const paramKind = { apiVersion: "v1", kind: "PersistentVolumeClaim" };
const objectSelector = { matchLabels: { [Label.guardsVolumeClaims]: "true" } };
const markerUpdate = { ...resourceRule("", ["configmaps"], "UPDATE"), resourceNames: [CLAIM_GUARD] };
const namespaceDeletion = resourceRule("", ["namespaces"], "DELETE");

const matchConditions = [
  {
    name: "ends-the-guard",
    expression: `request.operation == 'DELETE' || !object.metadata.?labels[?'${Label.guardsVolumeClaims}'].hasValue()`,
  },
  {
    // A claim that a pod owns belongs to an ephemeral volume, and is meant to be deleted with the pod.
    name: "claim-is-meant-to-last",
    expression:
      "!has(params.metadata.deletionTimestamp) && " +
      "!params.metadata.?ownerReferences.orValue([]).exists(owner, owner.apiVersion == 'v1' && owner.kind == 'Pod')",
  },
];

const variables = [
  { name: "subject", expression: "request.operation == 'DELETE' ? dyn(oldObject) : dyn(namespaceObject)" },
  {
    name: "mayGo",
    expression:
      "has(variables.subject.metadata.deletionTimestamp) || " +
      `${celAnnotation("variables.subject", Annotation.deleteVolumeClaims)} == 'true'`,
  },
  {
    name: "found",
    expression: `request.operation == 'DELETE' ? '' : ${celAnnotation("object", CLAIMS_FOUND)}`,
  },
];

export const REFUSE_DELETION: ValidatingPolicySpec = {
  paramKind,
  matchConstraints: { objectSelector, resourceRules: [markerUpdate, namespaceDeletion] },
  matchConditions,
  variables: [...variables, { name: "name", expression: "string(variables.subject.metadata.name)" }],
  validations: [
    {
      expression: "variables.mayGo",
      messageExpression:
        "'Volume claims and their data would go with this namespace, ' + variables.name + ': ' + " +
        "(variables.found != '' ? string(variables.found) : string(params.metadata.name) + ', and any others that kubectl get pvc lists') + " +
        "'. To keep them, keep the namespace: a RegulatedNamespace has the argument retain. To delete them, first run: " +
        `kubectl annotate namespace ' + variables.name + ' ${Annotation.deleteVolumeClaims}=true'`,
    },
  ],
};

/** A refusal can name only one parameter, so this policy first collects the names of all claims in an annotation. */
export const LIST_CLAIMS: MutatingPolicySpec = {
  failurePolicy: "Ignore",
  reinvocationPolicy: "Never",
  paramKind,
  matchConstraints: { objectSelector, resourceRules: [markerUpdate] },
  matchConditions,
  variables: [
    ...variables,
    {
      name: "listed",
      expression:
        "variables.found == '' ? string(params.metadata.name) : " +
        `size(variables.found) < ${MAX_LIST_LENGTH} ? variables.found + ', ' + string(params.metadata.name) : ` +
        "variables.found.endsWith(' and more') ? variables.found : variables.found + ' and more'",
    },
  ],
  mutations: [
    {
      patchType: "ApplyConfiguration",
      applyConfiguration: {
        expression: `variables.mayGo ? Object{} : Object{metadata: Object.metadata{annotations: {'${CLAIMS_FOUND}': string(variables.listed)}}}`,
      },
    },
  ],
};
