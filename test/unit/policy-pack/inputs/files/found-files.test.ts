import { openProject } from "../../../../../policy-pack/config/project";
import { itemsInFile, openFile } from "../../../../../policy-pack/inputs/files/read";
import { findSources } from "../../../../../policy-pack/inputs/files/sources";
import { folderWith } from "../../../support/folder";
import { assessText } from "../../support/text";

/** What comes of a file that is found in a folder. */
function outcomesOf(name, text) {
  const folder = folderWith({ [name]: text });
  const project = openProject(folder);
  const sources = findSources([folder], { working: project, of: () => project });
  return sources
    .flatMap((source) => [...itemsInFile(openFile(source))])
    .map((item) => (!item.identity ? "error" : item.contents.unreadable.length > 0 ? "not inspected" : "object"));
}

const SERVICE = "apiVersion: v1\nkind: Service\nmetadata:\n  name: api\n";
const JINJA = `${SERVICE}{% if headless %}\nspec: { clusterIP: None }\n{% endif %}\n`;
const SOPS = "apiVersion: ENC[AES256_GCM,data:YQ==]\nkind: ENC[AES256_GCM,data:Yg==]\nsops: { mac: a }\n";
const BROKEN = `${SERVICE} labels: {}\n`;

test.each([
  ["service.yaml.j2", JINJA],
  ["service.yaml", JINJA],
  ["service.yaml.tpl", SERVICE.replace("api\n", "{{ .name }}\n")],
  ["service.tftpl", SERVICE.replace("api\n", "${name}\n")],
  ["service.yaml.erb", SERVICE.replace("api\n", "<%= @name %>\n")],
  ["kubelet.env.j2", 'KUBELET_ARGS="--v={{ level }}"'],
  ["main.jsonnet", "{ apiVersion: 'v1', kind: 'Service' }"],
  ["environments/prod/main.jsonnet", "local k = import 'ksonnet-util/kausal.libsonnet';\n{}"],
  ["service.cue", 'import corev1 "k8s.io/api/core/v1"\n'],
  ["main.k", 'apiVersion = "v1"\nkind = "Service"\n'],
  ["main.tf", 'resource "helm_release" "redis" {}\n'],
  ["helmfile.yaml", "releases:\n  - name: redis\n    chart: bitnami/redis\n"],
  ["helmfile.yaml", "releases:\n{{ range .Values.apps }}\n  - chart: ./app\n{{ end }}\n"],
  ["helmfile.yaml.gotmpl", "releases:\n  - chart: {{ .Values.chart }}\n"],
  ["fleet.yaml", "helm:\n  chart: redis\n"],
  ["tasks/main.yml", "- name: Install\n  kubernetes.core.helm:\n    chart_ref: redis\n"],
  ["tasks/main.yml", "- name: Apply\n  k8s:\n    apply: true\n    src: api.yaml\n"],
  ["overlay.yml", '#@ load("@ytt:overlay", "overlay")\n---\nkind: Deployment\nmetadata: { name: api }\n'],
  ["secret.sops.yaml", SOPS],
  ["testdata/broken.yaml", BROKEN],
  ["patches/replicas.yaml", "kind: Deployment\nmetadata: { name: api }\n"],
  ["widget.yaml", "kind: Widget\nmetadata: { name: api }\n"],
])("%s may make objects, so it is not inspected when it is found", (name, text) => {
  expect(outcomesOf(name, text)).toEqual(["not inspected"]);
});

test.each([
  ["nginx.conf.j2", "listen {{ port }};"],
  ["README.md.gotmpl", SERVICE],
  ["dashboard.jsonnet", "{ title: 'Load' }"],
  ["vendor/k.libsonnet", "{ apiVersion: 'v1', kind: 'Service' }"],
  ["network.tf", 'resource "aws_vpc" "main" {}\n'],
  ["fleet.yaml", "dependsOn: []\n"],
  ["tasks/main.yml", "- name: Start\n  service: name={{ name }}\n  when: {{ enabled }}\n   bad: indent\n"],
  ["values.yaml", "replicas: {{ .Values.replicas }}\n"],
  ["ci.yml", "build:\n  script: echo a: b\n"],
  ["arm.json", '{\n  // a comment\n  "resources": [{ "apiVersion": "2023-01-01", "kind": "StorageV2" {% if a %} }]\n}'],
  ["container-group.yaml", "apiVersion: 2019-12-01\nmetadata: { a: b }\n"],
  ["pipeline.yml", "kind: pipeline\nmetadata: { a: b }\n"],
])("%s is plainly something else, so it is passed over", (name, text) => {
  expect(outcomesOf(name, text)).toEqual([]);
});

test.each([
  ["a syntax error", "api.yaml", BROKEN],
  ["a syntax error, in a test environment", "environments/test/api.yaml", BROKEN],
  ["a syntax error below an alert's text", "api.yaml", `${SERVICE}  annotations: { a: "{{ $value }}" }\n labels: {}\n`],
  ["a syntax error in JSON", "api.json", '{\n  "apiVersion": "v1"\n  "kind": "Service"\n}'],
  ["UTF-16 without a byte order mark", "api.yaml", Buffer.from(SERVICE, "utf16le")],
  ["no apiVersion", "api.yaml", SERVICE.replace("apiVersion", "apiversion")],
  ["a chart's placeholder", "api.yaml", SERVICE.replace("api\n", '"{{ .Release.Name }}"\n')],
])("a manifest with %s is an error", (_name, name, text) => {
  expect(outcomesOf(name, text)).toEqual(["error"]);
});

test("a chart's placeholder in an annotation is only text", () => {
  expect(outcomesOf("api.yaml", `${SERVICE}  annotations: { a: "{{ .Release.Name }}" }\n`)).toEqual(["object"]);
});

test("a ytt template is judged as far as it goes, and is not inspected", () => {
  expect(outcomesOf("api.yaml", `#@ load("@ytt:data", "data")\n---\n${SERVICE}spec: #@ data.values.spec\n`)).toEqual([
    "object",
    "not inspected",
  ]);
});

test("Skaffold is not inspected only if it installs a chart", () => {
  const [plain, withChart] = ["rawYaml: [api.yaml]", "helm: { releases: [{ remoteChart: redis }] }"].map(
    (manifests) => `apiVersion: skaffold/v4beta6\nkind: Config\nmanifests: { ${manifests} }`,
  );
  return Promise.all([
    expect(assessText(plain)).resolves.toMatchObject({ summary: { notInspected: 0, passed: 0 } }),
    expect(assessText(withChart)).resolves.toMatchObject({ summary: { notInspected: 1 } }),
  ]);
});
