// The real Helm stores the releases, and its own upgrade is the judge.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync, gzipSync } from "node:zlib";
import { load } from "js-yaml";
import { toolchain } from "../../../tools/toolchain";
import { cluster, plimsollCommand, run, scratchFolder } from "../../support";

const NAMESPACE = "stored-releases";
const BUDGET =
  "apiVersion: policy/v1\nkind: PodDisruptionBudget\nmetadata:\n  name: {{ .Release.Name }}\nspec:\n  maxUnavailable: 1\n";

async function helm(command, release, env = {}) {
  const chart = scratchFolder({
    "Chart.yaml": "apiVersion: v2\nname: batch\nversion: 1.0.0\n",
    "templates/budget.yaml": BUDGET,
  });
  const flags = [`--namespace=${NAMESPACE}`, `--kubeconfig=${cluster.kubeconfig}`, "--set=password=hunter2"];
  return run(join(await toolchain(["helm"]), "helm"), [command, release, chart, ...flags], {
    env: { ...process.env, ...env },
  });
}

async function check(flags = [], { files = {}, kubeconfig = cluster.kubeconfig } = {}) {
  const args = ["check", "--format=json", `--kubeconfig=${kubeconfig}`, `--namespace=${NAMESPACE}`, ...flags];
  const result = await run(process.execPath, [plimsollCommand, ...args], { cwd: scratchFolder(files) });
  const report = JSON.parse(result.stdout);
  const ofReleases = report.findings.filter(({ kind }) => kind === "Secret" || kind === "ConfigMap");
  return { ...result, ...report, ofReleases };
}

/** Puts a revision in the state that it has after the cluster stopped serving the version that it was installed with. */
async function age(kind, name) {
  const { data } = await cluster.get(kind, name, `--namespace=${NAMESPACE}`);
  const outer = kind === "secret" ? "base64" : "utf8";
  const release = JSON.parse(gunzipSync(Buffer.from(Buffer.from(data.release, outer).toString(), "base64")));
  release.manifest = release.manifest.replace("policy/v1", "policy/v1beta1");
  const encoded = Buffer.from(gzipSync(JSON.stringify(release)).toString("base64")).toString(outer);
  const patch = JSON.stringify({ data: { release: encoded } });
  expect(await cluster.kubectl(["patch", kind, name, `--namespace=${NAMESPACE}`, `--patch=${patch}`])).toSucceed();
}

beforeAll(async () => {
  expect(await cluster.kubectl(["create", "namespace", NAMESPACE])).toSucceed();
  expect(await helm("install", "batch")).toSucceed();
  expect(await helm("upgrade", "batch")).toSucceed();
});
afterAll(() => cluster.kubectl(["delete", "namespace", "--wait=false", NAMESPACE]));

test("without the opt-in, the report states the gap", async () => {
  expect(await check()).toMatchObject({
    exitCode: 0,
    ofReleases: [{ verdict: "not-inspected", fix: expect.stringContaining("--helm-releases") }],
    sources: expect.arrayContaining([{ setting: "helm.readReleases", value: "false", source: "default" }]),
  });
});

test("a user who may not list Secrets gets exit code 2 from the opt-in", async () => {
  const config = load(readFileSync(cluster.kubeconfig, "utf8"));
  config.users[0].user.as = "stored-releases";
  const kubeconfig = join(scratchFolder({ kubeconfig: JSON.stringify(config) }), "kubeconfig");
  const grant = ["role", "reader", "--verb=list", "--resource=poddisruptionbudgets"];
  for (const args of [grant, ["rolebinding", "reader", "--role=reader", "--user=stored-releases"]])
    expect(await cluster.kubectl(["create", ...args, `--namespace=${NAMESPACE}`])).toSucceed();
  const { exitCode, stderr } = await check(["--helm-releases"], { kubeconfig });
  expect([exitCode, stderr]).toEqual([2, expect.stringMatching(/may not list them.*\bSecret\b/)]);
});

test("a removed API blocks exactly when it makes helm upgrade fail", async () => {
  await age("secret", "sh.helm.release.v1.batch.v1");
  expect(await check(["--helm-releases"])).toMatchObject({ exitCode: 0, ofReleases: [] });
  expect(await helm("upgrade", "batch")).toSucceed();

  await age("secret", "sh.helm.release.v1.batch.v3");
  const report = await check([], { files: { "plimsoll.yaml": "helm: { readReleases: true }" } });
  expect(report).toMatchObject({
    exitCode: 1,
    ofReleases: [{ rule: "removed-api", name: "sh.helm.release.v1.batch.v3" }],
  });
  expect(report.stdout).not.toContain("hunter2");
  expect((await helm("upgrade", "batch")).stderr).toContain('no matches for kind "PodDisruptionBudget"');
});

test("a release in a ConfigMap needs no opt-in", async () => {
  expect(await helm("install", "open", { HELM_DRIVER: "configmap" })).toSucceed();
  await age("configmap", "sh.helm.release.v1.open.v1");
  expect((await check()).ofReleases).toMatchObject([
    { rule: "removed-api", kind: "ConfigMap" },
    { rule: "coverage", message: expect.stringContaining("1 release in Secrets") },
  ]);
});
