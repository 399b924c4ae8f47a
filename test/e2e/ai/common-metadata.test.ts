// The API server applies the stack's own admission policies, and the provider decides what is replaced.
import { cluster, pulumiProject, type Json } from "../../support";

const NAME = "labelled";

/** The metadata depends on a resource that the same update creates, so it is unknown at preview. */
const PROGRAM = `
  import * as k8s from "@pulumi/kubernetes";
  import * as pulumi from "@pulumi/pulumi";
  import { PrivateAiStack } from "plimsoll";

  const source = new pulumi.Config().getBoolean("labelled") && new k8s.core.v1.ConfigMap("source", {});
  const later = (map: Record<string, string>) => (source ? source.id.apply(() => map) : undefined);
  const download = { size: "1Gi", storageClass: "${NAME}", allowTo: [{ cidr: "192.0.2.0/28", ports: [443] }] };
  new PrivateAiStack("${NAME}", {
    trustDomain: "prod.example.com", owner: "ai", businessService: "research", dataClassification: "internal",
    models: { embed: { ollama: { model: "all-minilm", download } } },
    vectors: { encryptedStorageClass: "${NAME}", storageSize: "1Gi", replicas: 1, collections: {} },
    gateway: { replicas: 1 },
    labels: later({ tier: "gold" }),
    commonLabels: later({ team: "research" }),
    commonAnnotations: later({ runbook: "wiki" }),
  });
`;

const driver = "disks.example.com";
const STORAGE = [
  {
    ...{ apiVersion: "storage.k8s.io/v1", kind: "StorageClass", metadata: { name: NAME } },
    ...{ provisioner: driver, parameters: { encrypted: "true" } },
  },
  ...[1, 2].map((number) => ({
    ...{ apiVersion: "v1", kind: "PersistentVolume", metadata: { name: `${NAME}-${number}` } },
    spec: {
      storageClassName: NAME,
      accessModes: ["ReadWriteOnce"],
      capacity: { storage: "1Gi" },
      csi: { driver, volumeHandle: `${NAME}-${number}` },
    },
  })),
];

const stateful = async () => (await cluster.get("statefulsets,persistentvolumeclaims", `--namespace=${NAME}`)).items;
const uidsOf = (items: Json[]) => items.map(({ metadata }) => metadata.uid);

test("adding common metadata to a running stack is admitted, and replaces only Jobs", async () => {
  expect(await cluster.apply({ apiVersion: "v1", kind: "List", items: STORAGE })).toSucceed();
  const project = await pulumiProject({ files: { "index.ts": PROGRAM }, cluster });
  expect(await project.up("--skip-preview")).toSucceed();
  const before = await stateful();
  expect(before).toHaveLength(3);

  await project.setConfig({ "test:labelled": true });
  const preview = await project.preview("--json");
  expect(preview).toSucceed();
  const replaced = JSON.parse(preview.stdout).steps.filter(({ op }) => op.includes("replace"));
  expect(new Set(replaced.map(({ urn }) => urn.split("::")[2].split(":").at(-1)))).toEqual(new Set(["Job"]));

  expect(await project.up("--skip-preview")).toSucceed();
  const after = await stateful();
  expect(uidsOf(after)).toEqual(uidsOf(before));
  const configMaps = await cluster.get(
    "configmap",
    `${NAME}-vectors-history`,
    `${NAME}-vectors-ledger`,
    `--namespace=${NAME}`,
  );
  const bindings = await cluster.get("validatingadmissionpolicybindings", `--selector=plimsoll/guards-data-in=${NAME}`);
  const metadata = { labels: { team: "research" }, annotations: { runbook: "wiki" } };
  expect([...after, ...configMaps.items, ...bindings.items]).toMatchObject(Array(8).fill({ metadata }));
});
