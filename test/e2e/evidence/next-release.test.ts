// A real 1.37 API server that still serves an API which 1.38 removes. The stack only renders.
import { dump } from "js-yaml";
import { pulumiProject, startCluster, writeFiles, type Json, type Project } from "../../support";
import { object } from "../../support/objects";
import { workspaceOf } from "./workspace";

const PROGRAM = `
  const k8s = require("@pulumi/kubernetes");
  const data = require("node:timers/promises").setTimeout(Number(process.env.WAIT ?? 0), { key: "value" });
  new k8s.core.v1.ConfigMap("first", {});
  new k8s.core.v1.ConfigMap("second", { data: require("@pulumi/pulumi").runtime.isDryRun() ? { key: "value" } : data });`;

const changeTo = (version: string) =>
  dump({ title: "Upgrade", purpose: "Support", version, rollback: { owner: "platform", procedure: "Restore." } });

let cluster: Json, project: Project, workspace: ReturnType<typeof workspaceOf>;
afterAll(() => cluster?.stop());

beforeAll(async () => {
  cluster = await startCluster({ apiServerFlags: ["--runtime-config=resource.k8s.io/v1beta1=true"] });
  const runtime = "name: test\nruntime: { name: nodejs, options: { typescript: false } }\n";
  project = await pulumiProject({
    files: { "Pulumi.yaml": runtime, "index.js": PROGRAM, "plimsoll.yaml": 'target: "1.38"' },
  });
  workspace = workspaceOf(project);
});

function planFor(version: string, ...flags: string[]) {
  writeFiles(project.folder, { "change.yaml": changeTo(version) });
  return workspace.plan(flags);
}

test("a plan for 1.38 flags the objects, the client and the node that it would leave behind", async () => {
  expect(
    await cluster.apply(object("resource.k8s.io/v1beta1", "DeviceClass", { name: "gpus" }, { spec: {} })),
  ).toSucceed();
  expect(
    await cluster.kubectl([
      "patch",
      "node",
      "node-1",
      "--subresource=status",
      '--patch={"status":{"nodeInfo":{"kubeletVersion":"v1.34.9"}}}',
    ]),
  ).toSucceed();

  const { content } = await planFor("1.38", `--kubeconfig=${cluster.kubeconfig}`);
  expect(content.path).toMatchObject({
    from: "1.37",
    through: [{ version: "1.38", removedApis: expect.arrayContaining(["resource.k8s.io/v1beta1 DeviceClass"]) }],
  });
  const risks = content.risks.map(({ kind, subject }) => `${kind} ${subject}`);
  expect(risks.filter((risk) => risk.startsWith("stored-version"))).toEqual([
    "stored-version deviceclasses.resource.k8s.io",
  ]);
  expect(risks).toEqual(
    expect.arrayContaining(["deprecated-call resource.k8s.io/v1beta1 deviceclasses", "version-skew node-1"]),
  );
});

test("no plan goes back a version", async () => {
  expect(await planFor("1.36", `--kubeconfig=${cluster.kubeconfig}`)).toMatchObject({
    exitCode: 1,
    stderr: expect.stringContaining("cannot go back"),
  });
});

test("no plan goes to a version beyond the pack's target", async () => {
  await project.setConfig({ "plimsoll:target": "1.37" });
  expect(await planFor("1.38", "--no-cluster")).toMatchObject({
    exitCode: 1,
    stderr: expect.stringContaining("the pack judged the program for 1.37"),
  });
});

test("an update that is told to stop records how far it got, and a plan with no cluster is never verified", async () => {
  const { digest } = await planFor("1.37", "--no-cluster");
  expect(await workspace.approve(digest)).toSucceed();
  const stop = new AbortController();
  const settings = `--config-file=${project.stack.settingsFile}`;
  const onOutput = (text: string) => text.includes("first created") && stop.abort();
  const stopped = await workspace.as(
    "operator",
    ["upgrade", "apply", digest, settings, "--format=json"],
    { WAIT: "8000" },
    { onOutput, signal: stop.signal },
  );

  expect(stopped).toMatchObject({ exitCode: 1, content: { succeeded: false } });
  expect(stopped.content.done).toContainEqual(expect.objectContaining({ urn: expect.stringMatching(/::first$/) }));
  expect(await workspace.verify(digest)).toMatchObject({
    exitCode: 1,
    stderr: expect.stringContaining("made with no cluster"),
  });
});
