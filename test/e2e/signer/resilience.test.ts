import { X509Certificate } from "node:crypto";
import type { Json } from "../../support";
import { stopServers } from "../../support/processes";
import { Replica } from "../../support/replica";
import { secondApiServer } from "./support/second-api-server";
import { admin, signerOf, stackOf } from "./support/stack";
import { inParallel, Tenant } from "./support/tenant";
import { until } from "../../support/until";

const domain = "resilience.example.com";
const signer = signerOf("identity", domain);

let tenant: Tenant;
let pod: Json;
let startReplica: () => Replica;

beforeAll(async () => {
  expect(await (await stackOf({ identity: { domain } })).up("--skip-preview")).toSucceed();
  tenant = await Tenant.create(admin, "resilience", domain);
  pod = await tenant.pod();
  startReplica = await Replica.prepare(admin, signer);
});
afterEach(async () => {
  await stopServers();
  await admin.delete(tenant.requests);
});

const request = (count: number) => inParallel(Array.from({ length: count }), () => tenant.request(pod));

async function delivered(): Promise<X509Certificate[]> {
  const { items } = await admin.get(tenant.requests);
  const chains = items.flatMap(({ status }: Json) => status.certificateChain ?? []);
  return chains.map((chain: string) => new X509Certificate(chain));
}

/** The serial numbers that the logs give for delivered certificates. */
function registerOf(...replicas: Replica[]): string[] {
  const serials = (event: string) => replicas.flatMap((replica) => replica.events(event)).map(({ serial }) => serial);
  const discarded = new Set(serials("certificate-discarded"));
  return serials("certificate-signed").filter((serial) => !discarded.has(serial));
}

const serialsOf = (leaves: X509Certificate[]) => leaves.map(({ serialNumber }) => serialNumber.toLowerCase());

function onceBusy(replica: Replica, certificates: number): Promise<void> {
  return new Promise((resolve) => {
    replica.process.stdout.on("data", () => replica.events("certificate-signed").length >= certificates && resolve());
  });
}

it("makes one CA among racing replicas, and each of them signs with it", async () => {
  const replicas = await Promise.all(Array.from({ length: 4 }, () => startReplica().ready()));
  const root = new X509Certificate(await tenant.roots());
  expect(Object.keys(await tenant.bundles())).toEqual([`${domain}:spiffe:initial`]);
  expect(replicas.flatMap((replica) => replica.events("root-generated"))).toMatchObject([
    { fingerprint: root.fingerprint256 },
  ]);

  for (const replica of replicas) replica.process.kill("SIGSTOP");
  for (const replica of replicas) {
    replica.process.kill("SIGCONT");
    expect((await tenant.certify(pod)).leaf.verify(root.publicKey)).toBe(true);
    await replica.stop();
  }
});

it("loses none of 500 requests when a replica is killed amid them, and the register has them all", async () => {
  await request(500);
  const [victim, survivor] = [startReplica(), startReplica()];
  await onceBusy(victim, 25);
  await victim.stop("SIGKILL");
  expect(registerOf(victim).length).toBeLessThan(500);

  await survivor.ready();
  await until(async () => expect(await survivor.metric("oldest_pending_seconds")).toBe(0));
  const leaves = await delivered();
  expect(leaves).toHaveLength(500);
  expect(registerOf(victim, survivor)).toEqual(expect.arrayContaining(serialsOf(leaves)));
});

it("on SIGTERM finishes what it has begun, leaves the rest pending, and exits with 0", async () => {
  await request(150);
  const replica = startReplica();
  await onceBusy(replica, 1);

  expect(await replica.stop("SIGTERM")).toBe(0);
  expect(replica.events().at(-1).event).toBe("stopped");
  expect(replica.stderr).toBe("");
  expect(serialsOf(await delivered()).sort()).toEqual(registerOf(replica).sort());
  const { items } = await admin.get(tenant.requests);
  expect(items.filter(({ status }: Json) => status.conditions && !status.certificateChain)).toEqual([]);
});

it("survives a restart of its API server, and a watch that has expired", async () => {
  const apiServer = await secondApiServer(admin);
  const first = await apiServer.start();
  const start = await Replica.prepare(admin, signer, apiServer.address);
  const [awake, frozen] = await Promise.all([start().ready(), start().ready()]);
  await tenant.certify(pod);
  const interruptions = (replica: Replica) => replica.events("watch-interrupted").filter(({ of }) => of === "requests");

  // It never learns that the server was away, so it resumes its watch at a version which the new server lacks.
  frozen.process.kill("SIGSTOP");
  await first.stop("SIGTERM");
  const duringOutage = await tenant.request(pod);
  await until(() => expect(interruptions(awake)).not.toEqual([]));
  expect((await awake.ask("/healthz")).status).toBe(200);
  await apiServer.start();
  await tenant.certificateFor(duringOutage);
  expect(await awake.metric("watch_interruptions_total")).toBeGreaterThan(0);
  await awake.stop();

  const duringFreeze = await tenant.request(pod);
  frozen.process.kill("SIGCONT");
  await tenant.certificateFor(duringFreeze);
  expect(interruptions(frozen)).toContainEqual(
    expect.objectContaining({ message: expect.stringContaining("too old resource version") }),
  );
});
