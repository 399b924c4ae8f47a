import { isDnsSubdomain } from "../../names";
import { dnsLabel, dnsSubdomain, format, pathSegment, qualifiedName, serviceName } from "../checks/formats";
import { finalizer, objectMetadata } from "../checks/metadata";
import { anything } from "../checks/structure";
import type { Check, ObjectType } from "../checks/validation";

/* eslint-disable @typescript-eslint/no-require-imports -- A run loads only the checks of the kinds that it meets. */
const pods = () => require("../pod") as typeof import("../pod");
const admission = () => require("./admission") as typeof import("./admission");
const apps = () => require("./apps") as typeof import("./apps");
const batch = () => require("./batch") as typeof import("./batch");
const cluster = () => require("./cluster") as typeof import("./cluster");
const data = () => require("./data") as typeof import("./data");
const definition = () => require("./definition") as typeof import("./definition");
const devices = () => require("./devices") as typeof import("./devices");
const endpoints = () => require("./endpoints") as typeof import("./endpoints");
const networking = () => require("./networking") as typeof import("./networking");
const quotas = () => require("./quotas") as typeof import("./quotas");
const rbac = () => require("./rbac") as typeof import("./rbac");
const scaling = () => require("./scaling") as typeof import("./scaling");
const service = () => require("./service") as typeof import("./service");
const storage = () => require("./storage") as typeof import("./storage");
/* eslint-enable @typescript-eslint/no-require-imports */

export interface KindChecks {
  readonly metadata: Check;
  /** Takes the whole object. */
  readonly body: Check;
}

function namespaced(body = anything, name = dnsSubdomain, finalizerName = finalizer): KindChecks {
  return { body, metadata: objectMetadata({ name, namespace: dnsLabel, finalizer: finalizerName }) };
}

function clusterScoped(body = anything, name = dnsSubdomain, finalizerName = finalizer): KindChecks {
  return { body, metadata: objectMetadata({ name, namespace: anything, finalizer: finalizerName }) };
}

const withAnyFinalizer = (body: Check) => clusterScoped(body, dnsSubdomain, qualifiedName);

const cronJobName = format(
  (name) => name.length <= 52 && isDnsSubdomain(name),
  "a name that a CronJob can have",
  "Use at most 52 lower-case letters, digits, inner hyphens and inner dots.",
);

/** A custom resource, or a built-in kind that has no checks of its own here. */
const OTHER = namespaced(anything, dnsSubdomain, qualifiedName);
const FREELY_NAMED = clusterScoped(anything, pathSegment, qualifiedName);

const KINDS: Readonly<Record<string, Readonly<Record<string, () => KindChecks>>>> = {
  "": {
    Pod: () => namespaced(pods().pod),
    PodTemplate: () => namespaced(pods().podTemplateObject),
    ReplicationController: () => namespaced(apps().replicationController),
    Service: () => namespaced(service().service, serviceName),
    Endpoints: () => namespaced(endpoints().endpoints),
    ConfigMap: () => namespaced(data().configMap),
    Secret: () => namespaced(data().secret),
    ServiceAccount: () => namespaced(),
    PersistentVolumeClaim: () => namespaced(storage().persistentVolumeClaim),
    ResourceQuota: () => namespaced(quotas().resourceQuota),
    LimitRange: () => namespaced(quotas().limitRange),
    PersistentVolume: () => clusterScoped(storage().persistentVolume),
    Namespace: () => clusterScoped(cluster().namespace, dnsLabel),
    Node: () => clusterScoped(cluster().node),
    Event: () => FREELY_NAMED,
  },
  apps: {
    Deployment: () => namespaced(apps().deployment),
    ReplicaSet: () => namespaced(apps().replicaSet),
    DaemonSet: () => namespaced(apps().daemonSet),
    StatefulSet: () => namespaced(apps().statefulSet, dnsLabel),
  },
  batch: { Job: () => namespaced(batch().job), CronJob: () => namespaced(batch().cronJob, cronJobName) },
  autoscaling: { HorizontalPodAutoscaler: () => namespaced(scaling().autoscaler) },
  policy: { PodDisruptionBudget: () => namespaced(scaling().disruptionBudget, pathSegment, qualifiedName) },
  "networking.k8s.io": {
    Ingress: () => namespaced(networking().ingress),
    NetworkPolicy: () => namespaced(networking().networkPolicy),
    IngressClass: () => clusterScoped(networking().ingressClass),
    IPAddress: () => FREELY_NAMED,
  },
  "discovery.k8s.io": { EndpointSlice: () => namespaced(endpoints().endpointSlice) },
  "rbac.authorization.k8s.io": {
    Role: () => namespaced(rbac().role, pathSegment),
    RoleBinding: () => namespaced(rbac().roleBinding, pathSegment),
    ClusterRole: () => clusterScoped(rbac().role, pathSegment),
    ClusterRoleBinding: () => clusterScoped(rbac().clusterRoleBinding, pathSegment),
  },
  "storage.k8s.io": {
    StorageClass: () => clusterScoped(storage().storageClass),
    VolumeAttributesClass: () => clusterScoped(storage().volumeAttributesClass),
    CSIDriver: () => clusterScoped(storage().csiDriver),
  },
  "scheduling.k8s.io": { PriorityClass: () => clusterScoped(cluster().priorityClass) },
  "node.k8s.io": { RuntimeClass: () => withAnyFinalizer(cluster().runtimeClass) },
  "coordination.k8s.io": {
    Lease: () => namespaced(cluster().lease, dnsSubdomain, qualifiedName),
    LeaseCandidate: () => FREELY_NAMED,
  },
  "admissionregistration.k8s.io": {
    ValidatingWebhookConfiguration: () => withAnyFinalizer(admission().webhookConfiguration),
    MutatingWebhookConfiguration: () => withAnyFinalizer(admission().webhookConfiguration),
    ValidatingAdmissionPolicy: () => withAnyFinalizer(admission().validatingPolicy),
    ValidatingAdmissionPolicyBinding: () => withAnyFinalizer(admission().validatingBinding),
    MutatingAdmissionPolicy: () => withAnyFinalizer(admission().mutatingPolicy),
    MutatingAdmissionPolicyBinding: () => withAnyFinalizer(admission().mutatingBinding),
  },
  "apiregistration.k8s.io": { APIService: () => ({ ...FREELY_NAMED, body: cluster().apiService }) },
  "apiextensions.k8s.io": { CustomResourceDefinition: () => withAnyFinalizer(definition().customResourceDefinition) },
  "resource.k8s.io": {
    ResourceClaim: () => namespaced(devices().resourceClaim),
    ResourceClaimTemplate: () => namespaced(devices().resourceClaimTemplate),
    DeviceClass: () => clusterScoped(devices().deviceClass),
    DeviceTaintRule: () => clusterScoped(devices().deviceTaintRule),
    ResourceSlice: () => FREELY_NAMED,
  },
};

/** Groups whose names need not be DNS names. OpenShift's are served by API servers of their own. */
const FREELY_NAMED_GROUPS = /^(?:certificates|events|internal\.apiserver)\.k8s\.io$|\.openshift\.io$/;

/** Their objects are questions to the API server, which need no name. */
const REVIEW_GROUPS = ["authentication.k8s.io", "authorization.k8s.io"];

/** The versions that have the fields which the checks expect. The rule removed-api reports the older ones. */
function isCurrent({ group, version }: ObjectType): boolean {
  if (version === "v1" || (group === "autoscaling" && version === "v2")) return true;
  return group === "resource.k8s.io" && version.startsWith("v1beta");
}

function lookUp(type: ObjectType): KindChecks {
  const kinds = Object.hasOwn(KINDS, type.group) ? KINDS[type.group] : undefined;
  const checks = kinds && Object.hasOwn(kinds, type.kind) ? kinds[type.kind]?.() : undefined;
  if (checks) return isCurrent(type) ? checks : { ...checks, body: anything };
  if (REVIEW_GROUPS.includes(type.group)) return { metadata: anything, body: anything };
  return FREELY_NAMED_GROUPS.test(type.group) ? FREELY_NAMED : OTHER;
}

const lastOfKind = new Map<string, ObjectType & KindChecks>();

export function checksOf({ group, version, kind }: ObjectType): KindChecks {
  const last = lastOfKind.get(kind);
  if (last?.group === group && last.version === version) return last;
  const found = { group, version, kind, ...lookUp({ group, version, kind }) };
  lastOfKind.set(kind, found);
  return found;
}
