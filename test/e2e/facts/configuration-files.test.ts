import { readFileSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { loadAll } from "js-yaml";
import { BUILT_IN_APIS, existsIn, replacementApi } from "../../../lib/kubernetes/releases/apis";
import { FEATURE_GATES, KUBEADM_GATES } from "../../../lib/kubernetes/releases/feature-gates";
import kubeadmGates from "../../../lib/kubernetes/releases/kubeadm-gates.generated.json";
import { featureGate } from "../../../policy-pack/rules/nodes/feature-gate";
import { removedFlag } from "../../../policy-pack/rules/nodes/removed-flag";
import { deprecatedApi } from "../../../policy-pack/rules/upgrade/deprecated-api";
import { invalidObject } from "../../../policy-pack/rules/upgrade/invalid-object";
import { removedApi } from "../../../policy-pack/rules/upgrade/removed-api";
import { unavailableFeature } from "../../../policy-pack/rules/upgrade/unavailable-feature";
import { assess } from "../../unit/policy-pack/support/rule-table";
import { cluster, mustRun, run, scratchFolder } from "../../support";
import { binary, binaryMinor, blocking, disagreements } from "./binaries";

let target: number;
beforeAll(async () => {
  target = await binaryMinor();
});

const versionsOf = (kind) => BUILT_IN_APIS.filter((api) => api.configFile && api.kind === kind);
const currentKubeadmApi = () => replacementApi("kubeadm.k8s.io/v1beta3", "ClusterConfiguration", target);

/** With a version and a socket stated, kubeadm neither asks the network nor looks for a runtime. */
function kubeadmFile(apiVersion, fields = {}) {
  const folder = scratchFolder();
  const documents = [
    { apiVersion, kind: "ClusterConfiguration", kubernetesVersion: `v1.${target}.0`, ...fields },
    {
      apiVersion,
      kind: "InitConfiguration",
      localAPIEndpoint: { advertiseAddress: "192.0.2.1" },
      nodeRegistration: { name: "node", criSocket: `unix://${folder}/missing.sock` },
    },
  ];
  const text = documents.map((document) => JSON.stringify(document)).join("\n---\n");
  return { documents, flag: `--config=${join(scratchFolder({ config: text }), "config")}` };
}

const kubeadmTakes = async ({ flag }) =>
  (await run(await binary("kubeadm"), ["config", "validate", flag])).exitCode === 0;

it("kubeadm reads exactly the versions that the table says it has", async () => {
  const agrees = async (api) => (await kubeadmTakes(kubeadmFile(api.apiVersion))) === existsIn(api, target);
  expect(await disagreements(versionsOf("ClusterConfiguration"), agrees)).toEqual([]);
});

it("the scheduler reads exactly the versions that the table says it has", async () => {
  const agrees = async (api) => {
    const config = { apiVersion: api.apiVersion, kind: api.kind, clientConnection: { kubeconfig: cluster.kubeconfig } };
    const folder = scratchFolder({ config: JSON.stringify(config) });
    const flags = ["--config=config", "--write-config-to=out", "--secure-port=0"];
    const { exitCode } = await run(await binary("kube-scheduler"), flags, { cwd: folder });
    return (exitCode === 0) === existsIn(api, target);
  };
  expect(await disagreements(versionsOf("KubeSchedulerConfiguration"), agrees)).toEqual([]);
});

it("kubeadm refuses a changed gate exactly when the rule blocks it", async () => {
  const agrees = async (gate) => {
    const file = kubeadmFile(currentKubeadmApi(), { featureGates: { [gate]: !KUBEADM_GATES.isEnabled(gate, target) } });
    return (await kubeadmTakes(file)) === ((await blocking(featureGate, file.documents, { target })).length === 0);
  };
  expect(await disagreements([...Object.keys(kubeadmGates), FEATURE_GATES.names(target)[0]], agrees)).toEqual([]);
});

it("finds nothing in what kubeadm itself writes", async () => {
  const kubeadm = await binary("kubeadm");
  const components = "--component-configs=KubeletConfiguration,KubeProxyConfiguration";
  const configuration = await mustRun(kubeadm, ["config", "print", "init-defaults", components]);
  const output = scratchFolder();
  await mustRun(
    kubeadm,
    ["init", "phase", "control-plane", "all", "--dry-run", kubeadmFile(currentKubeadmApi()).flag],
    {
      env: { ...process.env, KUBEADM_INIT_DRYRUN_DIR: output },
    },
  );
  const pods = readdirSync(output, { recursive: true, encoding: "utf8" })
    .filter((name) => name.endsWith(".yaml"))
    .map((name) => readFileSync(join(output, name), "utf8"));

  const objects = [configuration, ...pods].flatMap((text) => loadAll(text));
  const rules = [removedApi, deprecatedApi, unavailableFeature, featureGate, removedFlag, invalidObject];
  expect(await assess(rules, objects, { target })).toMatchObject({ findings: [], summary: { passed: 7 } });
});

describe("a program refuses its file exactly when a rule blocks it", () => {
  const isBlocked = async (documents) =>
    (await blocking(invalidObject, documents, { target })).concat(await blocking(removedFlag, documents, { target }))
      .length > 0;

  /** Each program is given a reason to exit once it has read the file, and before it acts. */
  async function compare(component, header, flags, takes, changes) {
    const agrees = async (fields) => {
      const config = { ...header, ...fields };
      const cwd = scratchFolder({ config: JSON.stringify(config) });
      return (
        takes(await run(await binary(component), ["--config=config", ...flags], { cwd })) !== (await isBlocked(config))
      );
    };
    expect(await disagreements([{}, { noSuchField: 1 }, ...changes], agrees)).toEqual([]);
  }
  const succeeds = ({ exitCode }) => exitCode === 0;

  it("kubeadm", async () => {
    const versions = versionsOf("ClusterConfiguration").filter((api) => existsIn(api, target));
    const changes = [
      { noSuchField: 1 },
      { apiServer: { extraArgs: { v: "2" } } },
      { apiServer: { extraArgs: { v: 2 } } },
      { apiServer: { extraArgs: [{ name: "v", value: "2" }] } },
      { apiServer: { extraArgs: [{ name: "profiling", value: false }] } },
      { apiServer: { extraArgs: ["--v=2"] } },
      { apiServer: { extraArgs: null, certSANs: "example.com" } },
      { apiServer: { timeoutForControlPlane: 4 } },
      { etcd: { local: { extraArgs: {} } } },
      { certificateValidityPeriod: "365d" },
      { Networking: "none" },
    ];
    const cases = versions.flatMap(({ apiVersion }) => changes.map((fields) => ({ apiVersion, fields })));
    const agrees = async ({ apiVersion, fields }) => {
      const { documents, flag } = kubeadmFile(apiVersion, fields);
      // It reads the file as `kubeadm init` does. `config validate` is stricter.
      const result = await run(await binary("kubeadm"), ["config", "images", "list", flag]);
      return succeeds(result) !== (await isBlocked(documents));
    };
    expect(await disagreements(cases, agrees)).toEqual([]);
  });

  it("the kubelet", () =>
    compare(
      "kubelet",
      { apiVersion: "kubelet.config.k8s.io/v1beta1", kind: "KubeletConfiguration" },
      ["--read-only-port=99999"],
      ({ output }) => output.includes("readOnlyPort") && !output.includes("memorySwap.swapBehavior"),
      [
        ...[{ maxPods: "110" }, { maxPods: 1.5 }, { maxPods: null }, { MaxPods: "x" }, { clusterDNS: "10.0.0.10" }],
        ...[{ syncFrequency: 0 }, { syncFrequency: "0" }, { syncFrequency: "1d" }, { failSwapOn: "false" }],
        ...[{ kubeReserved: { cpu: 1 } }, { kubeReserved: { cpu: "1" } }, { logging: { flushFrequency: 5e9 } }],
        ...["UnlimitedSwap", "LimitedSwap"].map((swapBehavior) => ({ memorySwap: { swapBehavior } })),
      ],
    ));

  it("kube-proxy", () =>
    compare(
      "kube-proxy",
      { apiVersion: "kubeproxy.config.k8s.io/v1alpha1", kind: "KubeProxyConfiguration" },
      ["--write-config-to=out"],
      succeeds,
      [{ iptables: { syncPeriod: 30 } }, { iptables: { syncPeriod: "30s" } }, { nodePortAddresses: "primary" }],
    ));

  it("the scheduler", () =>
    compare(
      "kube-scheduler",
      {
        apiVersion: "kubescheduler.config.k8s.io/v1",
        kind: "KubeSchedulerConfiguration",
        clientConnection: { kubeconfig: cluster.kubeconfig },
      },
      ["--write-config-to=out", "--secure-port=0"],
      succeeds,
      [
        { parallelism: "8" },
        ...[true, false].map((leaderElect) => ({ leaderElection: { leaderElect, resourceLock: "endpoints" } })),
        ...[
          { name: "NodeResourcesFit", args: { ignoredResources: ["example.com/a"] } },
          { name: "NodeResourcesFit", args: { noSuchField: 1 } },
          { name: "Coscheduling", args: { noSuchField: 1 } },
        ].map((plugin) => ({ profiles: [{ pluginConfig: [plugin] }] })),
      ],
    ));
});
