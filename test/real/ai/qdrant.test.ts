// The life of one cluster of real Qdrant peers, in order: each scenario starts from what the one before it left.
import { X509Certificate } from "node:crypto";
import { once } from "node:events";
import { connect } from "node:http2";
import { setTimeout as sleep } from "node:timers/promises";
import { QdrantClient } from "@qdrant/js-client-rest";
import type { S3mini } from "s3mini";
import { cluster, type Json } from "../../support";
import { S3_KEYS } from "../../support/s3";
import { eventually } from "../nodes/support/eventually";
import { unconfirmed } from "../../unit/components/support/metrics";
import { STORAGE_CLASS, TRUST_DOMAIN } from "./support/lab";
import { BUCKET_URL, startS3, toOutside } from "./support/outside";
import { Pod, qdrantVersion } from "./support/pods";
import { idle, ownership, Stack, type Declaration } from "./support/stack";

const NAMESPACE = "data";
const TOKEN_SECONDS = 10;
const POINTS = Array.from({ length: 300 }, (_, id) => ({ id, vector: [id, 1, 2, 3], payload: { even: id % 2 === 0 } }));
const stack = new Stack(NAMESPACE);

function store(name: string, changes = {}): Declaration {
  const args = {
    ...{ namespace: NAMESPACE, trustDomain: TRUST_DOMAIN, version: qdrantVersion, tokenLifetimeSeconds: TOKEN_SECONDS },
    ...{
      dataClassification: "internal",
      encryptedStorageClass: STORAGE_CLASS,
      storageSize: "1Gi",
      jobTimeoutSeconds: 600,
    },
    collections: {
      docs: { dimensions: 4, distance: "Dot", shards: 3, aliases: ["current"] },
      rates: { dimensions: 4, shards: 1 },
    },
    callers: [{ workload: "client", clearance: "internal", collections: { docs: "write", rates: "read" } }],
    backup: {
      bucketUrl: BUCKET_URL,
      credentialsSecret: "s3",
      prefix: "vectors",
      schedule: "0 0 29 2 *",
      keep: 1,
      ...toOutside,
    },
    metricsFrom: [{ workload: "client" }],
  };
  return ["QdrantCluster", name, { ...args, ...changes }];
}

const calls = [
  { workload: "first", port: 6333 },
  { workload: "first", port: 6334 },
  { workload: "second", port: 6333, localPort: 7333 },
];
const declarations = (...stores: Declaration[]): Declaration[] => [
  ["RegulatedNamespace", NAMESPACE, ownership],
  ["Secret", "s3", { namespace: NAMESPACE, data: S3_KEYS }],
  idle("client", NAMESPACE, calls),
  ...stores,
];
const up = (...stores: Declaration[]) => stack.up(declarations(...stores));

const kubectl = async (...args: string[]) =>
  expect(await cluster.kubectl([`--namespace=${NAMESPACE}`, ...args])).toSucceed();
const peer = (name: string) => Pod.of(NAMESPACE, `statefulset.kubernetes.io/pod-name=${name}`);
const clientOn = async (port: number) =>
  new QdrantClient({ url: await (await Pod.of(NAMESPACE, "client")).reach(port), checkCompatibility: false });

/** With the cluster's key, which no caller has. */
async function asAdministrator(pod: string): Promise<QdrantClient> {
  const { data } = await cluster.get("secret", `${pod.replace(/-\d$/, "")}-key`, `--namespace=${NAMESPACE}`);
  return new QdrantClient({
    url: await (await peer(pod)).reach(6333),
    headers: { "api-key": atob(data.key) },
    checkCompatibility: false,
  });
}
const membership = async (admin: QdrantClient): Promise<Json> =>
  (await admin.api().clusterStatus(undefined)).data.result;

/** The peers that hold an active copy, for each shard of "docs". */
async function holdersOf(admin: QdrantClient): Promise<number[][]> {
  const { peer_id, local_shards, remote_shards, shard_transfers }: Json = await admin.collectionClusterInfo("docs");
  expect(shard_transfers).toEqual([]);
  const copies = [...local_shards.map((shard) => ({ ...shard, peer_id })), ...remote_shards].filter(
    ({ state }) => state === "Active",
  );
  return [0, 1, 2].map((shard) => copies.filter(({ shard_id }) => shard_id === shard).map((copy) => copy.peer_id));
}

async function expectAllPoints(client: QdrantClient, collection = "docs"): Promise<void> {
  const { points } = await client.scroll(collection, { limit: 1000, with_vector: true, consistency: "all" });
  expect(points.map(({ id, vector, payload }) => ({ id, vector, payload }))).toEqual(POINTS);
}

async function loseVolumeOf(pod: string): Promise<void> {
  await kubectl("delete", `pvc/storage-${pod}`, "--wait=false");
  await kubectl("delete", `pod/${pod}`);
}

let s3: S3mini;
const backups = async () => (await s3.listObjects()).map(({ Key }) => Key).sort();

/** One attempt of the CronJob's own Job. Returns its log. */
async function backUp(name: string): Promise<Json[]> {
  const { spec } = (await cluster.get("cronjob", "first-backup", `--namespace=${NAMESPACE}`)).spec.jobTemplate;
  const metadata = { name: `${name}-${Date.now()}`, namespace: NAMESPACE };
  expect(
    await cluster.apply({ apiVersion: "batch/v1", kind: "Job", metadata, spec: { ...spec, backoffLimit: 0 } }),
  ).toSucceed();
  return eventually(async () => {
    const pod = await Pod.of(NAMESPACE, `job-name=${metadata.name}`);
    expect(pod.object.status.phase).toMatch(/Succeeded|Failed/);
    return [...pod.lines(), { event: pod.object.status.phase }];
  });
}

describe("a new cluster", () => {
  beforeAll(() => up(store("first")));

  test("has three peers that know each other only through their sidecars, and two copies of each shard", async () => {
    const admin = await asAdministrator("first-1");
    expect(
      Object.values((await membership(admin)).peers)
        .map(({ uri }: Json) => uri)
        .sort(),
    ).toEqual([1, 2, 3].map((last) => `http://127.0.1.${last}:6335/`));
    expect((await holdersOf(admin)).map(({ length }) => length)).toEqual([2, 2, 2]);
    const client = await clientOn(6333);
    await client.upsert("docs", { wait: true, points: POINTS });
    await client.createPayloadIndex("docs", { field_name: "even", field_schema: "bool", wait: true });
    await expectAllPoints(client, "current");
  });

  test("lets a reader read and not write, over gRPC too, and gives Prometheus its metrics alone", async () => {
    const [client, pod, server] = [await clientOn(6333), await Pod.of(NAMESPACE, "client"), await peer("first-0")];
    expect(await client.count("rates")).toEqual({ count: 0 });
    await expect(client.upsert("rates", { points: POINTS })).rejects.toMatchObject({ status: 403 });

    const session = connect(await pod.reach(6334));
    async function grpcStatusOf(method: string, collection: string) {
      const stream = session.request({
        ":method": "POST",
        ":path": `/qdrant.Points/${method}`,
        "content-type": "application/grpc",
        te: "trailers",
      });
      const message = Buffer.from([
        0,
        0,
        0,
        0,
        collection.length + 2,
        10,
        collection.length,
        ...Buffer.from(collection),
      ]);
      const trailers = once(stream, "trailers");
      const [headers] = await once(stream.end(message).resume(), "response");
      return headers["grpc-status"] ?? (await trailers)[0]["grpc-status"];
    }
    expect([await grpcStatusOf("Count", "rates"), await grpcStatusOf("Count", "other")]).toEqual(["0", "7"]);
    const deletion = session.request({
      ":method": "POST",
      ":path": "/qdrant.Points/DeleteVectorName",
      "content-type": "application/grpc",
    });
    expect((await once(deletion.end().resume(), "response"))[0][":status"]).toBe(403);
    session.destroy();

    const plain = `http://${server.ip}:14140`;
    const metrics = await (await fetch(`${plain}/metrics`)).text();
    expect(metrics).toMatch(/^cluster_peers_total 3$/m);
    expect(unconfirmed("qdrant", metrics)).toEqual([]);
    expect((await fetch(`${plain}/collections`)).status).toBe(404);
  });

  test("gives access for longer than a token lasts", async () => {
    const client = await clientOn(6333);
    for (const end = Date.now() + 2.5 * TOKEN_SECONDS * 1000; Date.now() < end; await sleep(500)) {
      expect(await client.count("docs")).toEqual({ count: POINTS.length });
    }
    const headers = { "x-plimsoll-caller": `spiffe://${TRUST_DOMAIN}/ns/${NAMESPACE}/sa/client` };
    const token = (await fetch(await (await peer("first-0")).reach(6337), { headers })).headers.get("api-key");
    expect(JSON.parse(atob(token.split(".")[1])).exp).toBeLessThanOrEqual(Date.now() / 1000 + TOKEN_SECONDS);
  });

  test("moves a shard after the certificates that its peers started with have expired", async () => {
    const peers = await Pod.all(NAMESPACE, "first");
    await sleep(
      Math.max(...peers.map(({ credentials }) => Date.parse(new X509Certificate(credentials).validTo))) -
        Date.now() +
        1000,
    );

    const admin = await asAdministrator("first-0");
    const [[from_peer_id, other]] = await holdersOf(admin);
    const to_peer_id = Object.keys((await membership(admin)).peers)
      .map(Number)
      .find((id) => ![from_peer_id, other].includes(id));
    await admin.updateCollectionCluster("docs", {
      move_shard: { shard_id: 0, from_peer_id, to_peer_id, method: "snapshot" },
    });
    await eventually(async () => expect((await holdersOf(admin))[0].sort()).toEqual([other, to_peer_id].sort()));

    await expectAllPoints(await clientOn(6333));
    expect(peers.map((pod) => pod.log("mutual-tls")).join()).toMatch(
      /"direction":"inbound".*"path":"\/collections\/docs\/shards\/0\/snapshot","status":200/,
    );
    expect(peers.map((pod) => pod.log()).join()).not.toContain("It exited");
  });
});

describe("a lost volume", () => {
  test("pod 0 joins the cluster that there is, and its copies are made again", async () => {
    const admin = await asAdministrator("first-1");
    const before = Object.keys((await membership(admin)).peers);
    await loseVolumeOf("first-0");

    await eventually(async () => expect((await peer("first-0")).log("keeper")).toContain("lost-copies-replaced"));
    const { peer_id, peers } = await membership(await asAdministrator("first-0"));
    expect(Object.keys(peers).filter((id) => !before.includes(id))).toEqual([String(peer_id)]);
    expect(Object.keys(peers)).toHaveLength(3);
    expect((await holdersOf(admin)).map(({ length }) => length)).toEqual([2, 2, 2]);
    await expectAllPoints(await clientOn(6333));
  });
});

describe("backups", () => {
  beforeAll(async () => void (s3 = await startS3()));
  let name: string;

  test("one holds every peer's shards, and the next one prunes it", async () => {
    await (
      await asAdministrator("first-0")
    ).updateCollectionAliases({ actions: [{ create_alias: { alias_name: "by-hand", collection_name: "docs" } }] });
    const earlier = (await backUp("earlier")).find(({ event }) => event === "backed-up").backup;
    const log = await backUp("later");
    name = log[0].backup;
    expect(log).toMatchObject([
      { event: "backed-up", peers: 3 },
      { event: "pruned", backup: earlier },
      {},
      { event: "Succeeded" },
    ]);
    const files = (await backups()).map((key) => key.replace(`vectors/${name}/`, ""));
    expect(files.filter((file) => file.startsWith("docs/"))).toHaveLength(6);
    expect(new Set(files.map((file) => /pod-\d|^manifest/.exec(file)[0]))).toEqual(
      new Set(["pod-0", "pod-1", "pod-2", "manifest"]),
    );
  });

  test("a partial one fails, and prunes nothing", async () => {
    const before = await backups();
    await kubectl("cordon", "--selector=kubernetes.io/hostname");
    await kubectl("delete", "pod/first-2");
    // The Job can be placed there, and a second peer cannot.
    await kubectl("uncordon", (await peer("first-0")).object.spec.nodeName);
    const log = await backUp("partial").finally(() => kubectl("uncordon", "--selector=kubernetes.io/hostname"));

    expect(log).toMatchObject([{ event: "fatal", message: expect.stringContaining("127.0.1.3") }, { event: "Failed" }]);
    const after = await backups();
    expect(after).toEqual(expect.arrayContaining(before));
    expect(after.filter((key) => key.endsWith("manifest.json"))).toHaveLength(1);
    await kubectl("wait", "pod/first-2", "--for=condition=Ready", "--timeout=300s");
  });

  test("one restores into an empty cluster of another size, though a file is damaged, with the same points and aliases", async () => {
    await s3.putObject(
      (await backups()).find((key) => key.includes(`${name}/docs/shard-1`)),
      "damaged",
    );
    await up(store("first"), store("second", { replicas: 1, restoreFrom: name }));

    await expectAllPoints(await clientOn(7333), "current");
    const [source, restored] = [await asAdministrator("first-0"), await asAdministrator("second-0")];
    const aliasesOf = async (admin: QdrantClient) =>
      (await admin.getAliases()).aliases.map(({ alias_name }) => alias_name).sort();
    expect([await aliasesOf(restored), await aliasesOf(source)]).toEqual(Array(2).fill(["by-hand", "current"]));
    expect((await restored.getCollection("docs")).payload_schema).toHaveProperty("even");
  });

  test("an alias that leads elsewhere than it was granted for is refused", async () => {
    const client = await clientOn(7333);
    const admin = await asAdministrator("second-0");
    const pointAt = (collection_name: string) =>
      admin.updateCollectionAliases({ actions: [{ create_alias: { alias_name: "current", collection_name } }] });
    await pointAt("rates");
    await eventually(() => expect(client.count("current")).rejects.toMatchObject({ status: 403 }));
    await pointAt("docs");
    await eventually(() => expectAllPoints(client, "current"));
  });

  test("none is restored over points, and the Job that refused runs again with the next up", async () => {
    const wanted = (restoreFrom?: string) =>
      declarations(store("first", { restoreFrom }), store("second", { replicas: 1, restoreFrom: name }));
    const attempts = async () =>
      (await Pod.all(NAMESPACE, "first-set-up")).map((pod) => [pod.object.metadata.name, pod.lines().at(-1).message]);
    expect((await stack.try(wanted(name))).exitCode).not.toBe(0);
    const before = await attempts();
    expect(before[0][1]).toContain("has 300 points, which a restore would lose");
    expect((await stack.try(wanted(name))).exitCode).not.toBe(0);
    expect(await attempts()).not.toContainEqual(before[0]);
    await stack.up(wanted());
    await expectAllPoints(await clientOn(6333));
  });

  test("it is restored only once, as the cluster grows and its shards spread", async () => {
    await (await clientOn(7333)).delete("docs", { wait: true, points: [0] });
    await up(store("second", { replicas: 3, restoreFrom: name }));
    expect(await (await clientOn(7333)).count("docs")).toEqual({ count: POINTS.length - 1 });
    expect((await holdersOf(await asAdministrator("second-2"))).map(({ length }) => length)).toEqual([2, 2, 2]);
  });
});

describe("the end of a cluster", () => {
  test("with shrinkFrom it goes down to one peer, and loses no point", async () => {
    const before = await (await clientOn(7333)).count("docs");
    await up(store("second", { replicas: 1, shrinkFrom: 3 }));
    const admin = await asAdministrator("second-0");
    expect(Object.keys((await membership(admin)).peers)).toHaveLength(1);
    expect(await admin.count("docs")).toEqual(before);
  });

  test("the volumes of a cluster that was removed are guarded, and taken up again", async () => {
    const second = store("second", { replicas: 1, shrinkFrom: 3 });
    const skipping = await stack.try(declarations(store("first", { version: "1.99.0" }), second));
    expect(skipping.output).toContain("Upgrade one minor at a time");
    expect(await Pod.all(NAMESPACE, "first")).toEqual([]);

    await up(store("first", { shrinkFrom: 5 }), second);
    await expectAllPoints(await clientOn(6333));
  });

  test("pod 0 with an empty volume, and no peer to ask, does not found a new cluster", async () => {
    await loseVolumeOf("second-0");
    await eventually(async () => expect((await peer("second-0")).log("join")).toContain("It will not found another"));
    expect((await peer("second-0")).log()).toBe("");
  });

  test("it does once its history has been cleared, as the manual says", async () => {
    await kubectl("patch", "configmap/second-history", "--patch", '{"data":null}');
    await kubectl("wait", "pod/second-0", "--for=condition=Ready", "--timeout=300s");
    expect((await (await asAdministrator("second-0")).getCollections()).collections).toEqual([]);
  });
});
