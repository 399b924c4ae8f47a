// The e2e test differential.test.ts compares the checks with a real API server. These cases fix where each is reported.
import { controller, job, objectOf, pathsOf, pod, podSpec, service } from "./support";

const APP = "spec.containers.0";
const resources = (requests, limits) => pod({}, { resources: { requests, limits } });
const mounting = podSpec({}, { volumeMounts: [{ name: "data", mountPath: "/data" }] });
const claimSpec = { accessModes: ["ReadWriteOnce"], resources: { requests: { storage: "1Gi" } } };
const owner = { apiVersion: "v1", kind: "Node", name: "one", uid: "1", controller: true };
const policy = (ipBlock) =>
  objectOf("networking.k8s.io/v1", "NetworkPolicy", { spec: { egress: [{ to: [{ ipBlock }] }] } });
const rolling = (kind, key, rollingUpdate) => controller(kind, { [key]: { rollingUpdate } });
const debugged = { ephemeralContainers: [{ name: "debug", image: "debug:1" }] };
const exportedJob = {
  template: { metadata: { labels: { "controller-uid": "1" } }, spec: podSpec({ restartPolicy: "Never" }) },
};

const REFUSED = {
  "a name with a capital": [pod({}, {}, { name: "Api" }), "metadata.name"],
  "a prefix with a capital": [pod({}, {}, { name: undefined, generateName: "Api-" }), "metadata.generateName"],
  "no name": [pod({}, {}, { name: undefined }), "metadata.name"],
  "a custom resource's label": [objectOf("example.com/v1", "Site", {}, { labels: { a: "b c" } }), "metadata.labels.a"],
  "large annotations": [pod({}, {}, { annotations: { a: "é".repeat(2 ** 17) } }), "metadata.annotations"],
  "two controllers": [pod({}, {}, { ownerReferences: [owner, { ...owner, uid: "2" }] }), "metadata.ownerReferences"],
  "a request above its limit": [resources({ memory: "1Gi" }, { memory: "1G" }), `${APP}.resources.requests.memory`],
  "a GPU without a limit": [resources({ "example.com/gpu": 1 }, {}), `${APP}.resources.requests.example.com/gpu`],
  "half a GPU": [resources({}, { "example.com/gpu": "500m" }), `${APP}.resources.limits.example.com/gpu`],
  "a mount without a volume": [pod(mounting), `${APP}.volumeMounts.0.name`],
  "a claim that the pod lacks": [
    pod({}, { resources: { claims: [{ name: "gpu" }] } }),
    `${APP}.resources.claims.0.name`,
  ],
  "an init container with an app's name": [pod({ initContainers: podSpec().containers }), "spec.initContainers.0.name"],
  "a port number in quotes": [
    pod({}, { livenessProbe: { tcpSocket: { port: "80" } } }),
    `${APP}.livenessProbe.tcpSocket.port`,
  ],
  "a probe without an action": [pod({}, { readinessProbe: { periodSeconds: 5 } }), `${APP}.readinessProbe`],
  "privilege without escalation": [
    pod({}, { securityContext: { privileged: true, allowPrivilegeEscalation: false } }),
    `${APP}.securityContext.allowPrivilegeEscalation`,
  ],
  "a decimal file mode": [
    pod({ volumes: [{ name: "a", secret: { secretName: "a", defaultMode: 644 } }] }),
    "spec.volumes.0.secret.defaultMode",
  ],
  "an AppArmor profile for no container": [
    pod({}, {}, { annotations: { "container.apparmor.security.beta.kubernetes.io/gone": "unconfined" } }),
    "metadata.annotations.container.apparmor.security.beta.kubernetes.io/gone",
  ],
  "a HostProcess container among others": [
    pod(
      { hostNetwork: true, initContainers: [{ name: "first", image: "first:1" }] },
      { securityContext: { windowsOptions: { hostProcess: true } } },
    ),
    "spec.containers",
  ],
  "a new pod with a debugger": [pod(debugged), "spec.ephemeralContainers"],
  "a rollout that can never move": [
    rolling("Deployment", "strategy", { maxSurge: "0%", maxUnavailable: 0 }),
    "spec.strategy.rollingUpdate.maxUnavailable",
  ],
  "a surge beside the default maxUnavailable": [
    rolling("DaemonSet", "updateStrategy", { maxSurge: 1 }),
    "spec.updateStrategy.rollingUpdate.maxSurge",
  ],
  "a Job with the default restart policy": [job({ template: { spec: podSpec() } }), "spec.template.spec.restartPolicy"],
  "a Job's own selector": [job({ selector: { matchLabels: { app: "api" } } }), "spec.selector"],
  "a copy of another Job": [job(exportedJob), "spec.template.metadata.labels.controller-uid"],
  "a node port of a ClusterIP Service": [service({ ports: [{ port: 80, nodePort: 30080 }] }), "spec.ports.0.nodePort"],
  "an unnamed port among several": [
    service({ ports: [{ port: 80 }, { name: "tls", port: 443 }] }),
    "spec.ports.0.name",
  ],
  "an exception outside its range": [
    policy({ cidr: "10.0.0.0/8", except: ["192.168.0.0/16"] }),
    "spec.egress.0.to.0.ipBlock.except.0",
  ],
  "a TLS Secret without a key": [
    objectOf("v1", "Secret", { type: "kubernetes.io/tls", data: { "tls.crt": "" } }),
    "data.tls.key",
  ],
  "a ConfigMap above 1 MiB": [objectOf("v1", "ConfigMap", { data: { a: "x".repeat(2 ** 20 + 1) } }), "data"],
};

test.each(Object.entries(REFUSED))("refuses %s", (_name, [object, path]) => expect(pathsOf(object)).toEqual([path]));

test.each(
  Object.entries({
    "a prefix in place of a name": pod({}, {}, { name: undefined, generateName: "api-" }),
    "a LimitRange without a name": objectOf("v1", "LimitRange", {}, { name: undefined }),
    "a role's name with a colon": objectOf("rbac.authorization.k8s.io/v1", "ClusterRole", {}, { name: "system:API" }),
    "any namespace on a cluster-scoped object": objectOf("v1", "Namespace", {}, { namespace: "Not Used" }),
    "a review without a name": objectOf("authorization.k8s.io/v1", "SubjectAccessReview", {}, { name: undefined }),
    "an attribute with two slashes": objectOf("resource.k8s.io/v1", "ResourceClaim", {
      spec: { devices: { constraints: [{ matchAttribute: "/a/b" }] } },
    }),
    "a prefix that is not used": objectOf("resource.k8s.io/v1", "DeviceClass", {}, { generateName: "Not Used" }),
    "a null amount, which the server may read as 0": objectOf("v1", "LimitRange", {
      spec: { limits: [{ type: "PersistentVolumeClaim", max: { storage: null } }] },
    }),
    "a repeated owner": pod({}, {}, { ownerReferences: [owner, owner] }),
    "a label named after a method": controller("Deployment", {
      selector: { matchExpressions: [{ key: "constructor", operator: "DoesNotExist" }] },
    }),
    "equal amounts in different units": resources({ memory: "1126.4Mi", cpu: "700m" }, { memory: "1.1Gi", cpu: 0.7 }),
    "empty values that are defaulted": pod(
      { dnsPolicy: "" },
      { imagePullPolicy: "", ports: [{ containerPort: 1, hostPort: 0 }] },
    ),
    "a volume without a source": pod({ ...mounting, volumes: [{ name: "data" }] }),
    "a mount of a claim template": controller(
      "StatefulSet",
      { volumeClaimTemplates: [{ metadata: { name: "data" }, spec: claimSpec }] },
      mounting,
    ),
    "a stored pod with a debugger": pod(debugged, {}, { uid: "1" }),
    "a stored Job": job({ ...exportedJob, selector: { matchLabels: { "controller-uid": "1" } } }, { uid: "1" }),
    "a headless Service without ports": service({ clusterIP: "None", ports: [] }),
    "a node port, whose range each cluster sets": service({ type: "NodePort", ports: [{ port: 80, nodePort: 80 }] }),
    "an old version with other fields": objectOf("networking.k8s.io/v1beta1", "Ingress", { spec: { backend: {} } }),
  }),
)("accepts %s", (_name, object) => expect(pathsOf(object)).toEqual([]));
