import { isDnsSubdomain } from "../../names";
import { dnsLabel, dnsSubdomain, format, pathSegment, qualifiedName, serviceName } from "../checks/formats";
import { finalizer, objectMetadata } from "../checks/metadata";
import { anything, fields, required } from "../checks/structure";
import type { Check, ObjectType } from "../checks/validation";
import { pod, podTemplate } from "../pod";
import * as admission from "./admission";
import * as apps from "./apps";
import { cronJob, job } from "./batch";
import * as cluster from "./cluster";
import { configMap, secret } from "./data";
import { customResourceDefinition } from "./definition";
import * as devices from "./devices";
import { endpoints, endpointSlice } from "./endpoints";
import { ingress, ingressClass, networkPolicy } from "./networking";
import { limitRange, resourceQuota } from "./quotas";
import { clusterRoleBinding, role, roleBinding } from "./rbac";
import { autoscaler, disruptionBudget } from "./scaling";
import { service } from "./service";
import * as storage from "./storage";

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

const extension = (body: Check) => clusterScoped(body, dnsSubdomain, qualifiedName);

const cronJobName = format(
  (name) => name.length <= 52 && isDnsSubdomain(name),
  "a name that a CronJob can have",
  "Use at most 52 lower-case letters, digits, inner hyphens and inner dots.",
);

/** A custom resource, or a built-in kind that has no checks of its own here. */
const OTHER = namespaced(anything, dnsSubdomain, qualifiedName);
const FREELY_NAMED = clusterScoped(anything, pathSegment, qualifiedName);

const KINDS: Readonly<Record<string, Readonly<Record<string, KindChecks>>>> = {
  "": {
    Pod: namespaced(pod),
    PodTemplate: namespaced(fields({ template: required(podTemplate) })),
    ReplicationController: namespaced(apps.replicationController),
    Service: namespaced(service, serviceName),
    Endpoints: namespaced(endpoints),
    ConfigMap: namespaced(configMap),
    Secret: namespaced(secret),
    ServiceAccount: namespaced(),
    PersistentVolumeClaim: namespaced(storage.persistentVolumeClaim),
    ResourceQuota: namespaced(resourceQuota),
    LimitRange: namespaced(limitRange),
    PersistentVolume: clusterScoped(storage.persistentVolume),
    Namespace: clusterScoped(cluster.namespace, dnsLabel),
    Node: clusterScoped(cluster.node),
    Event: FREELY_NAMED,
  },
  apps: {
    Deployment: namespaced(apps.deployment),
    ReplicaSet: namespaced(apps.replicaSet),
    DaemonSet: namespaced(apps.daemonSet),
    StatefulSet: namespaced(apps.statefulSet, dnsLabel),
  },
  batch: { Job: namespaced(job), CronJob: namespaced(cronJob, cronJobName) },
  autoscaling: { HorizontalPodAutoscaler: namespaced(autoscaler) },
  policy: { PodDisruptionBudget: namespaced(disruptionBudget, pathSegment, qualifiedName) },
  "networking.k8s.io": {
    Ingress: namespaced(ingress),
    NetworkPolicy: namespaced(networkPolicy),
    IngressClass: clusterScoped(ingressClass),
    IPAddress: FREELY_NAMED,
  },
  "discovery.k8s.io": { EndpointSlice: namespaced(endpointSlice) },
  "rbac.authorization.k8s.io": {
    Role: namespaced(role, pathSegment),
    RoleBinding: namespaced(roleBinding, pathSegment),
    ClusterRole: clusterScoped(role, pathSegment),
    ClusterRoleBinding: clusterScoped(clusterRoleBinding, pathSegment),
  },
  "storage.k8s.io": {
    StorageClass: clusterScoped(storage.storageClass),
    VolumeAttributesClass: clusterScoped(storage.volumeAttributesClass),
    CSIDriver: clusterScoped(storage.csiDriver),
  },
  "scheduling.k8s.io": { PriorityClass: clusterScoped(cluster.priorityClass) },
  "node.k8s.io": { RuntimeClass: clusterScoped(cluster.runtimeClass) },
  "coordination.k8s.io": { Lease: namespaced(cluster.lease), LeaseCandidate: FREELY_NAMED },
  "admissionregistration.k8s.io": {
    ValidatingWebhookConfiguration: extension(admission.webhookConfiguration),
    MutatingWebhookConfiguration: extension(admission.webhookConfiguration),
    ValidatingAdmissionPolicy: extension(admission.validatingPolicy),
    ValidatingAdmissionPolicyBinding: extension(admission.validatingBinding),
    MutatingAdmissionPolicy: extension(admission.mutatingPolicy),
    MutatingAdmissionPolicyBinding: extension(admission.mutatingBinding),
  },
  "apiextensions.k8s.io": { CustomResourceDefinition: extension(customResourceDefinition) },
  "resource.k8s.io": {
    ResourceClaim: namespaced(devices.resourceClaim),
    ResourceClaimTemplate: namespaced(devices.resourceClaimTemplate),
    DeviceClass: clusterScoped(devices.deviceClass),
    DeviceTaintRule: clusterScoped(devices.deviceTaintRule),
    ResourceSlice: FREELY_NAMED,
  },
};

/** Groups whose names need not be DNS names. OpenShift's are served by API servers of their own. */
const FREELY_NAMED_GROUPS = /^(?:certificates|events|apiregistration|internal\.apiserver)\.k8s\.io$|\.openshift\.io$/;

/** The versions that have the fields which the checks expect. The rule removed-api reports the older ones. */
function isCurrent({ group, version }: ObjectType): boolean {
  if (version === "v1" || (group === "autoscaling" && version === "v2")) return true;
  return group === "resource.k8s.io" && version.startsWith("v1beta");
}

export function checksOf(type: ObjectType): KindChecks {
  const kinds = Object.hasOwn(KINDS, type.group) ? KINDS[type.group] : undefined;
  const checks = kinds && Object.hasOwn(kinds, type.kind) ? kinds[type.kind] : undefined;
  if (checks) return isCurrent(type) ? checks : { ...checks, body: anything };
  return FREELY_NAMED_GROUPS.test(type.group) ? FREELY_NAMED : OTHER;
}
