import { readFileSync } from "node:fs";
import { join } from "node:path";
import { load } from "js-yaml";
import { renderGoTemplate } from "../../../../policy-pack/inputs/gitops/argo/go-template";
import { program, run, scratchFolder } from "../../../support";
import { application, fluxSource, helmRelease, resource, settings, URL } from "../../../support/gitops";
import { chart, pod } from "../render/helpers";
import { check } from "./support";

/** Its pod's name shows the release and the values. */
const agentChart = (folder) =>
  chart(folder, {
    "values.yaml": "{ a: x, b: x, c: x, d: x, privileged: true }",
    "values-prod.yaml": "{ a: chart }",
    "templates/pod.yaml": pod(
      "{{ .Release.Name }}.{{ .Values.a }}.{{ .Values.b }}.{{ .Values.c }}.{{ .Values.d }}",
      "{{ .Values.privileged }}",
    ),
  });
const local = agentChart("charts/agent");
const copied = { ...agentChart("vendor/agent"), "plimsoll.yaml": { helm: { chartFolders: ["vendor"] } } };
const fromGit = (spec = {}) => ({
  spec: { chart: "./charts/agent", sourceRef: { kind: "GitRepository", name: "flux-system" }, ...spec },
});

describe("a HelmRelease", () => {
  test("renders a chart in the repository with its values in Flux's order, and not again alone", async () => {
    const report = await check({
      ...local,
      "release.yaml": helmRelease("web", {
        chart: fromGit({ valuesFiles: ["charts/agent/values.yaml", "charts/agent/values-prod.yaml"] }),
        targetNamespace: "shop",
        valuesFrom: [
          { kind: "ConfigMap", name: "values" },
          { kind: "ConfigMap", name: "absent", optional: true, targetPath: "a" },
          ...["c", "d"].map((targetPath) => ({ kind: "Secret", name: "one", valuesKey: "key", targetPath })),
        ],
        values: { d: "inline" },
      }),
      "values.yaml": [
        settings("ConfigMap", "values", { "values.yaml": "{ b: map, c: map }" }),
        settings("Secret", "one", { key: "path" }),
      ],
    });
    expect(report).toMatchObject({
      privileged: ["shop/shop-web.chart.map.[secret].inline"],
      gaps: [],
      summary: { objects: 4 },
    });
    expect(report.findings).toContainEqual(
      expect.objectContaining({ rule: "pod-security", file: "charts/agent/templates/pod.yaml" }),
    );
  });

  test("takes remote charts from a local folder, and applies post-renderers", async () => {
    const patch = JSON.stringify([
      { op: "replace", path: "/spec/containers/0/securityContext/privileged", value: true },
    ]);
    const template = {
      chart: "agent",
      version: "1.x",
      valuesFiles: ["values.yaml", "values-prod.yaml"],
      sourceRef: { kind: "HelmRepository", name: "charts" },
    };
    const report = await check({
      ...copied,
      "sources.yaml": [
        fluxSource("HelmRepository", "charts", { url: "https://charts.example.com" }),
        fluxSource("OCIRepository", "agent", { url: "oci://charts.example.com/agent", ref: { tag: "1.0.0" } }),
        fluxSource("HelmChart", "agent", template),
      ],
      "releases.yaml": [
        helmRelease("a", { chart: { spec: template }, releaseName: "named" }),
        helmRelease("b", { chartRef: { kind: "HelmChart", name: "agent" } }),
        helmRelease("c", { chartRef: { kind: "OCIRepository", name: "agent" }, values: { privileged: false } }),
        helmRelease("d", {
          chartRef: { kind: "OCIRepository", name: "agent" },
          values: { privileged: false },
          postRenderers: [{ kustomize: { patches: [{ patch, target: { kind: "Pod" } }] } }],
        }),
      ],
    });
    expect(report.privileged).toEqual(
      ["named.chart.x.x.x", "b.chart.x.x.x", "d.x.x.x.x"].map((name) => `flux-system/${name}`),
    );
    expect(report.gaps).toEqual([]);
  });

  test("is judged without the values that cannot be read, and does not pass", async () => {
    const report = await check({
      ...local,
      "release.yaml": [
        helmRelease("a", { chart: fromGit(), valuesFrom: [{ kind: "Secret", name: "absent" }] }),
        helmRelease("b", { chart: fromGit(), values: { unused: "${FLAG}" } }),
      ],
    });
    expect(report.privileged).toHaveLength(2);
    expect(report.gaps).toEqual([
      expect.stringContaining("Secret that is not in the input"),
      expect.stringContaining("is a variable"),
    ]);
  });

  test("keeps an exception that was written for its chart alone", async () => {
    const scope = { namespace: "default", name: "release.x.x.x.x" };
    const exceptions = [{ rule: "pod-security", scope, owner: "ops", reason: "Known.", expires: "2999-12-31" }];
    const report = await check({
      ...local,
      "plimsoll.yaml": { exceptions },
      "release.yaml": helmRelease("web", { chart: fromGit() }),
    });
    expect(report).toMatchObject({ exitCode: 0, exceptions: [{ status: "used" }] });
  });
});

test("an Application renders charts with value files, values and parameters", async () => {
  const helm = {
    valuesObject: { c: "object" },
    values: "c: text",
    parameters: [{ name: "d", value: "$ARGOCD_APP_NAME" }],
  };
  const sources = [
    {
      repoURL: "charts.example.com",
      chart: "agent",
      targetRevision: "1.0.0",
      helm: { ...helm, valueFiles: ["values-prod.yaml", "$own/env/values.yaml"] },
    },
    { repoURL: URL, ref: "own" },
  ];
  const valueFiles = ["../../env/values.yaml", "absent.yaml"];
  const report = await check({
    ...local,
    ...copied,
    "env/values.yaml": "b: file",
    "charts/agent/.argocd-source-near.yaml": { helm: { releaseName: "named" } },
    "apps.yaml": [
      application("far", undefined, { sources }),
      application("near", { path: "charts/agent", helm: { valueFiles, ignoreMissingValueFiles: true } }),
    ],
  });
  expect(report).toMatchObject({ privileged: ["far/far.chart.file.object.far", "near/named.x.file.x.x"], gaps: [] });
});

test("a chart of Applications is followed", async () => {
  const apps = chart("apps", { "templates/all.yaml": JSON.stringify(application("web", { path: "charts/agent" })) });
  expect(await check({ ...local, ...apps })).toMatchObject({
    privileged: ["web/web.x.x.x.x"],
    summary: { objects: 2 },
  });
});

test("k3s renders a chart's content with its HelmChartConfig", async () => {
  const folder = scratchFolder(local);
  await run(await program("helm"), ["package", "charts/agent"], { cwd: folder });
  const chartContent = readFileSync(join(folder, "agent-1.0.0.tgz"), "base64");
  const k3s = (kind, spec) => resource("helm.cattle.io/v1", kind, { name: "web", namespace: "kube-system" }, { spec });
  const report = await check({
    "chart.yaml": k3s("HelmChart", {
      chartContent,
      targetNamespace: "shop",
      valuesContent: "{ a: own, b: own }",
      set: { c: "set" },
    }),
    "config.yaml": k3s("HelmChartConfig", { valuesContent: "{ b: config, c: config }" }),
  });
  expect(report).toMatchObject({ privileged: ["shop/web.own.config.set.x"], gaps: [], summary: { passed: 2 } });
});

test("Go templates give what Go gives", async () => {
  const values = {
    name: "Web_App",
    path: "apps/prod/web",
    list: ["a", "b"],
    map: { b: "2", a: "1" },
    none: "",
    on: true,
  };
  const templates = [
    "{{ .name | lower | replace `_` `-` | trunc 5 | quote }} {{ .none | default .name }} {{ base .path }} {{ dir .path | upper }}",
    'a {{- if and .on (not .none) -}} b {{- else }} c {{- end }} {{ if eq .name "x" }}1{{ else if ne .path "" }}2{{ else }}3{{ end }}',
    "{{ range $key, $value := .map }}{{ $key }}={{ $value }}{{ $.name }},{{ end }}{{ range .list }}{{ . }}{{ else }}none{{ end }}",
    "{{ with .map }}{{ .a }}{{ end }}{{ with .none }}x{{ else }}y{{ end }}{{/* note */}}{{ $x := 1 }}{{ if .on }}{{ $x = 2 }}{{ end }}{{ $x }}",
    '{{ index .list 1 }} {{ index .map "a" }} {{ dig "z" "d" .map }} {{ hasKey .map "b" }} {{ len .list }} {{ or .none "z" }} {{ (.map).b }}',
    '{{ splitList "/" .path | last }} {{ join "-" .list }} {{ printf "%s-%s" .name "x" }} {{ ternary "y" "n" .on }} {{ coalesce .none "c" }}',
    '{{ trimPrefix "apps/" .path | trimSuffix "/web" }} {{ contains "prod" .path }} {{ toJson .list }}{{ toYaml .list | nindent 2 }}',
  ];
  const entries = templates
    .map((_text, index) => `  t${index}: {{ include "t${index}" .Values.p | toJson }}`)
    .join("\n");
  const definitions = templates.map((text, index) => `{{ define "t${index}" }}${text}{{ end }}`).join("\n");
  const files = {
    "values.yaml": JSON.stringify({ p: values }),
    "templates/_all.tpl": definitions,
    "templates/all.yaml": `data:\n${entries}`,
  };
  const { stdout } = await run(await program("helm"), ["template", "go"], { cwd: scratchFolder(chart("go", files)) });
  expect(templates.map((text) => renderGoTemplate(text, values))).toEqual(
    Object.values((load(stdout) as { data: object }).data),
  );
});
