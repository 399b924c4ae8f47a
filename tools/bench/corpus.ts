import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { dump } from "js-yaml";

const APPS_IN_A_NAMESPACE = 25;

/**
 * An ordinary estate, in which most pods draw several advisory findings and a few objects block. A quarter of the
 * objects have pods, and every namespace has budgets and policies for the rules that look across resources.
 */
export function* estate(count: number): Generator<object> {
  let made = 0;
  for (let app = 0; ; app++) {
    for (const object of objectsOf(app)) {
      if (made++ === count) return;
      yield object;
    }
  }
}

export function writeEstate(folder: string, count: number, files: number): string {
  mkdirSync(folder, { recursive: true });
  const documents = Array.from(estate(count), toYaml);
  const perFile = count / files;
  for (let file = 0; file < files; file++) {
    writeFileSync(join(folder, `${file}.yaml`), documents.slice(file * perFile, (file + 1) * perFile).join("---\n"));
  }
  return folder;
}

const ENVIRONMENTS = ["dev", "staging", "prod"];

/** Writes a base for each app, with an overlay for each environment. Returns the number of objects in an overlay. */
export function writeOverlays(folder: string, overlays: number): number {
  const write = (path: string, files: Record<string, object[]>) => {
    mkdirSync(join(folder, path), { recursive: true });
    for (const [name, objects] of Object.entries(files))
      writeFileSync(join(folder, path, name), objects.map(toYaml).join("---\n"));
  };
  let objects: object[] = [];
  for (let index = 0; index < overlays / ENVIRONMENTS.length; index++) {
    // Apps with these numbers all have the same kinds of object.
    const app = 10 * index + 1;
    const name = `app-${app}`;
    objects = objectsOf(app);
    write(`${name}/base`, { "kustomization.yaml": [{ resources: ["app.yaml"] }], "app.yaml": objects });
    for (const [at, environment] of ENVIRONMENTS.entries()) {
      const namespace = namespaceOf(app);
      const patch = {
        apiVersion: "apps/v1",
        kind: "Deployment",
        metadata: { name, namespace },
        spec: { replicas: at + 2 },
      };
      const kustomization = {
        namespace: environment,
        resources: ["../../base"],
        labels: [{ pairs: { environment } }],
        images: [{ name: `registry.example.com/${namespace}/${name}`, newTag: `2.${at}.0` }],
        patches: [{ path: "replicas.yaml" }],
        configMapGenerator: [{ name: `${name}-environment`, literals: [`ENVIRONMENT=${environment}`] }],
      };
      write(`${name}/overlays/${environment}`, { "kustomization.yaml": [kustomization], "replicas.yaml": [patch] });
    }
  }
  return objects.length + 1;
}

const toYaml = (object: object) => dump(object, { noRefs: true, skipInvalid: true });
const namespaceOf = (app: number) => `team-${Math.floor(app / APPS_IN_A_NAMESPACE)}`;

function objectsOf(app: number): object[] {
  const name = `app-${app}`;
  const namespace = namespaceOf(app);
  const labels = { "app.kubernetes.io/name": name };
  const metadata = { name, namespace, labels: { ...labels, "app.kubernetes.io/part-of": namespace } };
  const every = (period: number) => app % period === 0;

  const container = {
    name: "app",
    image: `registry.example.com/${namespace}/${name}:1.${app % 40}.0`,
    ports: [{ name: "http", containerPort: 8080 }],
    env: [
      { name: "LOG_LEVEL", value: "info" },
      { name: "PASSWORD", valueFrom: { secretKeyRef: { name, key: "password" } } },
    ],
    resources: every(5) ? undefined : { requests: { cpu: "250m", memory: "256Mi" }, limits: { memory: "512Mi" } },
    readinessProbe: { httpGet: { path: "/healthz", port: "http" } },
    securityContext: every(2) ? undefined : { allowPrivilegeEscalation: false, capabilities: { drop: ["ALL"] } },
    volumeMounts: [{ name: "data", mountPath: "/data" }],
  };
  const volume = every(50) ? { hostPath: { path: "/var/log" } } : { persistentVolumeClaim: { claimName: name } };
  const template = { metadata: { labels }, spec: { containers: [container], volumes: [{ name: "data", ...volume }] } };
  const selector = { matchLabels: labels };

  return [
    ...(every(APPS_IN_A_NAMESPACE) ? tenancyOf(namespace) : []),
    { apiVersion: "apps/v1", kind: "Deployment", metadata, spec: { replicas: every(20) ? 1 : 3, selector, template } },
    {
      apiVersion: "v1",
      kind: "Service",
      metadata,
      spec: { selector: labels, ports: [{ port: 80, targetPort: "http" }] },
    },
    {
      apiVersion: "v1",
      kind: "ConfigMap",
      metadata,
      data: { "app.properties": `name=${name}\nthreads=8\ntimeout=30s\n` },
    },
    { apiVersion: "policy/v1", kind: "PodDisruptionBudget", metadata, spec: { minAvailable: 1, selector } },
    ...(every(100)
      ? [
          {
            apiVersion: "storage.k8s.io/v1beta1",
            kind: "VolumeAttributesClass",
            metadata: { name },
            driverName: "disk.example.com",
          },
        ]
      : []),
  ];
}

function tenancyOf(namespace: string): object[] {
  const labels = { "pod-security.kubernetes.io/enforce": "baseline" };
  const spec = { podSelector: {}, policyTypes: ["Ingress", "Egress"] };
  return [
    { apiVersion: "v1", kind: "Namespace", metadata: { name: namespace, labels } },
    { apiVersion: "networking.k8s.io/v1", kind: "NetworkPolicy", metadata: { name: "default-deny", namespace }, spec },
  ];
}
