import type { ChildProcess } from "node:child_process";
import { setTimeout as sleep } from "node:timers/promises";
import { Admin } from "../../../test/support/admin";
import { startControlPlane } from "../../../test/support/control-plane";
import { freePorts } from "../../../test/support/control-plane/daemons";
import { until } from "../../../test/support/until";
import { describeTarget } from "../measure";
import { memoryOf, startBackend, startGateway, startLiteLlm, startNginx, type GatewayEnvironment } from "./candidates";
import { holdStreams, requestsPerSecond, stall, STREAMS } from "./load";

const ROUNDS = 3;
const SLOW_READERS = 32;

interface Entry {
  readonly name: string;
  readonly port: number;
  readonly process: ChildProcess;
  readonly firstTokenMs: number[];
  readonly rates: number[];
  opened: number;
  lost: number;
}

const percentile = (values: readonly number[], share: number) =>
  values.toSorted((a, b) => a - b)[Math.floor(values.length * share)] ?? NaN;

/** The gateway beside a plain proxy and beside LiteLLM, before one stand-in model. */
export async function benchmarkGateway(scratch: string): Promise<void> {
  const controlPlane = await startControlPlane({ nodeZones: [] });
  const entries: Entry[] = [];
  async function enter(
    name: string,
    start: (place: GatewayEnvironment) => ChildProcess | Promise<ChildProcess>,
  ): Promise<Entry> {
    const [port = 0] = await freePorts(1);
    const process = await start({ scratch, port, backend: entries[0]?.port ?? port });
    const entry = { name, port, process, firstTokenMs: [], rates: [], opened: 0, lost: 0 };
    entries.push(entry);
    await until(() => requestsPerSecond(port, 2));
    return entry;
  }

  try {
    const direct = await enter("no proxy", startBackend);
    await enter("nginx", startNginx);
    const gateway = await enter("the gateway", (place) => startGateway(place, new Admin(controlPlane.folder)));
    const liteLlm = await enter("LiteLLM", startLiteLlm);
    for (let round = 0; round < ROUNDS; round++) for (const entry of entries) await takeTurn(entry);
    for (const entry of entries) console.log(lineOf(entry));

    const added = percentile(gateway.firstTokenMs, 0.5) - percentile(direct.firstTokenMs, 0.5);
    describeTarget(`added to the first token with ${STREAMS} streams`, added, 5, " ms");
    describeTarget("streams that lost a token", gateway.lost, 0, "");
    describeTarget("peak memory", memoryOf(gateway.process, "VmHWM"), 200, " MB");
    describeTarget(
      "LiteLLM's requests a second, as a share of the gateway's",
      percentile(liteLlm.rates, 0.5) / percentile(gateway.rates, 0.5),
      0.2,
    );
    describeTarget(
      `growth in 20 s of ${SLOW_READERS} readers that read nothing`,
      await growthUnderSlowReaders(gateway),
      5,
      " MB",
    );
  } finally {
    for (const { process } of entries) process.kill("SIGKILL");
    await controlPlane.stop();
  }
}

async function takeTurn(entry: Entry): Promise<void> {
  const { firstTokenMs, opened, lost } = await holdStreams(entry.port, 12);
  entry.firstTokenMs.push(...firstTokenMs);
  entry.opened += opened;
  entry.lost += lost;
  entry.rates.push(await requestsPerSecond(entry.port, 4));
}

function lineOf({ name, process, firstTokenMs, rates, opened, lost }: Entry): string {
  const [median, tail] = [0.5, 0.99].map((share) => percentile(firstTokenMs, share).toFixed(1));
  const rate = `${percentile(rates, 0.5).toFixed(0)} a second (${Math.min(...rates).toFixed(0)} to ${Math.max(...rates).toFixed(0)})`;
  const memory = `${memoryOf(process, "VmHWM").toFixed(0)} MB`;
  return `  ${name.padEnd(12)} first token ${String(median)} ms, 99% ${String(tail)} ms; ${lost} of ${opened} streams lost; ${rate}; ${memory}`;
}

/** From when the sockets' buffers are full. */
async function growthUnderSlowReaders({ port, process }: Entry): Promise<number> {
  const close = await stall(port, SLOW_READERS);
  await sleep(5000);
  const before = memoryOf(process, "VmRSS");
  await sleep(20_000);
  const after = memoryOf(process, "VmRSS");
  close();
  console.log(`  With slow readers: ${before.toFixed(0)} MB, and ${after.toFixed(0)} MB after 20 s`);
  return after - before;
}
