import {
  agent,
  application,
  fluxKustomization,
  fluxSource,
  helmRelease,
  remote,
  resource,
  URL,
} from "../../../support/gitops";
import { folderWith } from "../../support/folder";
import { checkRepository } from "./support";

const reference = { kind: "ConfigMap", name: "a", targetPath: "a.b" };
const generators = [
  {
    merge: {
      mergeKeys: ["a"],
      generators: [{ list: { elements: [{ a: "web" }] } }, { clusters: { selector: {}, values: {} } }],
    },
  },
  {
    matrix: {
      generators: [
        { git: { repoURL: URL, directories: [{ path: "*" }] } },
        { git: { repoURL: URL, files: [{ path: "*.yaml" }] } },
      ],
    },
  },
];
const template = application("{{.a}}", { path: "web" });
const SAMPLES = [
  fluxKustomization("web", "./web", {
    targetNamespace: "a",
    commonMetadata: { labels: {} },
    postBuild: { substitute: { A: "b" }, substituteFrom: [reference] },
  }),
  helmRelease("web", {
    chart: { spec: { chart: "a", valuesFiles: ["a"], sourceRef: { kind: "HelmRepository", name: "a" } } },
    valuesFrom: [reference],
  }),
  application(
    "web",
    { path: "web", directory: { include: "*" } },
    { syncPolicy: { syncOptions: ["CreateNamespace=true"], managedNamespaceMetadata: {} } },
  ),
  application("web", { chart: "a", helm: { valueFiles: ["$a/b"], parameters: [{ name: "a", value: "b" }] } }),
  resource(
    "argoproj.io/v1alpha1",
    "ApplicationSet",
    { name: "all" },
    { spec: { goTemplate: true, generators, template, templatePatch: "" } },
  ),
  resource(
    "helm.cattle.io/v1",
    "HelmChart",
    { name: "a" },
    { spec: { chart: "a", set: { a: 1 }, valuesSecrets: [{ name: "a", keys: ["a"] }] } },
  ),
];

/** Each copy has one field replaced with a value of another type, or with a text that no path or template may hold. */
function damaged(value) {
  if (typeof value !== "object" || value === null) return [];
  return Object.entries(value).flatMap(([key, child]) =>
    [null, 7, [[]], { constructor: null }, "\0/../{{[", ...damaged(child)].map((other) =>
      Object.assign(Array.isArray(value) ? [...value] : { ...value }, { [key]: other }),
    ),
  );
}

test.each(SAMPLES.map((sample) => [sample.kind, sample]))(
  "a malformed %s gets a verdict",
  async (_kind, sample: never) => {
    const { spec, ...head } = sample as { spec: unknown };
    const copies = damaged({ spec }).map((fields, index) => ({
      ...head,
      metadata: { name: `copy-${index}` },
      ...fields,
    }));
    const folder = folderWith({
      ...remote(),
      "web/a.yaml": agent("a"),
      "source.yaml": fluxSource("HelmRepository", "a", { url: "https://charts.example.com" }),
      "all.json": JSON.stringify({ apiVersion: "v1", kind: "List", items: copies }),
    });
    const { summary, errors, gaps } = await checkRepository(folder);
    expect(errors).toEqual([]);
    expect(summary.objects).toBeGreaterThan(copies.length);
    expect(gaps.length).toBeGreaterThan(0);
  },
);
