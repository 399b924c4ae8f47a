import { pulumiProject } from "../../support";

// No registry has the command provider, so no Command can be previewed here. The unit tests show the pack those.

const CONFIG = `target: "1.37"
profile: regulated
exceptions:
  - rule: kubelet-hardening
    scope: { kind: NodePool, name: legacy, path: kubeletConfig.readOnlyPort }
    owner: platform
    reason: An old agent scrapes it.
    expires: 2999-12-31
`;

const projectOf = (program) => pulumiProject({ files: { "index.ts": program, "plimsoll.yaml": CONFIG }, pack: true });

test("a pool with a bad setting is refused before any of its Commands is registered, even with no preview", async () => {
  const project = await projectOf(`import * as pulumi from "@pulumi/pulumi";
import { NodePool } from "plimsoll";

// If a Command does get this far, it stops here, and no host is reached.
pulumi.runtime.registerResourceTransform(({ type }) => {
  if (type.startsWith("command:")) throw new Error("A Command was registered.");
  return undefined;
});
const host = { address: "127.0.0.1", hostKey: "ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAIA==" };
new NodePool("workers", { version: "1.33.5", controlPlane: host, hosts: { a: host }, kubeletConfig: "readOnlyPort: 10255" });`);
  const up = await project.up("--skip-preview");
  expect(up.output).toContain("[version-skew] NodePool workers version: This is kubelet at 1.33");
  expect(up.output).toContain("[kubelet-hardening] NodePool workers kubeletConfig.readOnlyPort: ");
  expect(up.output).not.toMatch(/A Command was registered|command:|leaked/);
  expect(up.exitCode).not.toBe(0);
});

test("an exception names its pool, and a setting that is unknown at preview is checked in the update", async () => {
  const project = await projectOf(`import * as pulumi from "@pulumi/pulumi";
const { declareSettings } = require(require.resolve("plimsoll").replace(/index.js$/, "components/cluster/node-group/declared-settings"));

function poolWithoutCommands(name: string, kubelet: unknown) {
  const parent = new pulumi.ComponentResource("plimsoll:index:NodePool", name);
  return declareSettings(name, { version: "1.37.2", containerdVersion: "2.3.7", kubelet }, { parent });
}
const first = new pulumi.Stash("first", { input: 1 }, { dependsOn: poolWithoutCommands("legacy", { readOnlyPort: 10255 }) });
const late = poolWithoutCommands("late", first.id.apply(() => pulumi.secret({ failCgroupV1: false })));
new pulumi.Stash("step", { input: 2 }, { dependsOn: late });`);
  const up = await project.up();
  const [preview, update] = up.output.split(/^Updating/m);
  expect(preview).toContain("[kubelet-hardening] NodePool legacy kubeletConfig.readOnlyPort (excepted)");
  expect(preview).toContain("NodePool late kubeletConfig (undetermined)");
  expect(update).toContain("[cgroup-v1] NodePool late kubeletConfig.failCgroupV1: ");
  expect(up.exitCode).not.toBe(0);
  const stashes = (await project.state()).filter(({ type }) => type === "pulumi:index:Stash");
  expect(stashes.map(({ urn }) => urn.split("::").at(-1))).toEqual(["first"]);
});
