import { UNKNOWN } from "../../../../../lib/util/field";
import { subjectOf } from "../../../../../policy-pack/inputs/object-subject";
import { invalidObject } from "../../../../../policy-pack/rules/upgrade/invalid-object";
import { configFileCases } from "../../support/config-file-cases";
import { definition, struct, versionWith, widget } from "../../support/definitions";
import { container, deployment, kubeletConfig, object, pod, podWith } from "../../support/objects";
import { advisory, mandatory, patch, ruleTable } from "../../support/rule-table";

const from = (origin, given, more = {}) => ({ $subject: () => ({ ...subjectOf(given, origin), ...more }) });
const inCluster = (cluster, given) => from({ cluster }, given);
const fromFile = (given) => from({ variables: { hasBraces: true } }, given);
const live = (given) => from({}, given, { isLive: true });
const resource = (given, cluster = "") =>
  from({ urn: "urn:pulumi:dev::app::kubernetes:core/v1:Pod::api", cluster }, given);
const exported = (given) => ({ ...given, metadata: { ...given.metadata, uid: "0a1b", resourceVersion: "7" } });

const secret = (data, more = {}) => object("v1", "Secret", { data, ...more });
const inTemplate = (template) => {
  const { spec, ...rest } = deployment();
  return { ...rest, spec: { ...spec, template: { metadata: spec.template.metadata, ...template } } };
};
const limits = (memory) => podWith({ resources: { limits: { memory } } });
const stopSignal = podWith({ lifecycle: { stopSignal: "SIGUSR1" } }, { os: { name: "linux" } });

const portless = { ...deployment({ containers: [container({ ports: [{ name: "http" }] })] }), kind: "StatefulSet" };

const labelled = (labels) => {
  const prefixed = Object.entries(labels).map(([key, value]) => [`pod-security.kubernetes.io/${key}`, value]);
  return object("v1", "Namespace", {}, { labels: Object.fromEntries(prefixed) });
};
const validating = (expression) =>
  object("admissionregistration.k8s.io/v1", "ValidatingAdmissionPolicy", {
    spec: {
      matchConstraints: {
        resourceRules: [{ apiGroups: [""], apiVersions: ["v1"], operations: ["*"], resources: ["pods"] }],
      },
      validations: [{ expression }],
    },
  });

const sized = (type, more = {}) => definition([versionWith(struct({ size: { type } }), more)]);
const [numeric, textual] = [sized("integer"), sized("string")];
const CONTAINER = "spec.containers[0]";

ruleTable(invalidObject, {
  passing: {
    "a Deployment": { given: deployment() },
    "null for any field": { given: podWith({ args: null, resources: null }, { nodeSelector: { a: null } }) },
    "every form of a quantity": { given: ["1Gi", " 1e3 ", "+.5", 1.5, "Gi"].map(limits) },
    "base64 in lines": { given: secret({ a: "YWJj\nZA==\n", b: "" }) },
    "fields that OpenAPI requires and the server does not": {
      given: [
        podWith({ readinessProbe: { httpGet: { port: 80, httpHeaders: [{ name: "Host" }] } } }),
        object("policy/v1", "PodDisruptionBudget", { spec: {}, status: {} }),
      ],
    },
    "a missing field in a StatefulSet's template before 1.34": { given: portless, settings: { target: 33 } },
    "unknown values": { given: podWith({ ports: UNKNOWN, env: [UNKNOWN, { name: UNKNOWN }] }, { hostPID: UNKNOWN }) },
    "a patch that lacks fields": { given: patch(object("apps/v1", "Deployment", { spec: { replicas: 2 } })) },
    "a loose patch with a directive": { given: object("apps/v1", "Deployment", { $patch: "delete" }) },
    "a Secret that SOPS encrypted": {
      given: fromFile(secret({ a: "ENC[AES256_GCM,data:YQ==]" }, { sops: { version: "3" } })),
    },
    variables: { given: [deployment({}, { replicas: "${REPLICAS}" }), secret({ a: "YWJj${REST}" })].map(fromFile) },
    "variables that may stand for a list, a map or base64": {
      given: [
        podWith({ command: "${COMMAND}", args: "{{ args }} ", resources: "${LIMITS} ${REQUESTS}" }),
        secret({ a: "{{ password | b64encode }}\n", b: "$PASSWORD" }),
      ].map(fromFile),
    },
    "CEL that only Kubernetes' own parser reads": {
      given: ["[?object.?a].size() == 0", "{?'a': object.?a}.size() == 0", ".5 < 1.0", "object.`a-b` == 1"].map(
        validating,
      ),
    },
    "Pod Security labels": {
      given: labelled({ enforce: "restricted", "warn-version": "v1.37", "audit-version": "latest" }),
    },
    "the groups of side projects": {
      given: [object("scheduling.sigs.k8s.io/v1alpha1", "PriorityClass"), object("audit.k8s.io/v1", "Event")],
    },
    "a reference to a vault": { given: secret({ a: "<path:secret/api#key>" }) },
    "kustomize's local configuration": {
      given: object(
        "v1",
        "ConfigMap",
        { data: { a: 1 } },
        { annotations: { "config.kubernetes.io/local-config": "true" } },
      ),
    },
    "a resource that Pulumi will name": { given: resource({ ...pod(), metadata: undefined, __defaults: [] }) },
    "a component's configuration": { given: kubeletConfig({ maxPods: 1 }) },
    "a version that removed-api reports": { given: object("extensions/v1beta1", "Ingress", { spek: {} }) },
    "other programs' files": {
      given: [
        { apiVersion: "v1", kind: "Config", clusters: [] },
        object("skaffold/v4beta1", "Config"),
        { apiVersion: "v1", kind: "Settings" },
        object("policy/v1", "Eviction"),
        object("v1", "Template"),
        object("v1", "ConfigMapList"),
        object("backstage.io/v1alpha1", "Component", {}, { title: "API" }),
        object("eksctl.io/v1alpha5", "Other", {}, { namespace: undefined, region: "eu-west-1" }),
      ],
    },
    "custom resources with a built-in kind's name": {
      given: [object("scheduling.x-k8s.io/v1alpha1", "PodGroup"), object("serving.knative.dev/v1", "Service")],
    },
    "a field of the target": { given: stopSignal, settings: { target: 33 } },
    "a field of a cluster that is newer than the target": {
      given: stopSignal,
      settings: { target: 32, cluster: { version: 33, featureGates: {} } },
    },
    "an export from a newer cluster": {
      given: exported({ ...stopSignal, status: { phase: "Running", novelty: 1 } }),
      settings: { target: 30 },
    },
    "a live object with a field that no known release has": { given: live(pod({ novelty: true })) },
    "a live object that was written in another version": {
      given: live(object("autoscaling/v1", "HorizontalPodAutoscaler", { spec: { metrics: [] } })),
    },
    "a custom resource that fits": { given: [numeric, widget({ size: 1 })] },
    "a custom resource with no definition": { given: widget({ size: [] }) },
    "a custom resource that fits one of two definitions": { given: [numeric, textual, widget({ size: "big" })] },
    "custom resources that fit their own overlay's definition": {
      given: [
        ...[numeric, widget({ size: 1 })].map((given) => inCluster("staging", given)),
        ...[textual, widget({ size: "big" })].map((given) => inCluster("production", given)),
      ],
    },
    "a definition of another Pulumi provider": {
      given: [resource(numeric, "a"), resource(widget({ size: "big" }), "b")],
    },
    "a patch of a custom resource": {
      given: [definition([versionWith(struct({}, { required: ["size"] }))]), patch(widget({}))],
    },
  },
  failing: {
    "containers one level up": {
      given: inTemplate({ spec: null, containers: [container()] }),
      finds: mandatory("spec.template.containers", { fix: "one level down, under `spec`" }),
    },
    "containers two levels up": {
      given: deployment({}, { containers: [container()] }),
      finds: mandatory("spec.containers", { fix: "two levels down, under `template.spec`" }),
    },
    "volumes in a container": {
      given: podWith({ volumes: [] }),
      finds: mandatory(`${CONTAINER}.volumes`, { fix: "one level up" }),
    },
    "a handler beside its probe": {
      given: podWith({ startupProbe: null, exec: { command: ["true"] } }),
      finds: mandatory(`${CONTAINER}.exec`, { fix: "under `startupProbe`." }),
    },
    "a name beside its empty reference": {
      given: podWith({ envFrom: [{ secretRef: null, name: "api" }] }),
      finds: [
        mandatory(`${CONTAINER}.envFrom[0].name`, { fix: "under `secretRef`" }),
        mandatory(`${CONTAINER}.envFrom[0]`),
      ],
    },
    "a field that the level above already has": {
      given: pod({ volumes: [{ name: "tls", secret: { name: "tls", secretName: "tls" } }] }),
      finds: mandatory("spec.volumes[0].secret.name", { fix: "Remove it" }),
    },
    "a command as one string, with a shell's variable": {
      given: fromFile(podWith({ command: 'sh -c "echo $HOME"' })),
      finds: mandatory(`${CONTAINER}.command`, { message: "must be a list" }),
    },
    "arguments as one string, with a container's variable": {
      given: fromFile(podWith({ args: "--name=$(POD_NAME)" })),
      finds: mandatory(`${CONTAINER}.args`, { message: "must be a list" }),
    },
    "a script in a Secret's data": {
      given: fromFile(secret({ a: "#!/bin/sh\necho $HOME is here\n" })),
      finds: mandatory("data.a", { fix: "stringData" }),
    },
    "a list of maps in a Secret's data": { given: secret({ a: [{ name: "a" }] }), finds: mandatory("data.a") },
    "a limit with no value below its request": {
      given: podWith({ resources: { requests: { memory: "1Gi" }, limits: { memory: null } } }),
      finds: advisory(`${CONTAINER}.resources.limits.memory`, { message: "client-side" }),
    },
    "a directive that a renderer left in": {
      given: from({ file: "overlay/kustomization.yaml" }, pod({ volumes: [{ name: "a", $patch: "delete" }] })),
      finds: mandatory('spec.volumes[0]["$patch"]'),
    },
    "a Pod Security level with a capital, and a version without its v": {
      given: labelled({ enforce: "Restricted", "warn-version": "1.37" }),
      finds: ["enforce", "warn-version"].map((key) =>
        mandatory(`metadata.labels["pod-security.kubernetes.io/${key}"]`),
      ),
    },
    "an APIService that is not named after its API": {
      given: object("apiregistration.k8s.io/v1", "APIService", {
        spec: { group: "metrics.k8s.io", version: "v1beta1", groupPriorityMinimum: 1, versionPriority: 1 },
      }),
      finds: mandatory("metadata.name"),
    },
    ...Object.fromEntries(
      ["object.a = 1", "object.a and object.b", "has(object.a", "object.a.matches('a\\.b')"].map((expression) => [
        `the expression ${expression}`,
        { given: validating(expression), finds: mandatory("spec.validations[0].expression", { message: "not CEL" }) },
      ]),
    ),
    ...Object.fromEntries(
      [
        ["batch.k8s.io/v1", "Job", "apiVersion", "batch/v1 Job"],
        ["rbac.k8s.io/v1", "Role", "apiVersion", "rbac.authorization.k8s.io/v1 Role"],
        ["networking.kubernetes.io/v1", "Ingress", "apiVersion", "networking.k8s.io/v1 Ingress"],
        ["app/v1", "deployment", "kind", "apps/v1 Deployment"],
        ["kubeadm.k8s.io/v1beta5", "ClusterConfiguration", "apiVersion", "v1beta4 ClusterConfiguration"],
        ["kubeadm.k8s.io/v1beta4", "InitConfigration", "kind", "v1beta4 InitConfiguration"],
        ["kubeadm.k8s.io/v1beta4", "KubeletConfiguration", "apiVersion", "kubelet.config.k8s.io/v1beta1"],
        ["kubelet.config.k8s.io/v1", "KubeletConfiguration", "apiVersion", "kubelet.config.k8s.io/v1beta1"],
      ].map(([apiVersion, kind, path, fix]) => [
        `${apiVersion} ${kind}`,
        { given: object(apiVersion, kind), finds: mandatory(path, { fix }) },
      ]),
    ),
    "a misspelt field": {
      given: podWith({ securityContext: { runAsNonroot: true } }),
      finds: mandatory(`${CONTAINER}.securityContext.runAsNonroot`, { fix: 'Did you mean "runAsNonRoot"?' }),
    },
    "a misspelt required field, once": {
      given: object("v1", "Pod", { spec: { container: [container()] } }),
      finds: mandatory("spec.container", { fix: '"containers"' }),
    },
    "a required field beside its empty misspelling": {
      given: object("v1", "Pod", { spec: { container: null } }),
      finds: [advisory("spec.container"), mandatory("spec.containers")],
    },
    "a field that is like no other": {
      given: pod({ constructor: 1 }),
      finds: mandatory("spec.constructor", { fix: "Remove it" }),
    },
    "an unknown field with an unknown value": { given: pod({ hostPid: UNKNOWN }), finds: mandatory("spec.hostPid") },
    "an unknown field with no value": { given: pod({ novelty: null }), finds: advisory("spec.novelty") },
    "an unknown field in a patch": { given: patch(pod({ hostPid: true })), finds: mandatory("spec.hostPid") },
    "an unknown field in a static pod": {
      given: from({ inStaticPodFolder: true }, pod({ hostPid: true })),
      finds: advisory("spec.hostPid", { message: "kubelet ignores" }),
    },
    "a misspelling in an export": { given: exported(pod({ hostPid: true })), finds: mandatory("spec.hostPid") },
    "a new field in an export": { given: exported(pod({ novelty: true })), finds: advisory("spec.novelty") },
    "a field of a later release": {
      given: stopSignal,
      settings: { target: 32 },
      finds: mandatory(`${CONTAINER}.lifecycle.stopSignal`, { message: "arrives in 1.33" }),
    },
    "a field of an earlier release": {
      given: pod({ resourceClaims: [{ name: "gpu", resourceClaimName: "gpu", source: {} }] }),
      finds: mandatory("spec.resourceClaims[0].source", { message: "which 1.30 has" }),
    },
    "a number for a string": {
      given: podWith({ env: [{ name: "PORT", value: 80 }] }),
      finds: mandatory(`${CONTAINER}.env[0].value`, { message: "must be a string, and is a number", fix: "quotes" }),
    },
    "a string for a number": {
      given: deployment({}, { replicas: "2" }),
      finds: mandatory("spec.replicas", { fix: "without quotes" }),
    },
    "a fraction": { given: deployment({}, { replicas: 1.5 }), finds: mandatory("spec.replicas") },
    "a number past 32 bits": {
      given: deployment({}, { replicas: 2 ** 31 }),
      finds: mandatory("spec.replicas", { message: "32 bits" }),
    },
    "a boolean for a port": {
      given: podWith({ readinessProbe: { tcpSocket: { port: true } } }),
      finds: mandatory(`${CONTAINER}.readinessProbe.tcpSocket.port`, { message: "an integer or a string" }),
    },
    "a map for a list": { given: podWith({ env: { A: "b" } }), finds: mandatory(`${CONTAINER}.env`, { fix: "`- `" }) },
    "a list for a map": { given: pod({ nodeSelector: [] }), finds: mandatory("spec.nodeSelector") },
    "a quantity in GB": { given: limits("1GB"), finds: mandatory(`${CONTAINER}.resources.limits.memory`) },
    "plain text in a Secret's data": {
      given: secret({ a: "not base64" }),
      finds: mandatory("data.a", { fix: "stringData" }),
    },
    "a day for a time": {
      given: pod({}, { creationTimestamp: "2027-01-02" }),
      finds: mandatory("metadata.creationTimestamp"),
    },
    "a missing field": {
      given: podWith({ ports: [{ name: "http" }] }),
      finds: mandatory(`${CONTAINER}.ports[0].containerPort`),
    },
    "a missing field in a StatefulSet's template": {
      given: portless,
      settings: { target: 34 },
      finds: mandatory(`spec.template.${CONTAINER}.ports[0].containerPort`),
    },
    "a name that the server refuses": { given: deployment({}, { name: "API" }), finds: mandatory("metadata.name") },
    "a live object that could not be created again": {
      given: live(deployment({}, { name: "API" })),
      settings: { profile: "regulated" },
      finds: advisory("metadata.name"),
    },
    "a misspelt kind": {
      given: object("apps/v1", "Deploymnet"),
      finds: mandatory("kind", { fix: "apps/v1 Deployment" }),
    },
    "a kind in lower case": { given: object("v1", "pod"), finds: mandatory("kind", { fix: "v1 Pod?" }) },
    "a kind that a built-in group lacks": { given: object("batch/v1", "Gadget"), finds: mandatory("kind") },
    ...Object.fromEntries(
      ["v1", "apps", "apps/v2", "app/v1", "Apps/v1", "batch/v1"].map((apiVersion) => [
        `a Deployment in ${apiVersion}`,
        { given: object(apiVersion, "Deployment"), finds: mandatory("apiVersion", { fix: "apps/v1 Deployment" }) },
      ]),
    ),
    "a misspelt group": { given: object("rbac.authorisation.k8s.io/v1", "Role"), finds: mandatory("apiVersion") },
    "the metadata of a custom resource with no definition": {
      given: object("example.com/v1", "Widget", {}, { annotations: { wave: 1 } }),
      finds: mandatory("metadata.annotations.wave"),
    },
    "a custom resource": {
      given: [numeric, widget({ size: "big", sise: 1 })],
      finds: [mandatory("spec.sise", { fix: '"size"' }), mandatory("spec.size")],
    },
    "a custom resource beside an unknown value": {
      given: [numeric, widget({ size: UNKNOWN, colour: UNKNOWN })],
      finds: mandatory("spec.colour"),
    },
    "a version that is not served": {
      given: [sized("integer", { served: false }), widget({ size: 1 })],
      finds: mandatory("apiVersion", { message: "does not serve" }),
    },
    "a custom resource that fits only another overlay's definition": {
      given: [
        inCluster("staging", textual),
        inCluster("production", numeric),
        inCluster("production", widget({ size: "big" })),
      ],
      finds: mandatory("spec.size"),
    },
    "an overlay's custom resource by a loose definition": {
      given: [numeric, inCluster("production", widget({ size: "big" }))],
      finds: mandatory("spec.size"),
    },
    "a file's custom resource by the live cluster's definition": {
      given: [live(numeric), widget({ size: "big" })],
      finds: mandatory("spec.size"),
    },
    "a custom resource by the definition that replaces the live one": {
      given: [live(textual), numeric, widget({ size: "big" })],
      finds: mandatory("spec.size"),
    },
    "a custom resource whose only definition is in another overlay": {
      given: [inCluster("staging", numeric), inCluster("production", widget({ size: "big" }))],
      finds: advisory("spec.size", { message: "another overlay" }),
    },
    "a live custom resource": { given: [live(numeric), live(widget({ size: "big" }))], finds: advisory("spec.size") },
  },
});

ruleTable(invalidObject, configFileCases);
