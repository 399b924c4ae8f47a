import { readFileSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { loadAll } from "js-yaml";
import { BUILT_IN_APIS, existsIn, replacementApi } from "../../../lib/kubernetes/releases/apis";
import { FEATURE_GATES, KUBEADM_GATES } from "../../../lib/kubernetes/releases/feature-gates";
import kubeadmGates from "../../../lib/kubernetes/releases/kubeadm-gates.generated.json";
import { featureGate } from "../../../policy-pack/rules/nodes/feature-gate";
import { removedFlag } from "../../../policy-pack/rules/nodes/removed-flag";
import { deprecatedApi } from "../../../policy-pack/rules/upgrade/deprecated-api";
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
  const rules = [removedApi, deprecatedApi, unavailableFeature, featureGate, removedFlag];
  expect(await assess(rules, objects, { target })).toMatchObject({ findings: [], summary: { passed: 7 } });
});
