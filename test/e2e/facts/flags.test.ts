import { join } from "node:path";
import { REMOVED_FLAGS } from "../../../lib/kubernetes/releases/flags";
import { REMOVED_ADMISSION_PLUGINS, REMOVED_SCHEDULER_PLUGINS } from "../../../lib/kubernetes/releases/plugins";
import { COMPONENTS } from "../../../lib/kubernetes/command-lines";
import { removedFlag } from "../../../policy-pack/rules/nodes/removed-flag";
import { componentPod } from "../../unit/policy-pack/support/objects";
import { cluster, run, scratchFolder } from "../../support";
import { binary, binaryMinor, blocking, disagreements, tryFlags } from "./binaries";

let target: number;
beforeAll(async () => {
  target = await binaryMinor();
});

const isBlocked = async (object) => (await blocking(removedFlag, object, { target })).length > 0;

describe.each(COMPONENTS)("%s", (component) => {
  it("does not know a flag of the table exactly when the rule blocks it", async () => {
    const flags = REMOVED_FLAGS.filter((flag) => flag.component === component && !flag.stillTakes);
    const agrees = async ({ name }) => {
      const { output } = await tryFlags(component, `--${name}=1`, "--help");
      return output.includes("unknown flag") === (await isBlocked(componentPod(component, `--${name}=1`)));
    };
    expect(await disagreements(flags, agrees)).toEqual([]);
  });

  it("offers no flag that the rule blocks", async () => {
    const { output } = await tryFlags(component, "--help");
    const offered = [...output.matchAll(/^\s+(?:-\w, )?(--[\w-]+)/gm)].map(([, flag]) => flag);
    expect(offered.length).toBeGreaterThan(40);
    const values = { "--cloud-provider": "external", "--runonce": "false" };
    const pod = componentPod(component, ...offered.map((flag) => `${flag}=${values[flag] ?? ""}`));
    expect(await blocking(removedFlag, pod, { target })).toEqual([]);
  });
});

it.each(["enable-admission-plugins", "disable-admission-plugins"])(
  "the API server refuses in --%s the plugins that the rule blocks",
  async (name) => {
    const plugins = [
      ...REMOVED_ADMISSION_PLUGINS.filter(({ removed = 0 }) => removed <= target),
      { name: "NodeRestriction" },
    ];
    const flag = `--${name}=${plugins.map((plugin) => plugin.name)}`;
    const { output } = await tryFlags("kube-apiserver", flag);
    const refused = [...output.matchAll(/plugin \\?"(\w+)\\?" is unknown/g)].map(([, plugin]) => plugin);
    const blocked = await blocking(removedFlag, componentPod("kube-apiserver", flag), { target });
    expect(refused).toHaveLength(plugins.length - 1);
    expect(blocked.map((message) => /plugin (\w+)/.exec(message)[1]).sort()).toEqual(refused.sort());
  },
);

it("the scheduler refuses a plugin exactly when the rule blocks it", async () => {
  const uses = [
    ...[...REMOVED_SCHEDULER_PLUGINS, { name: "NodeAffinity" }].map(({ name }) => ({ enabled: [{ name }] })),
    { disabled: REMOVED_SCHEDULER_PLUGINS.map(({ name }) => ({ name })) },
  ];
  const agrees = async (multiPoint) => {
    const config = {
      apiVersion: "kubescheduler.config.k8s.io/v1",
      kind: "KubeSchedulerConfiguration",
      clientConnection: { kubeconfig: cluster.kubeconfig },
      leaderElection: { leaderElect: false },
      profiles: [{ plugins: { multiPoint } }],
    };
    const folder = scratchFolder({ config: JSON.stringify(config) });
    const flags = [`--config=${join(folder, "config")}`, `--write-config-to=${join(folder, "out")}`, "--secure-port=0"];
    const { exitCode } = await run(await binary("kube-scheduler"), flags);
    return (exitCode !== 0) === (await isBlocked(config));
  };
  expect(await disagreements(uses, agrees)).toEqual([]);
});

it("the controller manager takes an external cloud provider, and the rule blocks no other that it takes", async () => {
  const flags = ["--cloud-provider=external", "--cloud-provider=", ...(target >= 32 ? ["--cloud-provider=gce"] : [])];
  const agrees = async (flag) =>
    (await tryFlags("kube-controller-manager", flag)).accepted !==
    (await isBlocked(componentPod("kube-controller-manager", flag)));
  expect(await disagreements(flags, agrees)).toEqual([]);
});
