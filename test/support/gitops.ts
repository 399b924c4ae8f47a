// Objects for tests of GitOps repositories.
export const URL = "https://git.example.com/acme/platform.git";

export const remote = (url = URL) => ({ ".git/config": `[core]\n\tbare = false\n[remote "origin"]\n\turl = ${url}\n` });

export const resource = (apiVersion, kind, metadata, fields = {}) => ({ apiVersion, kind, metadata, ...fields });

export const workload = (name, { namespace = undefined, privileged = undefined, replicas = 2 as unknown } = {}) =>
  resource(
    "apps/v1",
    "Deployment",
    { name, namespace },
    {
      spec: {
        replicas,
        selector: { matchLabels: { app: "api" } },
        template: {
          metadata: { labels: { app: "api" } },
          spec: { containers: [{ name: "app", image: "example.com/app:1", securityContext: { privileged } }] },
        },
      },
    },
  );

/** Pod Security blocks it, unless its namespace is privileged. */
export const agent = (name, namespace = undefined) => workload(name, { namespace, privileged: true });

export const namespaceAt = (name, level = undefined) =>
  resource("v1", "Namespace", { name, labels: level && { "pod-security.kubernetes.io/enforce": level } });

export const budget = (namespace = undefined) =>
  resource(
    "policy/v1",
    "PodDisruptionBudget",
    { name: "api", namespace },
    { spec: { minAvailable: 1, selector: { matchLabels: { app: "api" } } } },
  );

export const autoscaler = (namespace = undefined) =>
  resource(
    "autoscaling/v2",
    "HorizontalPodAutoscaler",
    { name: "api", namespace },
    {
      spec: {
        minReplicas: 2,
        maxReplicas: 4,
        scaleTargetRef: { apiVersion: "apps/v1", kind: "Deployment", name: "api" },
      },
    },
  );

export const denyAll = (namespace) =>
  resource(
    "networking.k8s.io/v1",
    "NetworkPolicy",
    { name: "deny", namespace },
    { spec: { podSelector: {}, policyTypes: ["Ingress", "Egress"] } },
  );

export const settings = (kind, name, data, namespace = "flux-system") =>
  resource("v1", kind, { name, namespace }, { [kind === "Secret" ? "stringData" : "data"]: data });

export const fluxKustomization = (name, path, spec = {}) =>
  resource(
    "kustomize.toolkit.fluxcd.io/v1",
    "Kustomization",
    { name, namespace: "flux-system" },
    {
      spec: { path, sourceRef: { kind: "GitRepository", name: "flux-system" }, ...spec },
    },
  );

export const fluxSource = (kind, name, spec, namespace = "flux-system") =>
  resource("source.toolkit.fluxcd.io/v1", kind, { name, namespace }, { spec });

export const helmRelease = (name, spec) =>
  resource("helm.toolkit.fluxcd.io/v2", "HelmRelease", { name, namespace: "flux-system" }, { spec });

export const application = (name, source, spec = {}) =>
  resource(
    "argoproj.io/v1alpha1",
    "Application",
    { name, namespace: "argocd" },
    {
      spec: {
        source: source && { repoURL: URL, ...source },
        destination: { name: "in-cluster", namespace: name },
        ...spec,
      },
    },
  );

export const clusterSecret = (name, labels = {}) => ({
  ...settings("Secret", name, { name, server: `https://${name}.example.com` }),
  metadata: { name, namespace: "argocd", labels: { "argocd.argoproj.io/secret-type": "cluster", ...labels } },
});

/** The parts of a report that these tests compare. */
export function viewOf(report) {
  const label = ({ namespace = "", name, cluster }) => `${namespace}/${name}${cluster ? ` in ${cluster}` : ""}`;
  const of = (rule) => report.findings.filter((finding) => finding.rule === rule && finding.verdict === "fail");
  return {
    ...report,
    failing: (rule) => of(rule).map(label),
    privileged: of("pod-security")
      .filter(({ path }) => path.endsWith(".privileged"))
      .map(label),
    gaps: report.findings
      .filter(({ verdict }) => verdict === "not-inspected")
      .map(({ kind, message, fix }) => `${kind}: ${message} ${fix}`),
  };
}
