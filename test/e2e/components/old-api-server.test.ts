import { minimalContainer } from "../../unit/components/support/examples";
import { checkout, pulumiProject, startCluster } from "../../support";
import { output, succeeded } from "./helpers";

const EMULATION = "--emulated-version=1.34";
const DROPPED = 'The API server drops spec.template.spec.hostUsers from Deployment "api"';

let cluster;
beforeAll(async () => {
  // As in Kubernetes 1.32, where the gate is off by default.
  const apiServerFlags = [EMULATION, "--feature-gates=UserNamespacesSupport=false,ProcMountType=false"];
  cluster = await startCluster({ apiServerFlags, controllerManagerFlags: [EMULATION], schedulerFlags: [EMULATION] });
});
afterAll(() => cluster?.stop());

const program = (namespace: string, change = "") => `
  import { HardenedWorkload } from "plimsoll";
  const transform = ({ type, props, opts }) => {
    if (!type.endsWith(":Deployment")) return undefined;
    ${change}
    return { props, opts };
  };
  new HardenedWorkload("api", { namespace: "${namespace}", container: ${JSON.stringify(minimalContainer)} }, { transforms: [transform] });
`;

test("a pod's user namespace is never dropped in silence, until the program states what the cluster lacks", async () => {
  const project = await pulumiProject({ files: { "index.ts": program("default") }, cluster });
  for (const args of [["up", "--yes", "--skip-preview"], ["up", "--yes", "--skip-preview"], ["preview"]]) {
    const result = await project.pulumi(...args);
    expect(output(result)).toContain(DROPPED);
    expect(result.exitCode).not.toBe(0);
  }

  const featureGates = { UserNamespacesSupport: false };
  await project.setConfig({ "plimsoll:cluster": { version: "1.34", featureGates } });
  succeeded(await project.up());
  const { spec } = await cluster.get("deployment", "api");
  expect(spec.template.metadata.annotations).toHaveProperty(["plimsoll/host-users-reason"]);
});

test("a field that a transform removes was not dropped", async () => {
  const files = { "index.ts": program("kube-public", "delete props.spec.template.spec.hostUsers;") };
  succeeded(await (await pulumiProject({ files, cluster })).pulumi("up", "--yes", "--skip-preview"));
});

test("a program in another language fails too", async () => {
  const yaml = {
    name: "test",
    runtime: "yaml",
    plugins: { providers: [{ name: "plimsoll", path: checkout }] },
    resources: {
      api: {
        type: "plimsoll:HardenedWorkload",
        properties: { namespace: "kube-node-lease", container: minimalContainer },
      },
    },
  };
  const project = await pulumiProject({ files: { "Pulumi.yaml": JSON.stringify(yaml) }, cluster });
  const up = await project.pulumi("up", "--yes", "--skip-preview");
  expect(output(up)).toContain(DROPPED);
  expect(up.exitCode).not.toBe(0);
});
