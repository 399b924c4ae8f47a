// Ways in which what a controller deploys differs from what a first reading of the files suggests.
import {
  agent,
  application,
  clusterSecret,
  fluxKustomization,
  fluxSource,
  remote,
  resource,
  settings,
  URL,
  workload,
} from "../../../support/gitops";
import { checkRepository } from "./support";

test.each([
  ["brings back a folder in one that is left out", { ".sourceignore": "/*\n!/apps/web/\n" }, "shop/web"],
  ["leaves out its other folders", { ".sourceignore": "/*\n!/apps/other/\n" }, "/web"],
  ["is in a folder below the root", { "apps/.sourceignore": "# Not yet.\r\n/web/*.yaml\r\n" }, "/web"],
  ["is overridden by a nearer one", { ".sourceignore": "a.yaml", "apps/.sourceignore": "!a.yaml" }, "shop/web"],
])("a .sourceignore that %s", async (_name, files, deployed) => {
  const report = await checkRepository({
    "flux.yaml": fluxKustomization("web", "./apps/web", { targetNamespace: "shop" }),
    "apps/web/a.yaml": agent("web"),
    ...files,
  });
  expect(report.privileged).toEqual([deployed]);
});

test("a Kustomization is not taken for its parent of the same name and path", async () => {
  const sourceRef = { kind: "GitRepository", name: "tenant" };
  const report = await checkRepository({
    ...remote(),
    "flux.yaml": fluxKustomization("apps", "./deploy"),
    "deploy/tenant.yaml": [
      fluxSource("GitRepository", "tenant", { url: "https://git.example.com/acme/tenant" }),
      fluxKustomization("apps", "./deploy", { sourceRef }),
    ],
  });
  expect(report.gaps).toEqual([expect.stringContaining("another repository")]);
});

test.each([
  ["a later ConfigMap", ["defaults", { kind: "ConfigMap", name: "absent" }], ["undetermined"]],
  ["an earlier ConfigMap", [{ kind: "ConfigMap", name: "absent" }, "defaults"], []],
  ["an optional Secret", [{ kind: "Secret", name: "absent", optional: true }], ["undetermined"]],
])("a variable that %s outside the input may set", async (_name, entries, verdicts) => {
  const substituteFrom = entries.map((name) => (name === "defaults" ? { kind: "ConfigMap", name } : name));
  const { findings } = await checkRepository({
    "flux.yaml": [
      fluxKustomization("web", "./web", { postBuild: { substituteFrom } }),
      settings("ConfigMap", "defaults", { ON: "false" }),
    ],
    "web/a.yaml": workload("web", { privileged: "${ON:=false}" }),
  });
  expect(findings.filter(({ rule }) => rule === "pod-security").map(({ verdict }) => verdict)).toEqual(verdicts);
});

test("a damaged .argocd-source.yaml is not passed over", async () => {
  const report = await checkRepository({
    ...remote(),
    "app.yaml": application("web", { path: "web" }),
    "web/a.yaml": workload("web"),
    "web/.argocd-source.yaml": "directory: [",
  });
  expect(report.gaps).toEqual([expect.stringContaining("overrides its source")]);
});

test.each([
  ["selects no known cluster", { clusters: { selector: { matchLabels: { tier: "live" } } } }, ["a/web"], 1],
  [
    "matches files by alternatives",
    { git: { repoURL: URL, files: [{ path: "{b,c}/app.json" }] } },
    ["a/web", "b/web"],
    0,
  ],
])("a second generator that %s", async (_name, generator, privileged, gaps) => {
  const template = {
    metadata: { name: "{{name}}" },
    spec: { source: { repoURL: URL, path: "web" }, destination: { namespace: "{{name}}" } },
  };
  const spec = { generators: [{ list: { elements: [{ name: "a" }] } }, generator], template };
  const report = await checkRepository({
    ...remote(),
    "set.yaml": [resource("argoproj.io/v1alpha1", "ApplicationSet", { name: "all" }, { spec }), clusterSecret("test")],
    "b/app.json": '{ "name": "b" }',
    "web/a.yaml": agent("web"),
  });
  expect([report.privileged, report.gaps.length]).toEqual([privileged, gaps]);
});
