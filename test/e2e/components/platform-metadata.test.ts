import { cluster, pulumiProject, type Project } from "../../support";
import { until } from "../../support/until";
import { succeeded } from "./helpers";

const DOMAIN = "labelled.example.com";
const KEY = "example.com/programme";

// The maps are Outputs, and the meter runs under the quota's admission policy.
const PROGRAM = `const pulumi = require("@pulumi/pulumi");
const plimsoll = require("plimsoll");
const config = new pulumi.Config();
const programme = config.get("programme");
const map = pulumi.output({ "${KEY}": programme });
const common = programme ? { commonLabels: map, commonAnnotations: map } : {};

const owned = { owner: "team", businessService: "risk", criticality: "standard", dataClassification: "internal" };
const access = { viewers: ["audit"] };
const home = new plimsoll.RegulatedNamespace(config.require("namespace"), { ...owned, access, ...common });
if (config.getBoolean("everything")) {
  new plimsoll.TrustDomain("labelled", { domain: "${DOMAIN}", ...common });
  new plimsoll.GpuClass("labelled", { vendor: "nvidia", ...common });
  const grants = { labelled: { count: 1 } };
  const { namespace } = new plimsoll.GpuQuota("labelled", { namespace: home.name, grants, costCentre: "1", ...common });
  new plimsoll.GpuFence("labelled", { except: pulumi.output([home.name]), ...common });
  new plimsoll.GpuQuarantine("labelled", { driver: "labelled.example.com", wholeDriver: true, reason: "A test", ...common });
  new plimsoll.GpuMeter("meter", { namespace, allowFrom: [{ namespace: "monitoring" }], ...common });
}
`;

const projects: Project[] = [];

async function deployed(config: object): Promise<Project> {
  const files = {
    "Pulumi.yaml": "name: test\nruntime: { name: nodejs, options: { typescript: false } }\n",
    "index.js": PROGRAM,
  };
  const project = await pulumiProject({ files, cluster, config });
  projects.push(project);
  succeeded(await project.up("--skip-preview"));
  return project;
}

afterAll(async () => {
  for (const project of projects) succeeded(await project.destroy("--skip-preview"));
  await cluster.kubectl(["delete", "namespace", "trust-labelled-example-com", "--wait=false"]);
});

/** The live objects of a stack, except the claim guard's policies, which all stacks share. */
async function ownObjects(project: Project) {
  const items = (await project.state())
    .filter(({ type }) => type.startsWith("kubernetes:") && !/AdmissionPolicy(Binding)?Patch$/.test(type))
    .map(({ outputs: { apiVersion, kind, metadata } }) => ({
      ...{ apiVersion, kind },
      metadata: { name: metadata.name, namespace: metadata.namespace },
    }));
  const list = JSON.stringify({ apiVersion: "v1", kind: "List", items });
  return JSON.parse(succeeded(await cluster.kubectl(["get", "--filename=-", "--output=json"], list)).stdout).items;
}

test("common metadata is added in place to every object of a running platform", async () => {
  const project = await deployed({ "test:namespace": "labelled", "test:everything": "true" });
  const uidsOf = (objects) => objects.map(({ metadata }) => metadata.uid).sort();
  const before = uidsOf(await ownObjects(project));

  await project.setConfig({ "test:programme": "payments" });
  expect(succeeded(await project.up("--skip-preview")).apiWarnings()).toEqual([]);

  const objects = await ownObjects(project);
  const pods = (await cluster.get("pods", "--all-namespaces", `--selector=${KEY}=payments`)).items;
  const unlabelled = objects.filter(
    ({ metadata }) => metadata.labels?.[KEY] !== "payments" || metadata.annotations?.[KEY] !== "payments",
  );
  expect(unlabelled.map(({ kind, metadata }) => `${kind} ${metadata.name}`)).toEqual([]);
  expect(objects.length).toBeGreaterThan(40);
  expect(uidsOf(objects)).toEqual(before);
  expect(pods.map(({ metadata }) => metadata.labels["plimsoll/workload"]).sort()).toEqual([
    "labelled-signer",
    "labelled-signer",
    "meter",
    "meter",
  ]);
});

test("stacks with different labels share the claim guard without changing it back and forth", async () => {
  const first = await deployed({ "test:namespace": "labelled-cards", "test:programme": "cards" });
  await deployed({ "test:namespace": "labelled-loans", "test:programme": "loans" });
  succeeded(await first.refresh("--skip-preview"));
  expect(await first.preview("--expect-no-changes")).toSucceed();

  const spec = { accessModes: ["ReadWriteOnce"], resources: { requests: { storage: "1Gi" } } };
  const metadata = { name: "data", namespace: "labelled-cards" };
  succeeded(await cluster.apply({ apiVersion: "v1", kind: "PersistentVolumeClaim", metadata, spec }));
  try {
    await until(
      async () => {
        const { stderr } = await cluster.kubectl(["delete", "namespace", "labelled-cards", "--dry-run=server"]);
        expect(stderr).toContain("would go with this namespace");
      },
      { seconds: 20 },
    );
    expect((await first.destroy("--skip-preview")).output).toContain("this namespace, labelled-cards: data.");
    expect((await cluster.get("networkpolicies", "--namespace=labelled-cards")).items).toHaveLength(2);
  } finally {
    await cluster.kubectl(["delete", "pvc", "data", "--namespace=labelled-cards"]);
  }
});
