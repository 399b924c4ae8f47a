// The README's platform, on the real API server and scheduler. KWOK runs no container.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { DefaultImage } from "../../../lib/contracts/images/defaults";
import { checkout } from "../../../tools/checkout";
import { h100, NVIDIA, slice } from "../../unit/support/gpu-fleet";
import { cluster, pulumiProject, type Json, type Project } from "../../support";
import { until } from "../../support/until";

const [example] = /^import \{[^\n]*PrivateAiStack[^]*?(?=^```)/m.exec(
  readFileSync(join(checkout, "README.md"), "utf8"),
);

/** Stack config `vectors` changes the store's arguments. */
const PROGRAM = `
  import * as pulumi from "@pulumi/pulumi";
  const changes = new pulumi.Config().getObject<any>("vectors");
  ${example.replace(/(vectors: \{.*) \},$/m, "$1, ...changes },")}
`;

/** `regulated` wants digests. No image is pulled, so any will do. */
const images = [
  ...Object.values(DefaultImage),
  ...["qwen3:8b", "bge:m3", "clerk:1"].map((name) => `registry.example.com/${name}`),
];
const LOCK = {
  formatVersion: 1,
  images: Object.fromEntries(images.map((image) => [image, `sha256:${"0".repeat(64)}`])),
};

const storageClass = (name: string, more = {}) => ({
  ...{ apiVersion: "storage.k8s.io/v1", kind: "StorageClass", metadata: { name }, provisioner: "disks.example.com" },
  ...{ volumeBindingMode: "WaitForFirstConsumer", allowVolumeExpansion: true, ...more },
});
const volume = (number: number) => ({
  ...{ apiVersion: "v1", kind: "PersistentVolume", metadata: { name: `ai-disk-${number}` } },
  spec: {
    storageClassName: "encrypted",
    accessModes: ["ReadWriteOnce"],
    capacity: { storage: "1Ti" },
    csi: { driver: "disks.example.com", volumeHandle: `${number}` },
  },
});
const gpus = slice("node-1", NVIDIA, [h100("gpu-0"), h100("gpu-1")]);

let project: Project;
const claims = async () =>
  (await cluster.get("pvc", "--namespace=ai")).items.map(({ metadata, status }: Json) => [
    metadata.name,
    metadata.uid,
    status.phase,
  ]);

beforeAll(async () => {
  const items = [
    gpus,
    storageClass("encrypted", { parameters: { encrypted: "true" } }),
    storageClass("plain"),
    ...[1, 2, 3].map(volume),
  ];
  expect(await cluster.apply({ apiVersion: "v1", kind: "List", items })).toSucceed();
  const files = {
    "index.ts": PROGRAM,
    "plimsoll.lock.json": JSON.stringify(LOCK),
    "plimsoll.yaml": "target: '1.37'\nprofile: regulated\nimages:\n  registries: [docker.io, registry.example.com]\n",
  };
  project = await pulumiProject({ files, cluster, pack: true });
});
afterAll(() => cluster.kubectl(["delete", "resourceslice", gpus.metadata.name]));

async function previewWith(changes: object) {
  await project.setConfig({ "test:vectors": changes });
  return project.preview();
}

test("it is twenty lines, and goes up under the regulated profile", async () => {
  expect(example.trim().split("\n").length).toBeLessThanOrEqual(20);
  const up = await project.up();
  expect(up).toSucceed();
  expect(up.output).toContain("regulated");
  expect(up.apiWarnings()).toEqual([]);
  const { items } = await cluster.get("pods", "--namespace=ai", "--selector=plimsoll/workload=ai-vectors");
  expect(new Set(items.map(({ spec }: Json) => spec.nodeName)).size).toBe(3);
});

test("a scale-down fails at preview, and by kubectl", async () => {
  const preview = await previewWith({ replicas: 1 });
  expect(preview.output).toContain("set shrinkFrom: 3");
  expect(preview.exitCode).not.toBe(0);
  expect(
    (await cluster.kubectl(["scale", "statefulset/ai-vectors", "--namespace=ai", "--replicas=2"])).stderr,
  ).toContain("would lose the shards");
});

test("a skipped minor fails at preview", async () => {
  const { exitCode, output } = await previewWith({ version: "1.22.0" });
  expect([exitCode === 0, output]).toEqual([false, expect.stringContaining("Upgrade one minor at a time")]);
});

// The same policy, on the same object that a preview sends.
test.each([
  ["plimsoll/qdrant-version=1.22.0", "next, to the last patch of 1.21"],
  ["plimsoll/qdrant-version=1.19.9", "restore a backup"],
  ["plimsoll/storage-class=plain", "no volume can change its class"],
  ["plimsoll/storage-size=1Gi", "no volume can shrink"],
  ["plimsoll/qdrant-version=1.21.4", ""],
  ["plimsoll/storage-size=1Ti", ""],
  ["plimsoll/peers=5", ""],
])("the change %s gets the refusal %j", async (annotation, refusal) => {
  const { exitCode, stderr } = await cluster.kubectl([
    "annotate",
    "configmap/ai-vectors-ledger",
    "--namespace=ai",
    "--overwrite",
    "--dry-run=server",
    annotation,
  ]);
  expect([exitCode, stderr]).toEqual([refusal ? 1 : 0, expect.stringContaining(refusal)]);
});

test("destroying the stack keeps its volumes, their namespace and their guards", async () => {
  const before = await claims();
  const { spec } = await cluster.get("statefulset", "ai-vectors", "--namespace=ai");
  expect(await project.destroy("--skip-preview")).toSucceed();

  expect(before.map(([name, , phase]) => `${name} ${phase}`)).toEqual(
    [0, 1, 2].map((ordinal) => `storage-ai-vectors-${ordinal} Bound`),
  );
  expect(await claims()).toEqual(before);
  expect((await cluster.get("statefulsets,deployments", "--namespace=ai")).items).toEqual([]);
  expect((await cluster.get("networkpolicy", "default-deny", "--namespace=ai")).spec.policyTypes).toHaveLength(2);
  expect((await cluster.kubectl(["delete", "namespace", "ai", "--dry-run=server"])).stderr).toContain(
    "would go with this namespace",
  );

  const again = { apiVersion: "apps/v1", kind: "StatefulSet", metadata: { name: "ai-vectors", namespace: "ai" }, spec };
  expect(await cluster.apply(again, "--dry-run=server")).toSucceed();
  expect(await cluster.kubectl(["delete", "storageclass", "encrypted"])).toSucceed();
  expect(await cluster.apply(storageClass("encrypted"))).toSucceed();
  await until(async () =>
    expect((await cluster.apply(again, "--dry-run=server")).stderr).toContain("does not show that it encrypts"),
  );
});
