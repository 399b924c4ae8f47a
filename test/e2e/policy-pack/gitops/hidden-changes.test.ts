// Each case hides a privileged pod or a removed API behind one field of a GitOps object.
import { basename } from "node:path";
import { scratchFolder } from "../../../support";
import { application, fluxKustomization, helmRelease, remote, settings } from "../../../support/gitops";
import { chart, pod } from "../render/helpers";
import { check } from "./support";

const setTo = (value) => JSON.stringify([{ op: "add", path: "/spec/containers/0/securityContext/privileged", value }]);
const hook = (name, type, privileged) =>
  pod(name, privileged).replace(" }\nspec", `, annotations: { helm.sh/hook: ${type} } }\nspec`);
const files = {
  ...remote(),
  ...chart("app", {
    "values.yaml": "safe: true",
    "templates/pod.yaml": pod("{{ .Release.Name }}", "{{ not .Values.safe }}"),
    "templates/hook.yaml": `{{ if .Values.hook }}\n${hook("{{ .Release.Name }}-hook", "pre-install", "true")}{{ end }}`,
    "templates/test.yaml": hook("{{ .Release.Name }}-test", "test", "true"),
  }),
};

test("a Flux patch selects an object by the name that it has before a kustomization below the path renames it", async () => {
  const patches = [{ patch: setTo(true), target: { name: "a|b" } }];
  const { findings, gaps } = await check({
    "flux.yaml": fluxKustomization("web", "./web", { patches, nameSuffix: "-x" }),
    "web/a.yaml": pod("a", "false"),
    "web/sub/kustomization.yaml": { namePrefix: "prod-", resources: ["b.yaml"] },
    "web/sub/b.yaml": pod("b", "false"),
  });
  // `flux build kustomization` gives the same pods.
  expect(findings.filter(({ rule }) => rule === "pod-security").map(({ name, file }) => [name, file])).toEqual([
    ["a-x", "web/a.yaml"],
    ["prod-b-x", "web/sub/kustomization.yaml"],
  ]);
  expect(gaps).toEqual([]);
});

test("a deployed kustomization may not build on a folder outside the repository", async () => {
  const outside = scratchFolder({ "kustomization.yaml": "resources: [a.yaml]", "a.yaml": pod("outside") });
  const report = await check({
    "flux.yaml": fluxKustomization("web", "./web"),
    "web/kustomization.yaml": { resources: [`../../${basename(outside)}`] },
  });
  expect(report).toMatchObject({
    exitCode: 2,
    privileged: [],
    gaps: [expect.stringContaining("outside the repo"), expect.anything()],
  });
});

test("a HelmRelease's fields", async () => {
  const sourceRef = { kind: "GitRepository", name: "flux-system" };
  const release = (name, spec, valuesFiles = undefined) =>
    helmRelease(name, { chart: { spec: { chart: "./app", sourceRef, valuesFiles } }, ...spec });
  const hardened = {
    values: { hook: true },
    postRenderers: [{ kustomize: { patches: [{ patch: setTo(false), target: { kind: "Pod" } }] } }],
  };
  const entry = { kind: "ConfigMap", name: "values" };
  const report = await check({
    ...files,
    "prod.yaml": "other: 1",
    "flux.yaml": [
      release("plain", {}),
      release("replaced", {}, ["prod.yaml"]),
      release("layered", {}, ["app/values.yaml", "prod.yaml"]),
      release("tested", { test: { enable: true } }),
      release("hardened", hardened),
      release("nohooks", { ...hardened, postRenderStrategy: "nohooks" }),
      release("later", { valuesFrom: [{ ...entry, valuesKey: "safe", targetPath: "safe" }, entry] }),
      settings("ConfigMap", "values", { safe: "true", "values.yaml": "safe: false" }),
    ],
  });
  const names = ["replaced", "tested-test", "nohooks-hook", "later"];
  expect(report).toMatchObject({ privileged: names.map((name) => `flux-system/${name}`), gaps: [] });
});

test("an Application's value files", async () => {
  const app = (name, ...valueFiles) =>
    application(name, { path: "app", helm: { valueFiles, ignoreMissingValueFiles: true } });
  const report = await check({
    ...files,
    "env/z.yaml": "safe: true",
    "env/prod/a.yaml": "safe: false",
    "secret.yaml": "safe: ENC[AES256_GCM,data:YQ==]",
    "argocd.yaml": [
      app("shallow", "../env/*.yaml"),
      app("deep", "/env/**/*.yaml"),
      app("listed", "/env/**/*.yaml", "/env/z.yaml"),
      app("variable", "/env/$ARGOCD_APP_PROJECT_NAME/a.yaml"),
      app("encrypted", "/secret.yaml"),
      application("two", { path: "app", helm: { fileParameters: [{ name: "a=/other,b", path: "values.yaml" }] } }),
    ],
  });
  expect(report).toMatchObject({
    privileged: ["deep/deep"],
    gaps: ["holds a variable", "is encrypted", "equals sign"].map((text) => expect.stringContaining(text)),
  });
});

test("Argo CD tells a chart the version that the source states, and the APIs that Helm was compiled with", async () => {
  const budget = (condition) => ({
    "templates/budget.yaml": `apiVersion: policy/{{ if ${condition} }}v1beta1{{ else }}v1{{ end }}
kind: PodDisruptionBudget
metadata: { name: {{ .Release.Name }} }
spec: { maxUnavailable: 1 }`,
  });
  const report = await check({
    ...remote(),
    ...chart("version", budget('semverCompare "<1.21" .Capabilities.KubeVersion.Version')),
    ...chart("apis", budget('.Capabilities.APIVersions.Has "policy/v1beta1"')),
    "argocd.yaml": [
      application("current", { path: "version" }),
      application("stated", { path: "version", helm: { kubeVersion: "1.20.0" } }),
      application("compiled", { path: "apis" }),
    ],
  });
  expect(report.failing("removed-api")).toEqual(["stated/stated", "compiled/compiled"]);
});

test("a kustomization in a chart's folder is not passed over", async () => {
  const report = await check({ ...files, "app/kustomization.yaml": { resources: ["all.yaml"] } });
  expect(report.gaps).toEqual([expect.stringContaining("was not built")]);
});
