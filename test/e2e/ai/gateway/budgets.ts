import { setTimeout as sleep } from "node:timers/promises";
import { until } from "../../support/until";
import { hello, messages } from "./answers";
import { NAMESPACE, type World } from "./world";

/** Counts start again with each minute, hour and day of the clock. */
export async function awayFromTheEndOf(windowSeconds: number, marginSeconds: number): Promise<void> {
  const left = windowSeconds * 1000 - (Date.now() % (windowSeconds * 1000));
  if (left < marginSeconds * 1000) await sleep(left);
}

export function budgets(world: World) {
  beforeEach(() => void (world.answer = hello));
  const chat = (workload: string, replica = world.replicas[0]) =>
    world.client(workload, replica).chat.completions.create({ model: "chat", messages });

  async function shared(what: string, count: number): Promise<void> {
    await until(async () => {
      const { data } = await world.admin.get(`/api/v1/namespaces/${NAMESPACE}/configmaps/gateway-usage`);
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
    await Promise.all(world.replicas.map((replica) => chat("thrifty", replica)));
    await shared("thrifty tokens", 24);
    const restarted = await world.startReplica();
    await expect(chat("thrifty", restarted)).rejects.toMatchObject({ status: 429, code: "insufficient_quota" });
    await restarted.stop();
  });

  test("without the API server it goes on serving, and shares its counts afterwards", async () => {
    await awayFromTheEndOf(86_400, 60);
    const { data } = await world.admin.get(`/api/v1/namespaces/${NAMESPACE}/configmaps/gateway-usage`);
    const before = Number(/other tokens until \S+": (\d+)/.exec(data["counts.json"])?.[1] ?? 0);
    await world.withoutApiServer(async () => {
      await until(async () => expect((await world.replicas[0].ask("/metrics")).body).toContain("counts_are_shared 0"));
      await chat("other");
    });
    await shared("other tokens", before + 12);
  });
}
