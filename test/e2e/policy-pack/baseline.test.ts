import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { load, loadAll } from "js-yaml";
import { plimsollCommand, pulumiProject, run, scratchFolder, startCluster } from "../../support";

const FIXTURES = ["estate.yaml", "defaulted.yaml"].map((name) => join(__dirname, "fixtures", name));
const CONFIG = 'target: "1.37"\nprofile: regulated\nimages: { registries: [registry.example.com] }\n';
const BASELINE = "plimsoll.baseline.yaml";
const TERMS = ["--findings", "--owner=platform", "--reason=Found on adoption.", "--expires=2999-12-31"];

const plimsoll = (cwd, ...args) => run(process.execPath, [plimsollCommand, ...args], { cwd });
const baselineIn = (folder) => readFileSync(join(folder, BASELINE), "utf8");

async function recorded(config, ...args) {
  const folder = scratchFolder({ "plimsoll.yaml": config });
  expect(await plimsoll(folder, "baseline", ...args, ...TERMS)).toSucceed();
  return folder;
}

let own;
beforeAll(async () => {
  own = await startCluster({ apiServerFlags: ["--runtime-config=resource.k8s.io/v1beta1=true"] });
  const apply = () => own.kubectl(["apply", "--server-side", ...FIXTURES.flatMap((file) => ["--filename", file])]);
  // The first attempt makes the CustomResourceDefinition that another object needs.
  await apply();
  await own.kubectl(["wait", "--for=condition=Established", "crd/fleets.example.com"]);
  expect(await apply()).toSucceed();
});
afterAll(() => own?.stop());

describe("a baseline that was recorded from files", () => {
  test("covers the same objects in the cluster, with the API server's defaults", async () => {
    const folder = await recorded(CONFIG, ...FIXTURES);
    const live = JSON.parse((await plimsoll(folder, "check", "--format=json", "--kubeconfig", own.kubeconfig)).stdout);
    // The files have neither the namespace "default" nor Kubernetes' own bindings.
    const inFiles = live.findings.filter(({ name }) => !/^(?:default$|cluster-admin$|system:)/.test(name));
    expect(inFiles.filter(({ level, verdict }) => level === "mandatory" && verdict !== "excepted")).toEqual([]);
    expect(live.exceptions.filter(({ status }) => status !== "used")).toEqual([]);
    expect(live.exceptions.length).toBeGreaterThan(60);
  });

  test("covers the same objects at preview", async () => {
    const program = `import * as k8s from "@pulumi/kubernetes";
      import { readFileSync } from "node:fs";
      for (const object of JSON.parse(readFileSync("objects.json", "utf8"))) {
        const [version, group = "core"] = object.apiVersion.split("/").reverse();
        const Resource = k8s[group.split(".")[0]]?.[version]?.[object.kind] ?? k8s.apiextensions.CustomResource;
        new Resource(object.metadata.name, object);
      }`;
    const project = await pulumiProject({
      files: {
        "index.ts": program,
        "objects.json": JSON.stringify(FIXTURES.flatMap((file) => loadAll(readFileSync(file, "utf8")))),
        "plimsoll.yaml": CONFIG,
        [BASELINE]: baselineIn(await recorded(CONFIG, ...FIXTURES)),
      },
      pack: true,
    });
    const preview = await project.preview();
    expect(preview).toSucceed();
    expect(preview.output).toContain("Excepted by platform");
    expect(preview.output).not.toContain("matched nothing");
  });

  test("is compared at update with a value that is unknown at preview", async () => {
    const agent = (path) => ({
      apiVersion: "apps/v1",
      kind: "DaemonSet",
      metadata: { name: "agent", namespace: "default" },
      spec: {
        selector: { matchLabels: { app: "agent" } },
        template: {
          metadata: { labels: { app: "agent" } },
          spec: {
            containers: [{ name: "agent", image: "registry.example.com/agent:1" }],
            volumes: [{ name: "host", hostPath: { path } }],
          },
        },
      },
    });
    const program = `import * as k8s from "@pulumi/kubernetes";
      import * as pulumi from "@pulumi/pulumi";
      const given = new pulumi.Config().require("path");
      const first = new k8s.core.v1.ConfigMap("first", { metadata: { name: given.slice(1) } });
      new k8s.apps.v1.DaemonSet("agent", ${JSON.stringify(agent("PATH")).replace('"PATH"', "first.id.apply(() => given)")});`;
    const config = 'target: "1.37"\n';
    const files = scratchFolder({ "agent.json": JSON.stringify(agent("/srv")) });
    const project = await pulumiProject({
      files: { "index.ts": program, "plimsoll.yaml": config, [BASELINE]: baselineIn(await recorded(config, files)) },
      config: { path: "/home" },
      pack: true,
      cluster: own,
    });
    const preview = await project.preview();
    expect(preview).toSucceed();
    expect(preview.output).toContain("Whether the baseline covers it depends on a value that is not known yet.");
    expect((await project.up()).output).toContain("The baseline does not record this value.");
    expect((await own.kubectl(["get", "daemonset", "agent"])).stderr).toContain("NotFound");

    await project.setConfig({ path: "/srv" });
    expect(await project.up()).toSucceed();
  });
});

describe("recording a cluster again", () => {
  /** The administrator's kubeconfig, acting as a user who may list these resources and no others. */
  async function asReaderOf(user, resources) {
    await own.kubectl(["create", "clusterrole", user, "--verb=list", `--resource=${resources}`]);
    await own.kubectl(["create", "clusterrolebinding", user, `--clusterrole=${user}`, `--user=${user}`]);
    const config = load(readFileSync(own.kubeconfig, "utf8"));
    config.users[0].user.as = user;
    return join(scratchFolder({ kubeconfig: JSON.stringify(config) }), "kubeconfig");
  }

  let folder, before;
  beforeAll(async () => {
    folder = await recorded('target: "1.37"\n', "--kubeconfig", own.kubeconfig);
    before = baselineIn(folder);
  });

  async function expectRefusal(message, ...args) {
    expect(await plimsoll(folder, "baseline", ...args)).toMatchObject({
      exitCode: 2,
      stderr: expect.stringMatching(message),
    });
    expect(baselineIn(folder)).toBe(before);
  }

  test("as a user who may list only namespaces writes nothing", async () => {
    expect(before).toContain("ServiceAccount/estate/ci");
    await expectRefusal(/incomplete[^]*ClusterRoleBinding/, "--kubeconfig", await asReaderOf("few", "namespaces"));
  });

  test("as a user who may list no workloads writes nothing", async () => {
    const kubeconfig = await asReaderOf("auditor", "namespaces,roles,rolebindings,clusterroles,clusterrolebindings");
    await expectRefusal(/incomplete[^]*DaemonSet/, "--kubeconfig", kubeconfig, ...TERMS);
  });

  test("in one namespace does not drop the others", async () => {
    await expectRefusal(/Leave out --namespace/, "--kubeconfig", own.kubeconfig, "--namespace=estate");
  });

  test("with too few rights writes nothing under an exception for coverage either", async () => {
    const exception = "{ rule: coverage, scope: { name: '*' }, owner: a, reason: b, expires: 2999-12-31 }";
    writeFileSync(join(folder, "plimsoll.yaml"), `exceptions: [${exception}]\n`);
    await expectRefusal(/incomplete/, "--kubeconfig", await asReaderOf("excepted", "namespaces"));
  });
});
