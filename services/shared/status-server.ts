import { createServer } from "node:http";
import { collectDefaultMetrics, register } from "prom-client";
import { listen } from "./listen";

export interface StatusSource {
  /** Returns the reasons why the replica is not ready. */
  readinessErrors(): string[];
  updateMetrics(): void;
}

/** Serves probes and metrics, and returns the port. Liveness ignores other servers, since a restart cannot fix them. */
export async function serveStatus(host: string | undefined, port: number, source: StatusSource): Promise<number> {
  // By default, the event loop monitor wakes the process a hundred times a second.
  collectDefaultMetrics({ eventLoopMonitoringPrecision: 250 });

  async function answer(path: string | undefined): Promise<[status: number, body: string]> {
    if (path === "/healthz") return [200, "ok\n"];
    if (path === "/readyz") {
      const readinessErrors = source.readinessErrors();
      return readinessErrors.length === 0 ? [200, "ok\n"] : [503, `${readinessErrors.join("\n")}\n`];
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
  return listen(server, { host, port });
}
