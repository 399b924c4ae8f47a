import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { collectDefaultMetrics, register } from "prom-client";

export interface StatusSource {
  /** Why the replica is not ready. */
  obstacles(): string[];
  updateMetrics(): void;
}

/** Serves probes and metrics, and returns the port. Liveness depends on no other server: a restart would mend none. */
export async function serveStatus(host: string | undefined, port: number, source: StatusSource): Promise<number> {
  // By default it would wake the process a hundred times a second.
  collectDefaultMetrics({ eventLoopMonitoringPrecision: 250 });

  async function answer(path: string | undefined): Promise<[status: number, body: string]> {
    if (path === "/healthz") return [200, "ok\n"];
    if (path === "/readyz") {
      const obstacles = source.obstacles();
      return obstacles.length === 0 ? [200, "ok\n"] : [503, `${obstacles.join("\n")}\n`];
    }
    if (path !== "/metrics") return [404, "Try /healthz, /readyz or /metrics.\n"];
    source.updateMetrics();
    return [200, await register.metrics()];
  }

  const server = createServer((request, response) => {
    answer(request.url?.split("?")[0]).then(
      ([status, body]) => response.writeHead(status, { "content-type": register.contentType }).end(body),
      () => response.writeHead(500).end(),
    );
  });
  await once(server.listen(port, host), "listening");
  return (server.address() as AddressInfo).port;
}
