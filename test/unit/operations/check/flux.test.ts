import { symlinkSync } from "node:fs";
import { join } from "node:path";
import {
  agent,
  fluxKustomization,
  fluxSource,
  helmRelease,
  namespaceAt,
  remote,
  resource,
  settings,
  URL,
  workload,
} from "../../../support/gitops";
import { folderWith } from "../../support/folder";
import { checkRepository } from "./support";

const deploying = (spec, ...others) => ({
  "cluster/all.yaml": [fluxKustomization("web", "./web", spec), ...others],
  "web/web.yaml": agent("web"),
});

test("objects are judged in their target namespace, once, and on their own lines", async () => {
  const report = await checkRepository({
    "cluster/all.yaml": [
      namespaceAt("payments", "restricted"),
      namespaceAt("kube-system", "privileged"),
      fluxKustomization("web", "./web", { targetNamespace: "payments", sourceRef: undefined }),
      fluxKustomization("agent", "./agent", { targetNamespace: "kube-system", suspend: true }),
    ],
    "web/deep/web.yaml": workload("web"),
    "agent/agent.yaml": agent("agent"),
  });
  expect(new Set(report.failing("pod-security"))).toEqual(new Set(["payments/web"]));
  expect(report.findings).toContainEqual(
    expect.objectContaining({ name: "web", file: expect.stringMatching(/web\.yaml$/), line: expect.any(Number) }),
  );
  expect(report.summary).toMatchObject({ objects: 6, notInspected: 0, customResources: 0 });
});

test("a subfolder is followed into the rest of its repository", async () => {
  const report = await checkRepository(deploying({ targetNamespace: "shop" }), ["cluster"]);
  expect(report.privileged).toEqual(["shop/web"]);
});

test("commonMetadata reaches a Namespace's labels", async () => {
  const labels = { "pod-security.kubernetes.io/enforce": "privileged" };
  const files = {
    ...deploying({ targetNamespace: "ops", commonMetadata: { labels } }),
    "web/ns.yaml": namespaceAt("any"),
  };
  const report = await checkRepository(files);
  expect([report.privileged, report.failing("namespace-privilege")]).toEqual([[], ["/ops"]]);
});

test("an exception or a baseline still knows an object by the names in its file", async () => {
  const exception = { rule: "pod-security", owner: "ops", reason: "Known.", expires: "2999-12-31" };
  const blocked = async (scope) =>
    (
      await checkRepository({
        ...deploying({ targetNamespace: "shop" }),
        "plimsoll.yaml": { exceptions: [{ ...exception, scope }] },
      })
    ).privileged;
  expect(await blocked({ namespace: "", name: "web", file: "web/web.yaml" })).toEqual([]);
  expect(await blocked({ namespace: "shop" })).toEqual([]);
  expect(await blocked({ namespace: "other" })).toEqual(["shop/web"]);
});

describe("a source", () => {
  const OTHER = "https://git.example.com/acme/other";
  const from = (url, spec = {}, kind = "GitRepository") =>
    deploying(
      { targetNamespace: "shop", sourceRef: { kind, name: "apps" } },
      ...(url ? [fluxSource(kind, "apps", { url, ...spec })] : []),
    );
  const mapping = (key, folder = ".") => ({ "plimsoll.yaml": { gitops: { repositories: { [key]: folder } } } });
  const bootstrap = { "sync.yaml": fluxSource("GitRepository", "flux-system", { url: URL }) };

  test.each([
    [
      "that a Git remote names",
      { ...from("ssh://git@git.example.com:22/acme/platform"), ...remote() },
      true,
      undefined,
    ],
    ["that has the bootstrap source's URL", { ...from(URL), ...bootstrap, ...remote(OTHER) }, true, undefined],
    ["whose path exists, where Git names no remote", from(URL), true, undefined],
    ["that the settings map by URL", { ...from(OTHER), ...remote(), ...mapping(`${OTHER}.git`) }, true, undefined],
    ["that the settings map by name", { ...from(undefined), ...mapping("GitRepository/apps") }, true, undefined],
    ["that no remote names", { ...from(OTHER), ...remote() }, false, /another repository.*gitops\.repositories/],
    ["that is not the bootstrap source", { ...from(OTHER), ...bootstrap }, false, /another repository/],
    ["that is mapped to nothing", { ...from(OTHER), ...mapping(OTHER, "absent") }, false, /does not exist/],
    ["that is not in the input", from(undefined), true, /nothing in the input shows/],
    ["that is an image", from("oci://example.com/apps", {}, "OCIRepository"), true, /nothing in the input shows/],
    ["that is pinned", { ...from(URL, { ref: { tag: "v1" } }), ...remote() }, true, /pinned to a tag/],
    [
      "that includes another at that path",
      { ...from(URL, { include: [{ repository: { name: "web" } }] }), ...remote() },
      false,
      /not in the input/,
    ],
    [
      "whose folder is ignored",
      { ...from(URL), "plimsoll.yaml": { ignore: ["web"] } },
      undefined,
      /`ignore` leaves out/,
    ],
  ])("%s", async (_name, files, isFollowed, gap) => {
    const report = await checkRepository(files);
    expect(report.privileged).toEqual(isFollowed === undefined ? [] : [isFollowed ? "shop/web" : "/web"]);
    expect(report.gaps).toEqual(gap ? [expect.stringMatching(gap)] : []);
  });

  test("may be an artifact that is copied from a folder", async () => {
    const spec = {
      sources: [{ alias: "repo", kind: "GitRepository", name: "flux-system" }],
      artifacts: [{ name: "apps", copy: [{ from: "@repo/teams/shop/**", to: "@artifact/web/" }] }],
    };
    const generator = resource("source.extensions.fluxcd.io/v1beta1", "ArtifactGenerator", { name: "all" }, { spec });
    const files = deploying(
      { targetNamespace: "shop", sourceRef: { kind: "ExternalArtifact", name: "apps" } },
      generator,
    );
    expect((await checkRepository({ ...files, "teams/shop/a.yaml": agent("copied") })).privileged).toEqual([
      "shop/copied",
      "/web",
    ]);
  });

  test("may be the one that a FluxInstance creates", async () => {
    const spec = { sync: { name: "apps", kind: "GitRepository", url: OTHER } };
    const instance = resource(
      "fluxcd.controlplane.io/v1",
      "FluxInstance",
      { name: "flux", namespace: "flux-system" },
      { spec },
    );
    const report = await checkRepository({ ...from(undefined), ...remote(), "flux.yaml": instance });
    expect(report).toMatchObject({ privileged: ["shop/web"], gaps: [expect.stringMatching(/^FluxInstance: /)] });
  });

  test("does not deploy what .sourceignore names", async () => {
    const files = {
      ...deploying({ targetNamespace: "shop" }),
      "web/old/a.yaml": agent("old"),
      ".sourceignore": "old/\n",
    };
    expect((await checkRepository(files)).privileged).toEqual(["shop/web", "/old"]);
  });

  test.each(["./link", "./files", "../outside"])("is not read outside the repository, through %s", async (path) => {
    const outside = folderWith({ "a.yaml": agent("outside") });
    const folder = folderWith({ "cluster/all.yaml": fluxKustomization("web", path), "files/README.md": "" });
    symlinkSync(outside, join(folder, "link"));
    symlinkSync(join(outside, "a.yaml"), join(folder, "files/a.yaml"));
    const report = await checkRepository(folder, ["cluster"]);
    expect([report.privileged, report.gaps.length]).toEqual([[], 1]);
  });
});

describe("postBuild", () => {
  const verdictOf = async (postBuild, others = [], value = "${PRIVILEGED}", metadata = {}) => {
    const web = workload("web", { privileged: value });
    const report = await checkRepository({
      "cluster/all.yaml": [
        fluxKustomization("web", "./web", { postBuild }),
        fluxKustomization("settings", "./settings"),
      ],
      "settings/all.yaml": [settings("ConfigMap", "unrelated", {}), ...others],
      "web/web.yaml": { ...web, metadata: { name: "web", ...metadata } },
    });
    expect(report.failing("invalid-object")).toEqual([]);
    return (
      report.findings.find(({ rule, path }) => rule === "pod-security" && path.endsWith(".privileged"))?.verdict ??
      "pass"
    );
  };
  const from = (kind, more = {}) => ({ substituteFrom: [{ kind, name: "vars", ...more }] });
  const vars = (kind, value) => [settings(kind, "vars", { PRIVILEGED: value })];
  const encoded = resource(
    "v1",
    "Secret",
    { name: "vars", namespace: "flux-system" },
    { data: { PRIVILEGED: btoa("true") } },
  );
  const optOut = { annotations: { "kustomize.toolkit.fluxcd.io/substitute": "disabled" } };

  test.each([
    ["an inline value", "fail", [{ substitute: { PRIVILEGED: "true" } }]],
    ["a ConfigMap that a later Kustomization deploys", "fail", [from("ConfigMap"), vars("ConfigMap", "true")]],
    ["a Secret", "fail", [from("Secret"), [encoded]]],
    [
      "an inline value over a ConfigMap's",
      "pass",
      [{ ...from("ConfigMap"), substitute: { PRIVILEGED: "false" } }, vars("ConfigMap", "true")],
    ],
    ["a default", "fail", [{ substitute: { OTHER: "" } }, [], "${PRIVILEGED:=true}"]],
    [
      "a default, without an optional source",
      "fail",
      [from("ConfigMap", { optional: true }), [], "${PRIVILEGED:=true}"],
    ],
    ["a variable that nothing sets", "pass", [{ substitute: { OTHER: "" } }]],
    ["a default, without a required source", "undetermined", [from("Secret"), [], "${PRIVILEGED:=false}"]],
    ["an encrypted value", "undetermined", [from("Secret"), vars("Secret", "ENC[AES256_GCM,data:YQ==]")]],
    ["no variables at all", "undetermined", [undefined, [], "${PRIVILEGED:=false}"]],
    ["an object that opts out", "undetermined", [{ substitute: { PRIVILEGED: "false" } }, [], undefined, optOut]],
  ])("%s gives the verdict %s", async (_name, verdict, args) => expect(await verdictOf(...args)).toBe(verdict));

  test("a Secret's value is not shown in a name", async () => {
    const files = {
      ...deploying({ postBuild: from("Secret") }, settings("Secret", "vars", { NAME: "hunter2" })),
      "web/web.yaml": agent("web-${NAME}"),
    };
    const report = await checkRepository(files);
    expect(report.privileged).toEqual(["/web-${NAME}"]);
    expect(JSON.stringify(report)).not.toContain("hunter2");
  });

  test("reaches the path of a nested Kustomization", async () => {
    const report = await checkRepository({
      "cluster/all.yaml": fluxKustomization("all", "./apps", { postBuild: { substitute: { ENV: "prod" } } }),
      "apps/web.yaml": fluxKustomization("web", "./web/${ENV}", { targetNamespace: "${ENV}" }),
      "web/prod/web.yaml": agent("web"),
    });
    expect([report.privileged, report.gaps, report.summary.objects]).toEqual([["prod/web"], [], 3]);
  });
});

describe("cycles", () => {
  test("a root that deploys itself is counted once", async () => {
    const report = await checkRepository({
      "cluster/flux-system/gotk-sync.yaml": [
        fluxSource("GitRepository", "flux-system", { url: URL }),
        fluxKustomization("flux-system", "./cluster"),
      ],
      ...deploying({ targetNamespace: "shop" }),
    });
    expect([report.privileged, report.gaps, report.summary.objects]).toEqual([["shop/web"], [], 4]);
  });

  test("two that deploy each other are both read", async () => {
    const report = await checkRepository({
      "a/all.yaml": [fluxKustomization("b", "./b"), agent("a")],
      "b/all.yaml": [fluxKustomization("a", "./a"), agent("b")],
    });
    expect([report.privileged.sort(), report.summary.objects]).toEqual([["/a", "/b"], 4]);
  });

  test("one that never repeats itself meets the limit", async () => {
    const looping = fluxKustomization("loop${N}", "./loop", { postBuild: { substitute: { N: "${N}x" } } });
    const start = fluxKustomization("start", "./loop", { postBuild: { substitute: { N: "x" } } });
    const report = await checkRepository({ "start.yaml": start, "loop/all.yaml": looping });
    expect(report.gaps).toEqual([expect.stringContaining("limit of 20 levels")]);
  });
});

test("what refers to a source that is not at hand is not inspected, in a file and on standard input", async () => {
  const objects = [
    helmRelease("ingress", {
      chart: { spec: { chart: "ingress", sourceRef: { kind: "HelmRepository", name: "absent" } } },
    }),
    helmRelease("cache", { chartRef: { kind: "OCIRepository", name: "cache" }, values: { a: "${A}" } }),
    fluxSource("OCIRepository", "cache", { url: "oci://charts.example.com/cache", ref: { tag: "1.0.0" } }),
    resource(
      "argoproj.io/v1alpha1",
      "Application",
      { name: "models" },
      { spec: { source: { repoURL: "https://charts.example.com", chart: "ollama" } } },
    ),
    resource(
      "helm.cattle.io/v1",
      "HelmChart",
      { name: "old" },
      { spec: { repo: "https://charts.example.com", chart: "old" } },
    ),
    resource(
      "helm.cattle.io/v1",
      "HelmChartConfig",
      { name: "traefik" },
      { spec: { valuesContent: "hostNetwork: true" } },
    ),
    fluxKustomization("elsewhere", "./deploy", { sourceRef: { kind: "GitRepository", name: "another" } }),
  ];
  const stdin = [Buffer.from(objects.map((object) => JSON.stringify(object)).join("\n"))];
  for (const paths of [["."], ["-"]]) {
    const report = await checkRepository({ "all.yaml": objects }, paths, { stdin, profile: "regulated" });
    expect(report.gaps).toEqual(
      [
        /^HelmRelease: The source of its chart is not in the input/,
        /^HelmRelease: .*oci:\/\/charts\.example\.com to `helm\.registries`/,
        /^Application: .*`helm\.registries`/,
        /^HelmChart: .*`helm\.registries`/,
        /^HelmChartConfig: .*not rendered/,
        /^Kustomization: .*`gitops\.repositories`/,
      ].map((pattern) => expect.stringMatching(pattern)),
    );
    expect(report).toMatchObject({ errors: [], summary: { passed: 0, notInspected: 6, blocking: 6 } });
  }
});

test("an artifact may be made from a folder above the object that names it", async () => {
  const sourceRef = { kind: "OCIRepository", name: "flux-system" };
  const report = await checkRepository({
    ...remote(),
    "kubernetes/clusters/home/ks.yaml": fluxKustomization("web", "./web", { sourceRef, targetNamespace: "shop" }),
    "kubernetes/web/all.yaml": agent("web"),
  });
  expect(report.privileged).toEqual(["shop/web"]);
  expect(report.gaps).toEqual([expect.stringContaining("nothing in the input shows")]);
});
