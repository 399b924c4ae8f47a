export const object = (apiVersion: string, kind: string, metadata: object, rest: object = {}) => ({
  apiVersion,
  kind,
  metadata,
  ...rest,
});

export function workload(kind: string, namespace: string, name: string, { container = {}, pod = {}, spec = {} } = {}) {
  const resources = { requests: { cpu: "10m", memory: "16Mi" } };
  const containers = [{ name: "app", image: "registry.example.com/app:1", resources, ...container }];
  const template = { metadata: { labels: { app: name } }, spec: { containers, ...pod } };
  return object(
    "apps/v1",
    kind,
    { name, namespace },
    { spec: { selector: { matchLabels: { app: name } }, template, ...spec } },
  );
}

export const autoscaledDeployment = (namespace: string) => [
  workload("Deployment", namespace, "scaled"),
  object(
    "autoscaling/v2",
    "HorizontalPodAutoscaler",
    { name: "scaled", namespace },
    {
      spec: { scaleTargetRef: { apiVersion: "apps/v1", kind: "Deployment", name: "scaled" }, maxReplicas: 3 },
    },
  ),
];

/** It fails closed, and its Service does not exist, so the API server calls no address. */
export function deadWebhook(name: string, resources: string[], changes = {}) {
  const webhook = {
    name: `${name}.example.com`,
    clientConfig: { service: { namespace: "default", name } },
    rules: [{ operations: ["CREATE"], apiGroups: [""], apiVersions: ["v1"], resources }],
    sideEffects: "None",
    admissionReviewVersions: ["v1"],
    ...changes,
  };
  return object("admissionregistration.k8s.io/v1", "ValidatingWebhookConfiguration", { name }, { webhooks: [webhook] });
}

/** Its last version is the one that is stored. */
export function crd(plural: string, versions: string[], { group = "example.com", kind = "Widget" } = {}) {
  const schema = { openAPIV3Schema: { type: "object", "x-kubernetes-preserve-unknown-fields": true } };
  const metadata = {
    name: `${plural}.${group}`,
    annotations: { "api-approved.kubernetes.io": "unapproved, a stand-in" },
  };
  const served = versions.map((name) => ({ name, served: true, storage: name === versions.at(-1), schema }));
  return object("apiextensions.k8s.io/v1", "CustomResourceDefinition", metadata, {
    spec: { group, scope: "Cluster", names: { plural, kind }, versions: served },
  });
}
