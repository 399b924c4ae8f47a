import { openProject } from "../../../../policy-pack/config/project";
import {
  parseApiVersions,
  requireRenderPaths,
  withInheritedRenderSettings,
} from "../../../../policy-pack/config/render-settings";
import { folderWith } from "../../support/folder";

const open = (text) => openProject(folderWith({ "plimsoll.yaml": text }));

test("a chart's values have the types that YAML gives them, and its other settings are text", () => {
  const [chart] = open("charts: [{ path: a, release: 007, values: { a: false, b: 'false', c: [1], d: null } }]").render
    .charts;
  expect(chart.release).toBe("007");
  expect(chart.values).toEqual({ a: false, b: "false", c: [1], d: null });
});

test.each([
  ["charts: [{ path: a, values: [prod.yaml] }]", /List files under valueFiles/],
  ["cluster: { apiVersions: [monitoring.coreos.com] }", /Give group\/version/],
  ["helm: { registries: [charts.example.com] }", /Give an address/],
  ["helm: { registries: ['https://ci:secret@example.com'] }", /with no password/],
  ["kustomize: { enablehelm: true }", /enableHelm/],
])("%s is refused", (text, message) => {
  expect(() => open(text)).toThrow(message);
});

test.each([
  ["charts: [{ path: absent }]", /absent has no Chart\.yaml/],
  ["helm: { chartFolders: [absent] }", /absent does not exist/],
])("the path in %s must exist", (text, message) => {
  expect(() => requireRenderPaths(open(text).render)).toThrow(message);
});

test("a nested file inherits what it omits, and can turn a setting off", () => {
  const [own, outer] = [
    open("kustomize: { remoteBases: false }"),
    open("kustomize: { remoteBases: true, enableHelm: true }"),
  ];
  expect(withInheritedRenderSettings(own.render, outer.render)).toMatchObject({ remoteBases: false, enableHelm: true });
});

test("a report says which of these settings were used", () => {
  expect(open("{ helm: { buildDependencies: true }, cluster: { apiVersions: [] } }").sources).toEqual(
    expect.arrayContaining([
      expect.objectContaining({ setting: "helm.buildDependencies", value: "true", source: "file" }),
      expect.objectContaining({ setting: "cluster.apiVersions", value: "none" }),
    ]),
  );
});

test("the flag takes lists", () => {
  expect(parseApiVersions(["a.io/v1, b.io/v1/B", ""], "--flag")).toEqual(["a.io/v1", "b.io/v1/B"]);
  expect(() => parseApiVersions(["a.io"], "--flag")).toThrow(/--flag: "a\.io" is not an API/);
});
