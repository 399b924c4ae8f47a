import * as pulumi from "@pulumi/pulumi";
import { HistoryKey } from "../../../lib/contracts/ai/qdrant";
import { ALWAYS_ENCRYPTED, ENCRYPTION_PARAMETERS, NOT_BLOCK_STORAGE } from "../../../lib/contracts/ai/storage-classes";
import { Annotation, Label } from "../../../lib/contracts/labels";
import {
  celAnnotation,
  createValidatingPolicy,
  namespaceNamed,
  resourceRule,
  type ValidatingPolicySpec,
} from "../../core/admission-policy";
import { appliedSettingsNameOf, FIELD_MANAGER, historyNameOf, type QdrantContext } from "./context";
import { SettingAnnotation } from "./tracked-settings";

/**
 * Creates the policies that protect the data, and returns their bindings. Both outlive the stack, as the volumes do.
 * All QdrantClusters share the policies, and each binds them to its own objects.
 */
export function createAdmissionPolicies({ name, store, parent }: QdrantContext): pulumi.Resource[] {
  const { namespace } = store;
  const paramRef = { name: store.encryptedStorageClass, parameterNotFoundAction: "Deny" };
  const policies = [
    { subject: "changes", spec: SAFE_CHANGES, resourceNames: [name, appliedSettingsNameOf(name), historyNameOf(name)] },
    { subject: "storage-class-must-exist", spec: ENCRYPTED_STORAGE, resourceNames: [name], paramRef },
    { subject: "namespace", spec: NO_NAMESPACE_DELETION, resourceNames: [namespace] },
  ];
  return policies.map(({ subject, spec, resourceNames, ...parameters }) => {
    const policyName = `${subject}.qdrant.plimsoll`;
    const binding = {
      name: pulumi.interpolate`${name}.${namespace}.${policyName}`,
      labels: { [Label.guardsDataIn]: namespace },
      matchResources: {
        namespaceSelector: namespaceNamed(namespace),
        resourceRules: [{ apiGroups: ["*"], apiVersions: ["*"], resources: ["*/*"], operations: ["*"], resourceNames }],
      },
      ...parameters,
    };
    const policy = { name: policyName, spec, binding, fieldManager: FIELD_MANAGER };
    return createValidatingPolicy(`${name}-${subject}`, policy, { parent }).binding;
  });
}

/** Returns two CEL variables: `name` for the new object, and `old_<name>` for the stored one. */
function newAndOld(name: string, expressionOf: (object: string) => string) {
  return [
    { name, expression: expressionOf("object") },
    { name: `old_${name}`, expression: expressionOf("oldObject") },
  ];
}

const isConfigMap = "request.resource.resource == 'configmaps'";

const SAFE_CHANGES: ValidatingPolicySpec = {
  matchConstraints: {
    resourceRules: [
      resourceRule("", ["configmaps"], "UPDATE"),
      resourceRule("apps", ["statefulsets", "statefulsets/scale"], "UPDATE"),
    ],
  },
  matchConditions: [
    {
      // Until the cluster has first formed, its history may hold settings that were never applied.
      name: "has-data",
      expression: `!request.name.endsWith('${historyNameOf("")}') || !(${isConfigMap}) || dyn(oldObject).?data[?'${HistoryKey.founded}'].hasValue()`,
    },
  ],
  variables: [
    ...newAndOld(
      "peers",
      (object) =>
        `${isConfigMap} ? int('0' + ${celAnnotation(object, SettingAnnotation.peers)}) : dyn(${object}).spec.?replicas.orValue(0)`,
    ),
    ...newAndOld("version", (object) => celAnnotation(object, SettingAnnotation.version)),
    ...newAndOld("storageClass", (object) => celAnnotation(object, SettingAnnotation.storageClass)),
    ...newAndOld("storageSize", (object) => celAnnotation(object, SettingAnnotation.storageSize)),
    // `kubectl scale` sends no annotations.
    { name: "hasPlans", expression: "variables.version != '' && variables.old_version != ''" },
    {
      name: "minorsUp",
      expression: "variables.hasPlans ? semver(variables.version).minor() - semver(variables.old_version).minor() : 0",
    },
  ],
  validations: [
    {
      expression: `variables.peers >= variables.old_peers || int('0' + ${celAnnotation("object", SettingAnnotation.shrinkFrom)}) >= variables.old_peers`,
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
      expression: `variables.minorsUp != 1 || ${isConfigMap} || dyn(oldObject).status.?currentRevision == dyn(oldObject).status.?updateRevision`,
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

const ENCRYPTED_STORAGE: ValidatingPolicySpec = {
  paramKind: { apiVersion: "storage.k8s.io/v1", kind: "StorageClass" },
  matchConstraints: { resourceRules: [resourceRule("apps", ["statefulsets"], "CREATE")] },
  validations: [
    {
      expression: [
        `params.provisioner in ${JSON.stringify(ALWAYS_ENCRYPTED)}`,
        `${JSON.stringify(ENCRYPTION_PARAMETERS)}.exists(key, params.?parameters[?key].orValue('') == 'true')`,
        `${celAnnotation("params", Annotation.encryptedBy)} != ''`,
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

const NO_NAMESPACE_DELETION: ValidatingPolicySpec = {
  matchConstraints: { resourceRules: [resourceRule("", ["namespaces"], "DELETE")] },
  validations: [
    {
      expression: "false",
      messageExpression:
        "'The volumes of a Qdrant cluster would go with this namespace. To keep them, set retain on its RegulatedNamespace. " +
        `To give them up, first run: kubectl delete validatingadmissionpolicybindings -l ${Label.guardsDataIn}=' + request.name`,
    },
  ],
};
