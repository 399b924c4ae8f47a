import { randomUUID } from "node:crypto";
import * as sdk from "@pulumi/policy/proxy";
import { ControlPlaneBaseline, NftablesKubeProxy, NodePool } from "../../../../index";
import { PolicyRun } from "../../../../policy-pack/crossguard/policy-run";
import { defaultSettings } from "../../../../policy-pack/engine/settings";
import { deploy, unknown, UNKNOWN, valueOf } from "../../components/support/mocks";
import { fullControlPlane, fullPool, minimalControlPlane, minimalPool } from "../../components/support/node-examples";
import { folderWith } from "../../support/folder";

const scratch = folderWith({});
beforeAll(() => jest.spyOn(jest.requireActual("node:os"), "tmpdir").mockReturnValue(scratch));

const COMMAND = "command:remote:Command";
const POOL = "plimsoll:index:NodePool";

/** A resource as the engine sends it, but with its secrets open. */
function resource({ type, name, inputs }, parentType = POOL) {
  const open = (value) => (value === UNKNOWN ? sdk.unknownStringValue : value);
  const props = JSON.parse(JSON.stringify(inputs), (_, value) => open(value?.$secret ?? value));
  const urnOf = (types, named) => `urn:pulumi:prod::risk::${types}::${named}`;
  return {
    type,
    name,
    urn: urnOf(`${parentType}$${type}`, name),
    props,
    opts: { parent: urnOf(parentType, "workers") },
  };
}

/** The first line of each violation under the strictest profile, and the coverage. */
async function analyze(resources, settings = {}) {
  const strictest = { ...defaultSettings(), target: 37, profile: "regulated", ...settings };
  const policyRun = new PolicyRun({
    sources: [],
    settings: strictest,
    isPreview: true,
    stackId: randomUUID(),
    folder: scratch,
  });
  const messages = [];
  for (const each of resources) await policyRun.analyzeResource(each, ({ message }) => messages.push(message));
  await policyRun.analyzeStack(({ message }) => messages.push(message));
  return { coverage: messages.pop(), findings: messages.map((message) => message.split(": ")[0]) };
}

async function childrenOf(Component, args, options = {}) {
  const { registered } = await deploy(() => new Component("workers", args), options);
  const type = `plimsoll:index:${Component.name}`;
  return registered.filter((each) => each.type !== type).map((each) => resource(each, type));
}

const analyzePool = async (args, settings?) =>
  analyze(await childrenOf(NodePool, { ...minimalPool, ...args }), settings);

describe.each([false, true])("at the strictest profile, with preview %s", (preview) => {
  test.each([
    ["the least pool", NodePool, minimalPool],
    ["a pool with every argument", NodePool, fullPool],
    ["a control plane with every argument", ControlPlaneBaseline, fullControlPlane],
  ])("%s passes, as one object", async (_, Component, args) => {
    const { findings, coverage } = await analyze(await childrenOf(Component, args, { preview }));
    expect(findings).toEqual([]);
    expect(coverage).toContain("1 object seen: 1 passed");
  });

  test("NftablesKubeProxy raises nothing", async () => {
    jest.spyOn(console, "warn").mockImplementation();
    const children = await childrenOf(NftablesKubeProxy, { controlPlane: minimalPool.controlPlane }, { preview });
    expect(children).not.toEqual([]);
    expect((await analyze(children)).findings).toEqual([]);
  });
});

test("each finding names the pool and the user's own argument", async () => {
  const { findings } = await analyzePool({
    version: "1.33.5",
    containerdVersion: "2.1.4",
    kubeletConfig: "readOnlyPort: 10255\nfailCgroupV1: false\nfeatureGates: { NoSuchGate: true }\nrunOnce: true",
    kubeletFlags: { "container-runtime": "remote", "anonymous-auth": "true" },
  });
  expect(findings.sort()).toEqual([
    "[cgroup-v1] NodePool workers kubeletConfig.failCgroupV1",
    "[container-runtime] NodePool workers containerdVersion",
    "[feature-gate] NodePool workers kubeletConfig.featureGates.NoSuchGate",
    "[kubelet-hardening] NodePool workers kubeletConfig.readOnlyPort",
    "[kubelet-hardening] NodePool workers kubeletFlags.anonymous-auth",
    "[removed-flag] NodePool workers kubeletConfig.runOnce",
    "[removed-flag] NodePool workers kubeletFlags.container-runtime",
    "[version-skew] NodePool workers version",
  ]);
});

test("a control plane may lag by less than a pool", async () => {
  expect((await analyzePool({ version: "1.35.4" })).findings).toEqual([]);
  const { findings } = await analyze(
    await childrenOf(ControlPlaneBaseline, { ...minimalControlPlane, version: "1.35.4" }),
  );
  expect(findings).toEqual(["[version-skew] ControlPlaneBaseline workers version"]);
});

test("an unknown argument is undetermined, and hides no other", async () => {
  const args = { ...minimalPool, kubeletConfig: unknown(), containerdVersion: unknown(), ssh: { user: unknown() } };
  const { findings } = await analyze(await childrenOf(NodePool, { ...args, version: "1.33.5" }, { preview: true }));
  expect(findings).toEqual([
    "[container-runtime] NodePool workers containerdVersion (undetermined)",
    expect.stringMatching(/\[kubelet-hardening\].* NodePool workers kubeletConfig \(undetermined\)$/),
    "[version-skew] NodePool workers version",
  ]);
});

test.each([
  ["workers", " (excepted)"],
  ["others", ""],
])("an exception for the pool %s", async (name, verdict) => {
  const scope = { kind: "NodePool", name, path: "kubeletConfig.readOnlyPort" };
  const exceptions = [{ rule: "kubelet-hardening", scope, owner: "sre", reason: "Old agent.", expires: "2999-01-01" }];
  const { findings } = await analyzePool({ kubeletConfig: "readOnlyPort: 10255" }, { exceptions });
  expect(findings).toEqual([`[kubelet-hardening] NodePool workers kubeletConfig.readOnlyPort${verdict}`]);
});

test("settings that Pulumi withholds are not inspected", async () => {
  const { findings } = await analyze([
    resource({ type: "plimsoll:nodes:DeclaredSettings", name: "workers", inputs: {} }),
  ]);
  expect(findings).toEqual(["[coverage] NodePool workers (not inspected)"]);
});

describe("a user's own Command is checked as any other", () => {
  const likeOurs = {
    create: "bash -s host/start.sh create",
    update: "bash -s host/start.sh update",
    logging: "stderr",
    addPreviousOutputInEnv: false,
  };
  const bad = "kubelet --fail-cgroupv1=false";

  test.each([
    ["under a pool", POOL, { create: bad }, '[cgroup-v1] create["--fail-cgroupv1"]'],
    ["under a pool, and unknown", POOL, { create: "bash", stdin: UNKNOWN }, "[coverage] stdin (undetermined)"],
    ["with our command line", POOL, { ...likeOurs, stdin: bad }, '[cgroup-v1] stdin["--fail-cgroupv1"]'],
    ["like ours, elsewhere", "my:index:Pool", { ...likeOurs, stdin: UNKNOWN }, "[coverage] stdin (undetermined)"],
  ])("%s", async (_, parentType, inputs, finding) => {
    expect((await analyze([resource({ type: COMMAND, name: "mine", inputs }, parentType)])).findings).toEqual([
      finding,
    ]);
  });
});

describe("a pool's user data on a cloud's resource", () => {
  const template = (userData) =>
    resource({ type: "aws:ec2/launchTemplate:LaunchTemplate", name: "nodes", inputs: { userData } }, "my:index:Group");
  const userDataOf = async (output) => valueOf((await deploy(() => new NodePool("workers", fullPool))).result[output]);

  test.each(["userData", "userDataGzipBase64"])("passes as %s", async (output) => {
    const { findings, coverage } = await analyze([template(await userDataOf(output))]);
    expect(findings).toEqual([]);
    expect(coverage).toContain("1 object seen: 1 passed");
  });

  test("does not hide what the user adds to it", async () => {
    const { findings } = await analyze([
      template(`${await userDataOf("userData")}bootcmd: [kubelet --anonymous-auth]\n`),
    ]);
    expect(findings).toEqual([expect.stringMatching(/^\[kubelet-hardening\] userData/)]);
  });
});
