import { once } from "node:events";
import { Agent, request, type IncomingMessage } from "node:http";
import { text } from "node:stream/consumers";
import { setTimeout as sleep } from "node:timers/promises";

export const STREAMS = 256;
export const TOKENS = 40;
export const TOKEN_MS = 50;
export const KEY = "sk-a-key-for-the-benchmark-and-nothing-else";

/** As a prompt, it has the backend write as fast as it is read, for ever. */
export const FLOOD = "flood";

const WHOLE = Array.from({ length: TOKENS }, (_, index) => `<${index}>`).join("");

async function ask(
  port: number,
  agent: Agent,
  stream: boolean,
  content = "A question ".repeat(100),
): Promise<IncomingMessage> {
  const headers = { authorization: `Bearer ${KEY}`, "content-type": "application/json" };
  const outgoing = request({ host: "127.0.0.1", port, agent, headers, method: "POST", path: "/v1/chat/completions" });
  outgoing.end(JSON.stringify({ model: "bench", stream, messages: [{ role: "user", content }] }));
  return ((await once(outgoing, "response")) as [IncomingMessage])[0];
}

/** Each worker repeats the step until the time is up. Returns how many seconds that took. */
async function repeat(
  workers: number,
  seconds: number,
  staggerMs: number,
  step: (agent: Agent) => Promise<void>,
): Promise<number> {
  const agent = new Agent({ keepAlive: true });
  const started = performance.now();
  await Promise.all(
    Array.from({ length: workers }, async (_, worker) => {
      await sleep((worker * staggerMs) / workers);
      while (performance.now() - started < seconds * 1000) await step(agent);
    }),
  );
  agent.destroy();
  return (performance.now() - started) / 1000;
}

/** Keeps all streams open, each followed at once by another. A first token counts only once they all are. */
export async function holdStreams(port: number, seconds: number) {
  const firstTokenMs: number[] = [];
  let [opened, lost] = [0, 0];
  await repeat(STREAMS, seconds, TOKENS * TOKEN_MS, async (agent) => {
    const [askedAt, counts] = [performance.now(), ++opened > STREAMS];
    let received = "";
    try {
      for await (const chunk of (await ask(port, agent, true)).setEncoding("utf8")) {
        if (counts && !received.includes("<0>") && (chunk as string).includes("<0>"))
          firstTokenMs.push(performance.now() - askedAt);
        received += chunk as string;
      }
    } catch {
      received = "";
    }
    if (received.match(/<\d+>/g)?.join("") !== WHOLE) lost++;
  });
  return { firstTokenMs, opened, lost };
}

/** Of whole answers, asked for 64 at a time. */
export async function requestsPerSecond(port: number, seconds: number): Promise<number> {
  let answered = 0;
  const took = await repeat(64, seconds, 0, async (agent) => {
    const answer = await text(await ask(port, agent, false));
    if (!answer.includes("<0>")) throw new Error(`Port ${port} answered: ${answer}`);
    answered++;
  });
  return answered / took;
}

/** Opens endless streams, and reads nothing of them. Returns what closes them. */
export async function stall(port: number, readers: number): Promise<() => void> {
  const agent = new Agent();
  for (let count = 0; count < readers; count++) (await ask(port, agent, true, FLOOD)).on("error", () => undefined);
  return () => agent.destroy();
}
