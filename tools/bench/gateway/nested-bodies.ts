import { Admin } from "../../../test/support/admin";
import { startControlPlane } from "../../../test/support/control-plane";
import { freePorts } from "../../../test/support/control-plane/daemons";
import { until } from "../../../test/support/until";
import { describeGrowthTarget, type Candidate } from "../measure";
import { startBackend, startGateway } from "./candidates";
import { KEY, requestsPerSecond } from "./load";

/** How long the gateway takes to refuse a request whose JSON is nested very deeply. */
export async function nestedBodies(scratch: string): Promise<void> {
  const controlPlane = await startControlPlane({ nodeZones: [] });
  const [port = 0, backend = 0] = await freePorts(2);
  const processes = [startBackend({ scratch, port: backend, backend })];

  function atDepth(depth: number): Candidate {
    const nested = `${"[".repeat(depth)}${"]".repeat(depth)}`;
    const body = `{"model":"bench","messages":[{"role":"user","content":"Hello"}],"tools":${nested}}`;
    async function run() {
      const headers = { authorization: `Bearer ${KEY}`, "content-type": "application/json" };
      const started = performance.now();
      const response = await fetch(`http://127.0.0.1:${port}/v1/chat/completions`, { method: "POST", headers, body });
      const answer = await response.text();
      if (response.status !== 400) throw new Error(`The gateway answered ${response.status}, and not 400: ${answer}`);
      return { seconds: (performance.now() - started) / 1000 };
    }
    return { name: `${depth.toLocaleString("en")} levels in a request's body`, runs: 21, run };
  }

  try {
    processes.push(await startGateway({ scratch, port, backend }, new Admin(controlPlane.folder)));
    await until(() => requestsPerSecond(port, 1));
    await describeGrowthTarget(atDepth, 100_000);
  } finally {
    for (const process of processes) process.kill("SIGKILL");
    await controlPlane.stop();
  }
}
