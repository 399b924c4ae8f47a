import * as k8s from "@pulumi/kubernetes";
import * as pulumi from "@pulumi/pulumi";
import { HistoryKey } from "../../../kubernetes/ai/qdrant";
import { ALWAYS_ENCRYPTED, ENCRYPTION_SWITCHES, NOT_BLOCK_STORAGE } from "../../../kubernetes/ai/storage-classes";
import { Annotation, Label } from "../../../kubernetes/labels";
import { keptUnder, takesOverAs } from "../../kept";
import { versionOf, type Qdrant } from "./args";
import { historyNameOf, type Keeper } from "./keeper";

// The guards outlive the stack, as the volumes do. All clusters share the policies, and each binds them to its own objects.

type PolicySpec = k8s.types.input.admissionregistration.v1.ValidatingAdmissionPolicySpecPatch;

export const MANAGER = "plimsoll-qdrant";

const Plan = {
  peers: "plimsoll/peers",
  shrinkFrom: "plimsoll/shrink-from",
  version: "plimsoll/qdrant-version",
  storageClass: "plimsoll/storage-class",
  storageSize: "plimsoll/storage-size",
};

/** What the next change is compared with. */
export function planOf(store: Qdrant): Record<string, pulumi.Input<string>> {
  return {
    [Plan.peers]: String(store.replicas),
    [Plan.shrinkFrom]: String(store.shrinkFrom ?? 0),
    [Plan.version]: versionOf(store),
    [Plan.storageClass]: store.encryptedStorageClass,
    [Plan.storageSize]: store.storageSize,
  };
}

/** The keepers' record, which the pods wait for. With the plan on it, it guards volumes that a destroy has left. */
export function createHistory({ name, store, parent }: Keeper): pulumi.Resource {
  return createWithPlan(historyNameOf(name), store, keptUnder(parent));
}

/** The plan that last worked. A preview always tries this on the API server, and the StatefulSet only if all of it is known. */
export function createLedger({ name, store, parent }: Keeper, peers: pulumi.Resource): pulumi.Resource {
  return createWithPlan(`${name}-ledger`, store, { ...keptUnder(parent), dependsOn: peers });
}

function createWithPlan(name: string, store: Qdrant, opts: pulumi.CustomResourceOptions): pulumi.Resource {
  const annotations = { ...planOf(store), ...takesOverAs(MANAGER) };
  return new k8s.core.v1.ConfigMapPatch(name, { metadata: { name, namespace: store.namespace, annotations } }, opts);
}

/** Returns the bindings. */
export function createGuards({ name, store, parent }: Keeper): pulumi.Resource[] {
  const { ValidatingAdmissionPolicyPatch, ValidatingAdmissionPolicyBindingPatch } = k8s.admissionregistration.v1;
  const { namespace } = store;
  const paramRef = { name: store.encryptedStorageClass, parameterNotFoundAction: "Deny" };
  const guards = [
    { subject: "changes", spec: SAFE_CHANGES, resourceNames: [name, `${name}-ledger`, historyNameOf(name)] },
    { subject: "storage-class-must-exist", spec: ENCRYPTED_STORAGE, resourceNames: [name], paramRef },
    { subject: "namespace", spec: NAMESPACE_STAYS, resourceNames: [namespace] },
  ];
  const annotations = takesOverAs(MANAGER);
  return guards.map(({ subject, spec, resourceNames, ...more }) => {
    const [child, policyName] = [`${name}-${subject}`, `${subject}.qdrant.plimsoll`];
    const policy = new ValidatingAdmissionPolicyPatch(
      child,
      { metadata: { name: policyName, annotations }, spec },
      keptUnder(parent),
    );
    const matchResources = {
      namespaceSelector: { matchLabels: { "kubernetes.io/metadata.name": namespace } },
      resourceRules: [{ apiGroups: ["*"], apiVersions: ["*"], resources: ["*/*"], operations: ["*"], resourceNames }],
    };
    return new ValidatingAdmissionPolicyBindingPatch(
      child,
      {
        metadata: {
          name: pulumi.interpolate`${name}.${namespace}.${policyName}`,
          labels: { [Label.guardsDataIn]: namespace },
          annotations,
        },
        spec: { policyName, validationActions: ["Deny"], matchResources, ...more },
      },
      { ...keptUnder(parent), dependsOn: policy },
    );
  });
}

const on = (group: string, operation: string, ...resources: string[]) => ({
  apiGroups: [group],
  apiVersions: ["v1"],
  resources,
  operations: [operation],
});

/** A variable for the new object, and one that starts with "old_" for the one that is there. */
function newAndOld(name: string, expressionOf: (object: string) => string) {
  return [
    { name, expression: expressionOf("object") },
    { name: `old_${name}`, expression: expressionOf("oldObject") },
  ];
}

const planned = (key: string) => (object: string) => `${object}.metadata.?annotations[?'${key}'].orValue('')`;
const isLedger = "request.resource.resource == 'configmaps'";

const SAFE_CHANGES: PolicySpec = {
  failurePolicy: "Fail",
  matchConstraints: {
    resourceRules: [on("", "UPDATE", "configmaps"), on("apps", "UPDATE", "statefulsets", "statefulsets/scale")],
  },
  matchConditions: [
    {
      // Until the cluster has first formed, its history may hold a plan that never worked.
      name: "has-data",
      expression: `!request.name.endsWith('${historyNameOf("")}') || !(${isLedger}) || dyn(oldObject).?data[?'${HistoryKey.founded}'].hasValue()`,
    },
  ],
  variables: [
    ...newAndOld(
      "peers",
      (object) => `${isLedger} ? int('0' + ${planned(Plan.peers)(object)}) : dyn(${object}).spec.?replicas.orValue(0)`,
    ),
    ...newAndOld("version", planned(Plan.version)),
    ...newAndOld("storageClass", planned(Plan.storageClass)),
    ...newAndOld("storageSize", planned(Plan.storageSize)),
    // `kubectl scale` sends no annotations.
    { name: "hasPlans", expression: "variables.version != '' && variables.old_version != ''" },
    {
      name: "minorsUp",
      expression: "variables.hasPlans ? semver(variables.version).minor() - semver(variables.old_version).minor() : 0",
    },
  ],
  validations: [
    {
      expression: `variables.peers >= variables.old_peers || int('0' + ${planned(Plan.shrinkFrom)("object")}) >= variables.old_peers`,
      messageExpression:
        "'Going from ' + string(variables.old_peers) + ' Qdrant peers to ' + string(variables.peers) + " +
        "' would lose the shards of those that go, and the quorum. To have them moved first, set shrinkFrom: ' + string(variables.old_peers) + '.'",
    },
    {
      expression: "variables.minorsUp <= 1",
      messageExpression:
        "'Qdrant ' + variables.version + ' cannot open the data of ' + variables.old_version + '. Upgrade one minor at a time: next, " +
        "to the last patch of 1.' + string(semver(variables.old_version).minor() + 1) + '.'",
    },
    {
      expression: "variables.minorsUp >= 0",
      messageExpression:
        "'Qdrant ' + variables.version + ' may not open the data of ' + variables.old_version + '. To go back, restore a backup into a new cluster.'",
    },
    {
      expression: `variables.minorsUp != 1 || ${isLedger} || dyn(oldObject).status.?currentRevision == dyn(oldObject).status.?updateRevision`,
      message: "Some peers have not taken the last change yet. Let that rollout end before the next minor version.",
    },
    {
      expression: "!variables.hasPlans || variables.storageClass == variables.old_storageClass",
      messageExpression:
        `'The volumes are of the class "' + variables.old_storageClass + '", and no volume can change its class. ` +
        "Keep it, or restore a backup into a new cluster.'",
    },
    {
      expression:
        "!variables.hasPlans || quantity(variables.storageSize).compareTo(quantity(variables.old_storageSize)) >= 0",
      messageExpression:
        "'The volumes have ' + variables.old_storageSize + ', and no volume can shrink. Keep storageSize, or raise it.'",
    },
  ],
};

const ENCRYPTED_STORAGE: PolicySpec = {
  failurePolicy: "Fail",
  paramKind: { apiVersion: "storage.k8s.io/v1", kind: "StorageClass" },
  matchConstraints: { resourceRules: [on("apps", "CREATE", "statefulsets")] },
  validations: [
    {
      expression: [
        `params.provisioner in ${JSON.stringify(ALWAYS_ENCRYPTED)}`,
        `${JSON.stringify(ENCRYPTION_SWITCHES)}.exists(key, params.?parameters[?key].orValue('') == 'true')`,
        `${planned(Annotation.encryptedBy)("params")} != ''`,
      ].join(" || "),
      messageExpression:
        `'The StorageClass "' + params.metadata.name + '" does not show that it encrypts. Choose one that does. ` +
        `If its storage is encrypted all the same, say by what in its annotation ${Annotation.encryptedBy}.'`,
    },
    {
      expression: `!params.provisioner.matches('${NOT_BLOCK_STORAGE}')`,
      messageExpression: `'The StorageClass "' + params.metadata.name + '" is a shared file system, on which Qdrant corrupts its data. Choose block storage.'`,
    },
  ],
};

const NAMESPACE_STAYS: PolicySpec = {
  failurePolicy: "Fail",
  matchConstraints: { resourceRules: [on("", "DELETE", "namespaces")] },
  validations: [
    {
      expression: "false",
      messageExpression:
        "'The volumes of a Qdrant cluster would go with this namespace. To keep them, set retain on its RegulatedNamespace. " +
        `To give them up, first run: kubectl delete validatingadmissionpolicybindings -l ${Label.guardsDataIn}=' + request.name`,
    },
  ],
};
