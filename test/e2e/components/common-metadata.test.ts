// Adds and then changes commonLabels on a live stack. The API server decides which fields may change.
import { cluster, pulumiProject, type Json, type Project } from "../../support";

const PROGRAM = `
  import * as k8s from "@pulumi/kubernetes";
  import * as pulumi from "@pulumi/pulumi";
  import { HardenedWorkload, PrivateAiStack, RegulatedNamespace, TrustDomain } from "plimsoll";

  const team = new pulumi.Config().get("team");
  // The id of a new resource is unknown at preview, and so is every map made from it.
  const source = new k8s.core.v1.ConfigMap("source-" + team, {}).id;
  const common = (own?: string) => team === undefined ? {} : {
    commonLabels: source.apply(() => ({ team, ...(own && { own }) })),
    commonAnnotations: source.apply(() => ({ "example.com/team": team })),
  };
  const ownership = { owner: "risk", businessService: "risk", dataClassification: "confidential" } as const;

  const trust = new TrustDomain("relabelled", { domain: "relabelled.example.com", ...common() });
  const shop = new RegulatedNamespace("relabelled-shop", { ...ownership, criticality: "important", ...common("shop") });
  const container = {
    image: "registry.example.com/shop:1",
    resources: { requests: { cpu: "10m", memory: "16Mi" } },
    ports: [{ name: "http", port: 8080 }],
  };
  const web = new HardenedWorkload("web", { namespace: shop.name, container, replicas: 1, ...common() });
  new HardenedWorkload("api", { namespace: shop.name, container, replicas: 1, allowFrom: [{ podLabels: web.podLabels }], ...common() });

  const download = { size: "1Gi", allowTo: [{ cidr: "192.0.2.0/28", ports: [443] }] };
  new PrivateAiStack("relabelled-ai", {
    ...ownership,
    ...common("ai"),
    trustDomain: trust.domain,
    models: { embed: { ollama: { model: "all-minilm", download: { ...download, storageClass: "relabelled" } } } },
    vectors: { encryptedStorageClass: "relabelled", storageSize: "1Gi", replicas: 1, collections: { docs: { dimensions: 4 } } },
    toolServers: { tickets: { workload: "tickets" } },
    approvers: ["risk-officers"],
  });
`;

const storage = [
  {
    ...{ apiVersion: "storage.k8s.io/v1", kind: "StorageClass", metadata: { name: "relabelled" } },
    ...{ provisioner: "disks.example.com", parameters: { encrypted: "true" } },
  },
  ...["relabelled-1", "relabelled-2"].map((name) => ({
    ...{ apiVersion: "v1", kind: "PersistentVolume", metadata: { name } },
    spec: {
      storageClassName: "relabelled",
      accessModes: ["ReadWriteOnce"],
      capacity: { storage: "1Gi" },
      csi: { driver: "disks.example.com", volumeHandle: name },
    },
  })),
];

let project: Project;
const children = async () => (await project.state()).filter(({ urn }) => /\$kubernetes:[^$]*$/.test(urn));
const isJob = ({ type }: Json) => type.endsWith(":Job");
const isShared = ({ ignoreChanges }: Json) => ignoreChanges?.includes("metadata.labels");
const uidsOf = (resources: Json[]) =>
  Object.fromEntries(resources.filter((child) => !isJob(child)).map(({ urn, outputs }) => [urn, outputs.metadata.uid]));

let uids: Json;
beforeAll(async () => {
  expect(await cluster.apply({ apiVersion: "v1", kind: "List", items: storage })).toSucceed();
  project = await pulumiProject({ files: { "index.ts": PROGRAM }, cluster });
  expect(await project.up("--skip-preview")).toSucceed();
  uids = uidsOf(await children());
});

test("one workload's podLabels selects its pods in another's NetworkPolicy", async () => {
  const { spec } = await cluster.get("networkpolicy", "api", "--namespace=relabelled-shop");
  const selector = Object.entries(spec.ingress[0].from[0].podSelector.matchLabels).map((pair) => pair.join("="));
  const { items } = await cluster.get("pods", "--namespace=relabelled-shop", `--selector=${selector.join()}`);
  expect(items.map(({ metadata }: Json) => metadata.name)).toEqual([expect.stringMatching(/^web-/)]);
});

test.each(["added", "changed"])(
  "labels that are %s reach the objects and pods, and replace only Jobs",
  async (team) => {
    await project.setConfig({ "test:team": team });
    // The output has the preview too, in which the maps are unknown.
    const up = await project.up();
    expect(up).toSucceed();
    expect(
      up.output.split("\n").filter((line) => /kubernetes:.* replace/.test(line) && !line.includes(":Job ")),
    ).toEqual([]);

    const resources = await children();
    expect(uidsOf(resources)).toEqual(uids);
    const isLabelled = ({ labels, annotations }: Json) =>
      labels?.team === team && annotations?.["example.com/team"] === team;
    // The live objects are read, because the provider may store a Service as it was before the update.
    const unshared = resources.filter((child) => !isShared(child)).map(({ outputs }) => outputs);
    const list = JSON.stringify({ apiVersion: "v1", kind: "List", items: unshared });
    const live = JSON.parse((await cluster.kubectl(["get", "--filename=-", "--output=json"], list)).stdout).items;
    expect(live).toHaveLength(unshared.length);
    const missed = live.filter(({ metadata }: Json) => !isLabelled(metadata));
    expect(missed.map(({ kind, metadata }: Json) => `${kind} ${metadata.name}`)).toEqual([]);

    const { items } = await cluster.get("pods", "--all-namespaces", `--selector=team=${team}`);
    expect(items.map(({ metadata }: Json) => metadata.labels["plimsoll/workload"])).toEqual(
      expect.arrayContaining(["web", "api", "relabelled-ai-vectors"]),
    );
  },
);

test("components with different labels do not overwrite each other on the objects that they share", async () => {
  expect((await children()).filter(isShared)).not.toEqual([]);
  expect(await project.up("--skip-preview", "--refresh", "--expect-no-changes")).toSucceed();
});
