// Ways in which what a controller deploys differs from what a first reading of the files suggests.
import {
  agent,
  application,
  autoscaler,
  budget,
  denyAll,
  namespaceAt,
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

test.each([
  ["main", {}, 0],
  ["refs/heads/master", {}, 0],
  ["production", { ".git/HEAD": "ref: refs/heads/production\n" }, 0],
  ["develop", { ".git/refs/remotes/origin/HEAD": "ref: refs/remotes/origin/develop\n" }, 0],
  ["production", { "plimsoll.yaml": { gitops: { repositories: { [URL]: "." } } } }, 0],
  ["production", { ".git/HEAD": "ref: refs/heads/main\n" }, 2],
  ["web-2024.1", {}, 2],
  ["refs/tags/v1", {}, 2],
])("the revision %s with %j leaves %d objects not inspected", async (revision, files, count) => {
  const report = await checkRepository({
    ...remote(),
    ...files,
    "all.yaml": [
      application("web", { path: "web", targetRevision: revision }),
      fluxSource("GitRepository", "apps", {
        url: URL,
        ref: { [revision.includes("/") ? "name" : "branch"]: revision },
      }),
      fluxKustomization("web", "./web", { sourceRef: { kind: "GitRepository", name: "apps" } }),
    ],
    "web/a.yaml": workload("web"),
  });
  expect(report.gaps).toEqual(Array(count).fill(expect.stringContaining("another branch")));
});

describe("where Git names no remote", () => {
  const one = { "a.yaml": application("a", { path: "deploy" }), "deploy/a.yaml": workload("web") };
  const two = { ...one, "b.yaml": application("b", { path: "deploy", repoURL: "https://git.example.com/acme/b" }) };
  const mapped = { ...two, "plimsoll.yaml": { gitops: { repositories: { [URL]: "." } } } };

  test.each([
    ["the only URL is taken for this repository, and the report says so", one, [], true],
    ["neither of two URLs is", two, ["a", "b"], false],
    ["a second URL is not, once the first is mapped", mapped, ["b"], false],
  ])("%s", async (_name, files, names, isAssumed) => {
    const { findings, sources } = await checkRepository(files);
    expect(findings.filter(({ rule }) => rule === "coverage").map(({ name }) => name)).toEqual(names);
    expect(sources.some(({ setting }) => setting === "gitops.repositories")).toBe(isAssumed);
  });
});

test("a cluster's own settings apply to what it deploys, and the folder's exceptions still do", async () => {
  const exception = { rule: "pod-security", scope: { name: "known" }, owner: "a", reason: "b", expires: "2999-12-31" };
  const report = await checkRepository({
    "plimsoll.yaml": { exceptions: [exception] },
    "clusters/prod/plimsoll.yaml": { podSecurity: "restricted" },
    "clusters/prod/apps.yaml": fluxKustomization("web", "./web"),
    "clusters/staging/apps.yaml": fluxKustomization("web", "./web"),
    "web/a.yaml": [workload("web"), agent("known")],
  });
  expect(new Set(report.failing("pod-security"))).toEqual(new Set(["/web in clusters/prod"]));
  expect(report.exceptions).toMatchObject([{ status: "used" }]);
});

describe("folders of plain manifests", () => {
  const api = [workload("api", { replicas: 1, namespace: "shop" }), budget("shop")];

  test.each([
    ["prod", "staging-eu"],
    ["envs/east", "envs/west"],
  ])("%s and %s are apart if they have the same workload", async (first, second) => {
    const report = await checkRepository({
      [`${first}/api.yaml`]: api,
      [`${second}/all.yaml`]: api,
      [`${second}/more/hpa.yaml`]: autoscaler("shop"),
      "common/policy.yaml": denyAll("shop"),
    });
    expect([report.failing("drain-blocker"), report.failing("network-policy")]).toEqual([[`shop/api in ${first}`], []]);
  });

  test("are one cluster if nothing clashes", async () => {
    const report = await checkRepository({ "envs/apps/api.yaml": api, "envs/scaling/hpa.yaml": autoscaler("shop") });
    expect(report.failing("drain-blocker")).toEqual([]);
  });
});

test("clusters/base is shared by the clusters beside it", async () => {
  const report = await checkRepository({
    "clusters/base/platform.yaml": fluxKustomization("platform", "./platform"),
    "clusters/prod/web.yaml": fluxKustomization("web", "./web"),
    "platform/ns.yaml": namespaceAt("ops", "privileged"),
    "web/a.yaml": agent("web", "ops"),
  });
  expect(report.privileged).toEqual([]);
});

test.each(["prod/patches", "prod/patches/a.yaml"])("a patch in %s is not taken for a whole object", async (path) => {
  const spec = { template: agent("web").spec.template };
  const files = {
    "prod/kustomization.yaml": { resources: ["../base"], patches: [{ path: "patches/a.yaml" }] },
    "prod/patches/a.yaml": { ...agent("web"), spec },
  };
  const report = await checkRepository(files, [path]);
  expect([report.failing("invalid-object"), report.privileged]).toEqual([[], ["/web"]]);
  expect(report.gaps).toEqual([expect.stringContaining("is a patch")]);
});

test("a Secret's value is not shown in the path of a finding", async () => {
  const report = await checkRepository({
    "flux.yaml": [
      fluxKustomization("web", "./web", { postBuild: { substituteFrom: [{ kind: "Secret", name: "vars" }] } }),
      settings("Secret", "vars", { HOST: "hunter2" }),
    ],
    "web/a.yaml": { ...agent("web"), "${HOST}": 1 },
  });
  expect(report.privileged).toEqual(["/web"]);
  expect(JSON.stringify(report)).not.toContain("hunter2");
});

test("a Secret's value is not shown in a name that a nested Kustomization makes", async () => {
  const report = await checkRepository({
    "flux.yaml": [
      fluxKustomization("all", "./apps", { postBuild: { substituteFrom: [{ kind: "Secret", name: "vars" }] } }),
      settings("Secret", "vars", { TEAM: "hunter2", UNUSED: "web" }),
    ],
    "apps/web.yaml": fluxKustomization("web", "./web", {
      targetNamespace: "team-${TEAM}",
      postBuild: { substitute: { NAME: "${TEAM}" } },
    }),
    "web/a.yaml": agent("web-${NAME}"),
  });
  expect(report.privileged).toEqual(["team-[secret]/web-[secret]"]);
  expect(JSON.stringify(report)).not.toContain("hunter2");
});

test.each([
  ["roles/postfix", "- apt: { name: postfix }", 0],
  ["roles/node", "- command: kubeadm join", 1],
  ["roles/k3s", "- apt: { name: curl }", 1],
  ["inventory", "- apt: { name: postfix }", 1],
])("of the Ansible Vault files in %s with the task %s, %d is reported", async (folder, task, count) => {
  const report = await checkRepository({
    "web.yaml": workload("web"),
    [`${folder}/tasks/main.yml`]: task,
    [`${folder}/vars/main/vault.yml`]: "$ANSIBLE_VAULT;1.1;AES256\n6162",
  });
  expect(report.gaps).toHaveLength(count);
});
