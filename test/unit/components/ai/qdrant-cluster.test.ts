import { QdrantCluster } from "../../../../index";
import { backup, minimalQdrant, reader } from "../support/ai-examples";
import { codesOf, deploy, type Json } from "../support/mocks";

const make = (args: Json, opts?) => new QdrantCluster("vectors", { ...minimalQdrant, ...args }, opts);
const render = (args = {}) => deploy((opts) => make(args, opts));

test("even one peer is a cluster, with a key that Pulumi never sees, no liveness probe and no egress", async () => {
  const run = await render({ replicas: 1, backup });
  const { spec } = run.one("StatefulSet").spec.template;
  const [app] = spec.containers;
  expect(Object.fromEntries(app.env.map(({ name, value, valueFrom }) => [name, value ?? valueFrom]))).toMatchObject({
    QDRANT__CLUSTER__ENABLED: "true",
    QDRANT__SERVICE__API_KEY: { secretKeyRef: { name: "vectors-key", key: "key" } },
    QDRANT__SERVICE__ENFORCE_INTERNAL_AUTH: "true",
    QDRANT__SERVICE__ENABLE_SNAPSHOT_URL_RECOVERY: "false",
    QDRANT__TELEMETRY_DISABLED: "true",
  });
  expect([run.all("Secret"), app.livenessProbe, spec.automountServiceAccountToken]).toEqual([[], undefined, false]);
  expect(JSON.stringify(run.inputsOf("NetworkPolicy vectors"))).not.toContain("ipBlock");
  expect(app.image).toBe("qdrant/qdrant:v1.20.3-unprivileged");
});

test("peers are on different nodes, one may go at a time, and their number is not in their template", async () => {
  const [three, five] = [await render(), await render({ replicas: 5 })];
  const { template } = three.one("StatefulSet").spec;
  expect(template.spec.affinity.podAntiAffinity.requiredDuringSchedulingIgnoredDuringExecution).toHaveLength(1);
  expect(three.one("PodDisruptionBudget").spec.maxUnavailable).toBe(1);
  expect(five.one("StatefulSet").spec.template).toEqual(template);
  for (const volume of ["settings", "mutual-tls"])
    expect(five.inputsOf(`ConfigMap vectors.${volume}`)).toEqual(three.inputsOf(`ConfigMap vectors.${volume}`));
});

test("every token names its collections, with their aliases", async () => {
  const collections = {
    docs: { dimensions: 4, aliases: ["current"] },
    notes: { dimensions: 4 },
    payroll: { dimensions: 4 },
  };
  const run = await render({ collections, callers: [{ ...reader, collections: { docs: "read", notes: "write" } }] });
  const { grants } = JSON.parse(run.inputsOf("ConfigMap vectors.settings").data["keeper.json"]);
  expect(grants["spiffe://prod.example.com/ns/ai/sa/portal"]).toEqual([
    { collection: "docs", aliases: ["current"], access: "r" },
    { collection: "notes", aliases: [], access: "rw" },
  ]);
});

test("the volumes, their recorded settings and their admission policies outlive the stack", async () => {
  const run = await render();
  const kept = run.children.filter((child) => run.declared(child).opts.retainOnDelete);
  expect(kept).toEqual(run.children.filter((child) => child.includes("Patch ")));
  expect(kept.filter((child) => child.startsWith("PersistentVolumeClaim"))).toHaveLength(3);
});

test("peers are removed only after their shards have moved", async () => {
  const run = await render({ shrinkFrom: 5 });
  expect(await run.labels(run.declared("StatefulSet vectors").opts.dependsOn)).toContain("Job vectors-shrink");
});

test.each([
  [{ callers: [{ ...reader, clearance: "internal" }] }, "callers[0].clearance: unsafe"],
  [{ callers: [{ ...reader, clearance: undefined }] }, "callers[0].clearance: required"],
  [{ callers: [{ ...reader, collections: { doc: "read" } }] }, "callers[0].collections.doc: unknown-reference"],
  [{ callers: [reader, reader] }, "callers[1]: duplicate"],
  [{ dataClassification: undefined }, "dataClassification: required"],
  [{ encryptedStorageClass: undefined }, "encryptedStorageClass: required"],
  [{ replicas: 2 }, "replicas: unsafe"],
  [{ shrinkFrom: 3 }, "shrinkFrom: conflict"],
  [{ image: "registry.example.com/qdrant:approved" }, "version: required"],
  [{ version: "1.17.1" }, "version: invalid-value"],
  [{ image: "registry.example.com/qdrant:v1.22.0" }, "version: conflict"],
  [{ collections: { docs: { dimensions: 4, copies: 4 } } }, "collections.docs.copies: conflict"],
  [{ collections: { docs: { dimensions: 4, aliases: ["docs"] } } }, "collections.docs.aliases[0]: duplicate"],
  [{ restoreFrom: "2027-01-31T02-00-00Z-5f0c1a9e" }, "backup: required"],
  [{ backup: { ...backup, bucketUrl: "http://s3.example.com/backups" } }, "backup.bucketUrl: invalid-value"],
])("%j is refused as %s", (args, fault) => {
  expect(codesOf(() => make(args))).toEqual([fault]);
});
