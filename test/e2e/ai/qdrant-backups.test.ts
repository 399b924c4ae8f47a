// The keeper's bundle against a real S3 server, behind a proxy that makes faults. Qdrant is a stand-in.
import { createHash, randomBytes, randomUUID } from "node:crypto";
import type { S3mini } from "s3mini";
import { cluster, program } from "../../support";
import { startSeaweedFs } from "../../support/s3";
import { s3Error, startFaultyProxy, type Call, type Fault } from "./qdrant/faulty-proxy";
import { CLUSTER_ID, runKeeper } from "./qdrant/keeper";
import { configOf, QDRANT_VERSION, sha256Of, startQdrant } from "./qdrant/stand-in";

const SHARDS = [Buffer.from("the first shard"), Buffer.from("the second shard")];
const onDay = (day: number) => `2020-01-0${day}T02-00-00Z-${CLUSTER_ID}`;

let server: Awaited<ReturnType<typeof startSeaweedFs>>;
let proxy: Awaited<ReturnType<typeof startFaultyProxy>>;
let qdrant: Awaited<ReturnType<typeof startQdrant>>;
let buckets: Record<string, S3mini>;
let s3: S3mini, prefix: string;

beforeAll(async () => {
  server = await startSeaweedFs(await program("weed"));
  buckets = {
    plain: await server.createBucket("plain"),
    locked: await server.createBucket("locked", { hasObjectLock: true }),
  };
  [proxy, qdrant] = [await startFaultyProxy(server.port), await startQdrant()];
});
afterAll(() => Promise.all([server, proxy, qdrant].map((started) => started?.stop())));

beforeEach(() => {
  [s3, prefix] = [buckets.plain, randomUUID()];
  Object.assign(proxy, { fault: undefined, operations: [] });
  Object.assign(qdrant, { collections: { docs: SHARDS }, description: {} });
});

const bucket = () => ({ url: `${proxy.url}/${s3.bucketName}`, region: "us-east-1", prefix });
const backUp = (keep = 1) => runKeeper("back-up", { bucket: bucket(), keep }, qdrant.address);

async function restore(backup: string, collections = {}) {
  qdrant.collections = collections;
  const name = `history-${randomUUID()}`;
  expect(await cluster.kubectl(["create", "configmap", name, "--namespace=default"])).toSucceed();
  const history = `/api/v1/namespaces/default/configmaps/${name}`;
  const settings = { peers: 1, history, collections: {}, restore: { backup, bucket: bucket() } };
  const attempt = () => runKeeper("set-up", settings, qdrant.address);
  return { ...(await attempt()), retry: attempt };
}

/** Stores a backup as release 0.1.0 wrote them, with no sizes. Two pods had each shard. */
async function storeBackup(name: string, { without = /^$/ } = {}) {
  const snapshots = [0, 1].flatMap((pod) =>
    SHARDS.map((content, shard) => ({
      shard,
      file: `docs/shard-${shard}.pod-${pod}.snapshot`,
      sha256: sha256Of(content),
    })),
  );
  const collections = { docs: { config: configOf(2), payload_schema: {}, snapshots } };
  const manifest = JSON.stringify({ format: 1, qdrantVersion: QDRANT_VERSION, collections, aliases: [] });
  const files = [...snapshots.map(({ shard, file }) => [file, String(SHARDS[shard])]), ["manifest.json", manifest]];
  for (const [file, content] of files) {
    if (!without.test(file)) await s3.putObject(`${prefix}/${name}/${file}`, content);
  }
}

const keys = async () => (await s3.listObjects("/", `${prefix}/`)).map(({ Key }) => Key);
const withManifests = async () =>
  (await keys()).filter((key) => key.endsWith("/manifest.json")).map((key) => key.split("/")[1]);

const on =
  (operation: string, fault: Fault, path = /./): Fault =>
  (call, forward) =>
    call.operation === operation && path.test(call.path) ? fault(call, forward) : undefined;
const answering =
  (change: (body: Buffer) => Buffer | string): Fault =>
  async (_, forward) => {
    const answer = await forward();
    return { ...answer, body: change(answer.body as Buffer) };
  };
const errorIn200 = () => s3Error(200, "InternalError");
const confirmation = () => ({
  status: 200,
  body: "<CompleteMultipartUploadResult><ETag>0</ETag></CompleteMultipartUploadResult>",
});
const flipped = (body: Buffer) => Buffer.from(body.map((byte, index) => (index === 3 ? byte ^ 1 : byte)));

describe("a backup", () => {
  test("of a shard in several parts restores byte for byte, and prunes the one before it", async () => {
    await storeBackup(onDay(1));
    const shards = (qdrant.collections.docs = [randomBytes(35 * 2 ** 20), SHARDS[1]]);
    const job = await backUp();
    expect(job).toSucceed();
    const [{ backup }] = job.logged("backed-up");
    expect(job.logged("pruned")).toMatchObject([{ backup: onDay(1) }]);
    expect((await keys()).map((key) => key.split("/")[1])).toEqual([backup, backup, backup]);

    expect(await restore(backup)).toSucceed();
    expect(qdrant.collections.docs.map(sha256Of)).toEqual(shards.map(sha256Of));
  });

  async function expectFailureWithoutLoss(cause: RegExp) {
    await storeBackup(onDay(1));
    const before = await keys();
    const job = await backUp();
    expect([job.exitCode, job.logged("backed-up"), await withManifests()]).toEqual([1, [], [onDay(1)]]);
    expect(await keys()).toEqual(expect.arrayContaining(before));
    expect(job.logged("fatal")[0].message).toMatch(cause);
  }

  test.each<[string, Fault, RegExp]>([
    ...["CreateMultipartUpload", "UploadPart", "CompleteMultipartUpload", "PutObject"].map(
      (operation): [string, Fault, RegExp] => [
        `${operation} answers 200 with an error`,
        on(operation, errorIn200),
        /InternalError/,
      ],
    ),
    ["an upload is confirmed and not stored", on("CompleteMultipartUpload", confirmation), /has no .*shard-0/],
    ["a part is changed on its way", on("UploadPart", ({ body }, forward) => forward(flipped(body))), /shard-0/],
    ["a file reads back changed", on("GetObject", answering(flipped), /shard-1/), /shard-1.* SHA-256/],
    [
      "a file reads back short",
      on(
        "GetObject",
        answering((body) => body.subarray(1)),
        /shard/,
      ),
      /14 bytes.* 15/,
    ],
    ["reading back answers 200 with an error", on("GetObject", errorIn200), /shard-0/],
    ["reading back is not allowed", on("GetObject", () => s3Error(403, "AccessDenied")), /shard-0.*AccessDenied/],
    [
      "the manifest is confirmed and not stored",
      on("PutObject", () => ({ status: 200, body: "" })),
      /has no .*manifest/,
    ],
    ["the manifest reads back changed", on("GetObject", answering(flipped), /manifest/), /manifest.* SHA-256/],
  ])("fails, and prunes nothing, if %s", async (_, fault, cause) => {
    proxy.fault = fault;
    await expectFailureWithoutLoss(cause);
  });

  test.each([
    ["the cluster has no collections", { collections: {} }, /no collections/],
    ["Qdrant sends another snapshot than it describes", { description: { checksum: sha256Of("") } }, /SHA-256/],
    ["a snapshot is too large", { description: { size: 160 * 2 ** 30 + 1 } }, /160 GiB/],
  ])("fails, and prunes nothing, if %s", async (_, changes, cause) => {
    Object.assign(qdrant, changes);
    await expectFailureWithoutLoss(cause);
  });

  test.each<[string, Fault, RegExp]>([
    ["listing answers 200 with an error", on("ListObjects", errorIn200), /InternalError/],
    [
      "the list lacks one of its files",
      on(
        "ListObjects",
        answering((body) => String(body).replaceAll("shard-1.pod-0", "other")),
      ),
      /shard-1/,
    ],
    ["deleting answers 200 with an error", on("DeleteObject", errorIn200), /InternalError/],
  ])("fails, and reports nothing as pruned, if %s", async (_, fault, cause) => {
    await storeBackup(onDay(1));
    proxy.fault = fault;
    const job = await backUp();
    expect([job.exitCode, job.logged("pruned"), (await withManifests())[0]]).toEqual([1, [], onDay(1)]);
    expect(job.logged("fatal")[0].message).toMatch(cause);
  });

  test("sends a part again that failed, and gives up an upload that cannot end", async () => {
    const isFirstPart = () => proxy.operations.filter((operation) => operation === "UploadPart").length === 1;
    proxy.fault = on("UploadPart", () => (isFirstPart() ? s3Error(503, "SlowDown") : undefined));
    expect(await backUp()).toSucceed();
    expect(proxy.operations).not.toContain("AbortMultipartUpload");
    proxy.fault = on("CompleteMultipartUpload", errorIn200);
    await backUp();
    expect(proxy.operations.at(-1)).toBe("AbortMultipartUpload");
  });

  test("does not count earlier ones that cannot be restored among those to keep", async () => {
    for (const day of [1, 2, 4]) await storeBackup(onDay(day));
    await storeBackup(onDay(3), { without: /shard-1/ });
    await s3.putObject(`${prefix}/${onDay(4)}/manifest.json`, "{");
    const job = await backUp(2);
    expect(await withManifests()).toEqual([onDay(2), onDay(3), onDay(4), job.logged("backed-up")[0].backup]);
    expect(job.logged("backup-unusable")).toMatchObject([{ backup: onDay(4) }, { backup: onDay(3) }]);
  });
});

describe("a bucket with Object Lock", () => {
  beforeEach(() => void (s3 = buckets.locked));

  test("takes a backup, and keeps the versions of the one that is pruned", async () => {
    await storeBackup(onDay(1));
    // Amazon S3 asks this of such a bucket's uploads, and SeaweedFS does not.
    const lacksChecksum = ({ operation, headers, body }: Call) =>
      ["UploadPart", "PutObject"].includes(operation) &&
      headers["content-md5"] !== createHash("md5").update(body).digest("base64");
    proxy.fault = (call) => (lacksChecksum(call) ? s3Error(400, "InvalidRequest") : undefined);
    const job = await backUp();
    expect(job).toSucceed();
    const [{ backup }] = job.logged("backed-up");
    expect(await withManifests()).toEqual([backup]);

    const key = `${prefix}/${onDay(1)}/manifest.json`;
    const { VersionId } = (await s3.listObjectVersions(key)).find(({ IsDeleteMarker }) => !IsDeleteMarker);
    await expect(s3.deleteObject({ key, versionId: VersionId })).rejects.toMatchObject({ status: 403 });
    expect(await restore(backup)).toSucceed();
    expect(qdrant.collections).toEqual({ docs: SHARDS });
  });

  test("that refuses a deletion leaves that backup whole, and does not fail the Job", async () => {
    for (const day of [1, 2]) await storeBackup(onDay(day));
    proxy.fault = on("DeleteObject", () => s3Error(403, "AccessDenied"), new RegExp(onDay(1)));
    const job = await backUp();
    expect(job).toSucceed();
    expect([job.logged("prune-refused"), job.logged("pruned")]).toMatchObject([
      [{ backup: onDay(1) }],
      [{ backup: onDay(2) }],
    ]);
    expect((await keys()).filter((key) => key.includes(onDay(1)))).toHaveLength(5);
  });
});

describe("a restore", () => {
  test("of a backup of release 0.1.0 takes another pod's file where one is damaged or missing", async () => {
    await storeBackup(onDay(1), { without: /shard-1.pod-0/ });
    await s3.putObject(`${prefix}/${onDay(1)}/docs/shard-0.pod-0.snapshot`, "damaged");
    expect(await restore(onDay(1))).toSucceed();
    expect(qdrant.collections).toEqual({ docs: SHARDS });
  });

  test("fails if no copy of a shard is read as it was written", async () => {
    await storeBackup(onDay(1));
    proxy.fault = on("GetObject", answering(flipped), /shard-1/);
    const job = await restore(onDay(1));
    expect([job.exitCode, job.logged("restored"), String(qdrant.collections.docs[1])]).toEqual([1, [], ""]);
  });

  describe("with writers", () => {
    const written = Buffer.from("a writer's points");
    async function failAtSecondShard() {
      await storeBackup(onDay(1));
      proxy.fault = on("GetObject", () => s3Error(403, "AccessDenied"), /shard-1/);
      const { exitCode, retry } = await restore(onDay(1));
      expect(exitCode).toBe(1);
      proxy.fault = undefined;
      return retry;
    }
    function expectRefusal(job: Awaited<ReturnType<typeof runKeeper>>) {
      expect([job.exitCode, qdrant.collections.docs]).toEqual([1, [SHARDS[0], written]]);
      expect(job.logged("fatal")[0].message).toMatch(/Shard 1 of "docs" has gained points/);
    }

    test("keeps what was written to a restored shard since a failed attempt", async () => {
      const retry = await failAtSecondShard();
      qdrant.collections.docs[0] = written;
      expect(await retry()).toSucceed();
      expect(qdrant.collections.docs).toEqual([written, SHARDS[1]]);
    });

    test("refuses a shard that was written to since a failed attempt, and starts again once the collection is gone", async () => {
      const retry = await failAtSecondShard();
      qdrant.collections.docs[1] = written;
      expectRefusal(await retry());
      qdrant.collections = {};
      expect(await retry()).toSucceed();
      expect(qdrant.collections).toEqual({ docs: SHARDS });
    });

    test("refuses a shard that is written to while its file is read", async () => {
      await storeBackup(onDay(1));
      proxy.fault = on("GetObject", () => void (qdrant.collections.docs[1] = written), /shard-1/);
      expectRefusal(await restore(onDay(1)));
    });
  });

  const manifestWith = (change: (text: string) => string) =>
    on(
      "GetObject",
      answering((body) => change(String(body))),
      /manifest/,
    );

  test.each<[string, { without?: RegExp; fault?: Fault }, RegExp]>([
    ["a shard has no file", { without: /shard-1/ }, /shard 1 of "docs"/],
    ["the manifest is an error", { fault: on("GetObject", errorIn200) }, /manifest.json is damaged/],
    ["the manifest lacks a field", { fault: manifestWith((text) => text.replace("config", "x")) }, /is damaged/],
    ["a later release wrote it", { fault: manifestWith(() => '{"format":2}') }, /later release/],
    ["listing answers 200 with an error", { fault: on("ListObjects", errorIn200) }, /InternalError/],
  ])("changes nothing if %s", async (_, { without, fault }, cause) => {
    await storeBackup(onDay(1), { without });
    proxy.fault = fault;
    const job = await restore(onDay(1), { docs: [Buffer.alloc(0)] });
    expect([job.exitCode, qdrant.collections]).toEqual([1, { docs: [Buffer.alloc(0)] }]);
    expect(job.logged("fatal")[0].message).toMatch(cause);
  });
});
