import { agent, application, clusterSecret, remote, resource, URL } from "../../../support/gitops";
import { checkRepository } from "./support";

describe("an Application", () => {
  const files = {
    ...remote(),
    "web/a.yaml": agent("a"),
    "web/b.json": JSON.stringify(agent("b", "own")),
    "web/skipped.yaml": `# +argocd:skip-file-rendering\n${JSON.stringify(agent("skipped"))}`,
    "web/deep/c.yml": agent("c"),
  };
  const deployed = async (...applications) =>
    checkRepository({ ...files, "argocd/all.yaml": applications }, ["argocd"]);

  test.each([
    [undefined, ["web/a", "own/b"]],
    [{ recurse: true }, ["web/a", "own/b", "web/c"]],
    [{ recurse: true, include: "*.yml" }, ["web/c"]],
    [{ recurse: true, exclude: "{deep/*,b.json}" }, ["web/a"]],
  ])("reads a directory with %j", async (directory, names) => {
    expect(await deployed(application("web", { path: "web", directory }))).toMatchObject({
      privileged: names,
      gaps: [],
    });
  });

  test.each([
    ["a plugin", { path: "web", plugin: { name: "cdk8s" } }, /plugin/],
    ["another repository", { path: "web", repoURL: "https://git.example.com/acme/other" }, /gitops\.repositories/],
    ["a path that is missing", { path: "absent" }, /does not have/],
    ["a directory with no object", { path: "web", directory: { include: "none" } }, /no object/],
    ["no source", undefined, /no source/],
  ])("is not inspected with %s", async (_name, source, reason) => {
    expect(await deployed(application("web", source))).toMatchObject({
      privileged: [],
      gaps: [expect.stringMatching(reason)],
    });
  });

  test("follows the sources that it can, and says which it cannot", async () => {
    const sources = [{ path: "web/deep", targetRevision: "v1.2.0" }, { ref: "values" }, { path: "code" }].map(
      (one) => ({ repoURL: URL, ...one }),
    );
    const report = await checkRepository(
      { ...files, "code/main.jsonnet": "{}", "argocd/all.yaml": application("web", undefined, { sources }) },
      ["argocd"],
    );
    expect(report).toMatchObject({
      privileged: ["web/c"],
      gaps: [expect.stringContaining("Jsonnet"), expect.stringContaining("pinned")],
    });
  });

  test("labels the namespace that it creates", async () => {
    const labels = { "pod-security.kubernetes.io/enforce": "privileged" };
    const syncPolicy = { syncOptions: ["CreateNamespace=true"], managedNamespaceMetadata: { labels } };
    const report = await deployed(application("web", { path: "web/deep" }, { syncPolicy }));
    expect([report.privileged, report.failing("namespace-privilege")]).toEqual([[], ["/web"]]);
  });

  test("may deploy other Applications, and itself", async () => {
    const report = await checkRepository({
      ...remote(),
      "apps/a.yaml": application("web", { path: "web" }),
      "apps/root.yaml": application("root", { path: "apps" }),
      "web/a.yaml": agent("a"),
    });
    expect(report).toMatchObject({ privileged: ["web/a"], gaps: [], summary: { objects: 3 } });
  });

  test("names its cluster, without the address's password", async () => {
    const to = (name, destination) =>
      application(name, { path: "web/deep" }, { destination: { ...destination, namespace: name } });
    const report = await deployed(
      clusterSecret("prod"),
      to("a", { server: "https://prod.example.com" }),
      to("b", { name: "prod" }),
      to("c", { server: "https://admin:hunter2@edge.example.com:6443" }),
      to("d", { server: "https://kubernetes.default.svc" }),
    );
    expect(report.privileged).toEqual(["a/c in prod", "b/c in prod", "c/c in edge.example.com:6443", "d/c"]);
  });
});

describe("an ApplicationSet", () => {
  const files = {
    ...remote(),
    "apps/cart/all.yaml": agent("cart"),
    "apps/cart/config.json": '{ "team": { "name": "sales" } }',
    "apps/Web_UI/all.yaml": agent("web"),
    "apps/old/all.yaml": agent("old"),
    "argocd/clusters.yaml": [clusterSecret("prod", { tier: "live" }), clusterSecret("test")],
  };
  const expand = (generator, path, destination, more = {}, others = files) => {
    const template = { metadata: { name: "app" }, spec: { source: { repoURL: URL, path }, destination } };
    const spec = { generators: [generator].flat(), template, ...more };
    return checkRepository(
      { ...others, "argocd/set.yaml": resource("argoproj.io/v1alpha1", "ApplicationSet", { name: "all" }, { spec }) },
      ["argocd"],
    );
  };
  const GO = { goTemplate: true };
  const list = (...elements) => ({ list: { elements } });
  const folders = { git: { repoURL: URL, directories: [{ path: "apps/*" }, { path: "apps/old", exclude: true }] } };
  const configs = (path) => ({ git: { repoURL: URL, files: [{ path }] } });
  const live = { clusters: { selector: { matchLabels: { tier: "live" } }, values: { zone: "{{name}}-a" } } };

  test.each([
    [
      "a list",
      [list({ app: "cart", values: { ns: "a" } }), "apps/{{app}}", { namespace: "{{ values.ns }}" }],
      ["a/cart"],
    ],
    [
      "folders",
      [folders, "{{path}}", { namespace: "{{path[0]}}-{{path.basenameNormalized}}" }],
      ["apps-web-ui/web", "apps-cart/cart"],
    ],
    [
      "folders, in Go",
      [folders, "{{.path.path}}", { namespace: "{{ index .path.segments 1 | normalize }}" }, GO],
      ["web-ui/web", "cart/cart"],
    ],
    ["files", [configs("apps/**/config.json"), "{{path}}", { namespace: "{{team.name}}" }], ["sales/cart"]],
    ["files, in Go", [configs("*.json"), "{{.path.path}}", { namespace: "{{.team.name}}" }, GO], ["sales/cart"]],
    [
      "all clusters",
      [{ clusters: {} }, "apps/cart", { server: "{{server}}", namespace: "a" }],
      ["a/cart in prod", "a/cart in test", "a/cart"],
    ],
    [
      "selected clusters",
      [live, "apps/cart", { name: "{{name}}", namespace: "{{values.zone}}" }],
      ["prod-a/cart in prod"],
    ],
    [
      "a matrix whose second generator uses the first",
      [
        { matrix: { generators: [list({ app: "cart" }), configs("apps/{{.app}}/config.json")] } },
        "apps/{{.app}}",
        { namespace: "{{.team.name}}" },
        GO,
      ],
      ["sales/cart"],
    ],
    [
      "a merge",
      [
        {
          merge: {
            mergeKeys: ["app"],
            generators: [
              list({ app: "cart", ns: "a" }, { app: "old", ns: "a" }),
              list({ app: "old", ns: "b" }, { app: "none" }),
            ],
          },
        },
        "apps/{{app}}",
        { namespace: "{{ns}}" },
      ],
      ["a/cart", "b/old"],
    ],
    [
      "a selector",
      [
        { ...list({ app: "cart" }, { app: "old" }), selector: { matchLabels: { app: "old" } } },
        "apps/{{app}}",
        { namespace: "a" },
      ],
      ["a/old"],
    ],
    [
      "a generator's own template",
      [
        { list: { elements: [{}], template: { spec: { source: { repoURL: "", path: "apps/old" } } } } },
        "apps/cart",
        { namespace: "a" },
      ],
      ["a/old"],
    ],
    [
      "a templatePatch",
      [
        list({ move: true }, {}),
        "apps/cart",
        { namespace: "a" },
        { ...GO, templatePatch: "{{ if .move }}spec: { destination: { namespace: b } }{{ end }}" },
      ],
      ["b/cart", "a/cart"],
    ],
  ])("expands %s", async (_name, args, privileged) => {
    expect(await expand(...args)).toMatchObject({ privileged, gaps: [] });
  });

  const many = list(...Array.from({ length: 150 }, () => ({})));
  test.each([
    [
      "a generator that asks a server",
      [[{ pullRequest: {} }, list({})], "apps/cart", {}],
      /asks another system/,
      ["/cart"],
    ],
    [
      "clusters that are not in the input",
      [live, "apps/cart", {}, {}, { ...files, "argocd/clusters.yaml": "" }],
      /Secrets are not in the input/,
      [],
    ],
    ["a function that Plimsoll lacks", [list({}), "{{ now | date }}", {}, GO], /does not evaluate/, []],
    ["a parameter that is not set", [list({}), "apps/{{app}}", {}], /holds a variable/, []],
    ["no Application", [configs("absent.json"), "apps/cart", {}], /generates no Application/, []],
    ["too many Applications", [{ matrix: { generators: [many, many] } }, "apps/cart", {}], /limit of 20,000/, []],
  ])("is not inspected with %s", async (_name, args, reason, privileged) => {
    expect(await expand(...args)).toMatchObject({ privileged, gaps: [expect.stringMatching(reason)] });
  });
});
