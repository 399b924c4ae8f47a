import { setTimeout as sleep } from "node:timers/promises";
import { until } from "../../../support/until";
import { wrongClock } from "../../../support/wrong-clock";
import { hello, messages } from "./answers";
import { faultyApi, type Fault } from "./faulty-api";
import { openSession } from "./mcp";
import { identityOf, NAMESPACE, type GatewayFixture } from "./fixture";

/** Counts start again with each minute, hour and day of the clock. */
export async function awayFromTheEndOf(windowSeconds: number, marginSeconds: number): Promise<void> {
  const left = windowSeconds * 1000 - (Date.now() % (windowSeconds * 1000));
  if (left < marginSeconds * 1000) await sleep(left);
}

export function budgets(fixture: GatewayFixture) {
  beforeEach(() => void (fixture.answer = hello));
  const chat = (workload: string, replica = fixture.replicas[0]) =>
    fixture.client(workload, replica).chat.completions.create({ model: "chat", messages });

  async function shared(what: string, count: number): Promise<void> {
    await until(async () => {
      const { data } = await fixture.admin.get(`/api/v1/namespaces/${NAMESPACE}/configmaps/gateway-usage`);
      expect(data["counts.json"]).toMatch(new RegExp(`"${NAMESPACE}/${what} until \\S+": ${count}\\b`));
    });
  }

  test("a caller beyond its rate is told when to come back, and others are not held up", async () => {
    await awayFromTheEndOf(60, 10);
    for (let count = 0; count < 4; count++) await chat("hasty");
    const refusal = await chat("hasty").catch((error) => error);
    expect(refusal).toMatchObject({ status: 429, code: "rate_limit_exceeded" });
    expect(Number(refusal.headers.get("retry-after"))).toBeGreaterThan(0);
    expect((await chat("portal")).choices).toHaveLength(1);
  });

  test("tokens count across replicas, and across a restart", async () => {
    await awayFromTheEndOf(86_400, 60);
    await Promise.all(fixture.replicas.map((replica) => chat("thrifty", replica)));
    await shared("thrifty tokens", 24);
    const restarted = await fixture.startReplica();
    await expect(chat("thrifty", restarted)).rejects.toMatchObject({ status: 429, code: "insufficient_quota" });
    await restarted.stop();
  });

  test("without the API server it goes on serving, and shares its counts afterwards", async () => {
    await awayFromTheEndOf(86_400, 60);
    const { data } = await fixture.admin.get(`/api/v1/namespaces/${NAMESPACE}/configmaps/gateway-usage`);
    const before = Number(/other tokens until \S+": (\d+)/.exec(data["counts.json"])?.[1] ?? 0);
    await fixture.withoutApiServer(async () => {
      await until(async () =>
        expect((await fixture.replicas[0].ask("/metrics")).body).toContain("counts_are_shared 0"),
      );
      await chat("other");
    });
    await shared("other tokens", before + 12);
  });

  /** Settings with one caller, whom no other test counts. */
  const onlyCaller = (workload: string, tools = []) => ({
    callers: [
      {
        ...{ name: `${NAMESPACE}/${workload}`, spiffeId: identityOf(workload)["x-plimsoll-caller"] },
        ...{ models: ["chat"], tools, requestsPerMinute: 100 },
      },
    ],
  });

  async function countsOf(what: string): Promise<number[]> {
    const { data } = await fixture.admin.get(`/api/v1/namespaces/${NAMESPACE}/configmaps/gateway-usage`);
    const counts = Object.entries<number>(JSON.parse(data["counts.json"]));
    return counts.filter(([id]) => id.startsWith(`${NAMESPACE}/${what} until`)).map(([, count]) => count);
  }

  const timedOut: Fault = (response) => response.writeHead(504).end();
  const storedThen =
    (fault: Fault): Fault =>
    async (response, store) => (await store(), fault(response, store));

  test("an update that ends in an error is counted once, whether or when the API server stores it", async () => {
    await awayFromTheEndOf(86_400, 120);
    let storeLate: () => Promise<number>;
    const cases: Record<string, Fault[]> = {
      stored: [storedThen(timedOut)],
      dropped: [storedThen((response) => response.destroy())],
      lost: [timedOut, timedOut],
      repeated: [storedThen(async (response, store) => response.writeHead(await store()).end())],
      late: [
        (response, store) => ((storeLate = store), timedOut(response, store)),
        async (response, store) => (await storeLate(), response.writeHead(await store()).end()),
      ],
    };
    const faults: Fault[] = [];
    const replica = await fixture.startReplica(onlyCaller("unlucky"), {
      apiServer: await faultyApi(fixture.admin, faults),
    });
    let tokens = 0;
    for (const [name, some] of Object.entries(cases)) {
      faults.push(...some);
      await chat("unlucky", replica);
      await until(() => expect(faults).toEqual([]));
      // Its count is shared after the first, so both are final once the sum has been reached.
      await chat("unlucky", replica);
      tokens += 24;
      await until(async () => expect((await countsOf("unlucky tokens"))[0]).toBeGreaterThanOrEqual(tokens));
      expect([name, await countsOf("unlucky tokens")]).toEqual([name, [tokens]]);
    }
    await replica.stop("SIGTERM");
    expect(await countsOf("unlucky tokens")).toEqual([tokens]);
  });

  test("a tool call that was refused after such an error does not use up its limit", async () => {
    await awayFromTheEndOf(3600, 60);
    const faults: Fault[] = [];
    const tools = [{ server: "tickets", tool: "search", needsApproval: false, callsPerHour: 1 }];
    const replica = await fixture.startReplica(onlyCaller("once", tools), {
      apiServer: await faultyApi(fixture.admin, faults),
    });
    const { call } = await openSession(Object.create(fixture, { replicas: { value: [replica] } }), "once");
    faults.push(...Array(100).fill(storedThen(timedOut)));
    expect((await call("search", { id: "T-once" })).status).toBe(503);
    faults.length = 0;
    expect((await call("search", { id: "T-once" })).result.content[0].text).toBe("search ran on T-once");
    await replica.stop("SIGTERM");
    expect(await countsOf("once calls of tickets/search")).toEqual([1]);
  });

  test("a replica whose clock is a year ahead counts in the same day as the others, and keeps their counts", async () => {
    await awayFromTheEndOf(86_400, 60);
    for (const replicaOptions of [{}, { env: wrongClock(365 * 86_400_000).env }]) {
      const replica = await fixture.startReplica(onlyCaller("early"), replicaOptions);
      await chat("early", replica);
      await replica.stop("SIGTERM");
    }
    expect(await countsOf("early tokens")).toEqual([24]);
  });
}
