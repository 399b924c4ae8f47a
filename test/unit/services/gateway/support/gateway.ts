import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer, type RequestListener, type Server } from "node:http";
import type { AddressInfo } from "node:net";
import { join } from "node:path";
import { checkout } from "../../../../../tools/checkout";
import { stopServers } from "../../../../support/processes";
import { ON_LOOPBACK, Replica } from "../../../../support/replica";
import { until } from "../../../../support/until";
import { folderWith } from "../../../support/folder";

const servers: Server[] = [];
afterAll(async () => {
  await stopServers();
  for (const server of servers) server.close().closeAllConnections();
});

/** Returns its port. */
export async function serve(listener: RequestListener): Promise<number> {
  const server = createServer(listener).listen({ host: "127.0.0.1", port: 0, backlog: 4096 });
  servers.push(server);
  await once(server, "listening");
  return (server.address() as AddressInfo).port;
}

/** One of the bundled programs, started as its pod starts it. */
export async function startService(service: string, flags: string[], env = {}): Promise<Replica> {
  const program = join(checkout, `dist/services/${service}.js`);
  const replica = new Replica([process.execPath, "--max-semi-space-size=8", program, ...flags], env);
  await until(() => expect(replica.events("started")).toHaveLength(1), { seconds: 20 });
  return replica;
}

export const as = (caller: string) => ({ "x-plimsoll-caller": caller });

/** The gateway in front of one port, for the callers "a" and "b". It has no API server unless one is given. */
export async function startGateway(port: number, { apiServer, ...changes }: Record<string, unknown> = {}) {
  const models = changes.models ?? {
    chat: { port, engine: "vllm", servedAs: "chat" },
    small: { port, engine: "ollama", servedAs: "small" },
  };
  const tools = [
    { server: "tickets", tool: "search", needsApproval: false },
    { server: "tickets", tool: "counted", needsApproval: false, callsPerHour: 100 },
  ];
  const settings = {
    ...{ name: "gateway", namespace: "ai", maxRequestBytes: 4 * 2 ** 20, approvalSeconds: 60, auditPrompts: false },
    models,
    toolServers: { tickets: { url: `http://127.0.0.1:${port}/mcp` } },
    callers: ["a", "b"].map((name) => ({
      name,
      spiffeId: name,
      models: Object.keys(models),
      tools,
      requestsPerMinute: 1e4,
    })),
    ...changes,
  };
  const folder = folderWith({ "settings.json": JSON.stringify(settings), token: "", "ca.crt": "" });
  const flags = [
    `--settings=${folder}/settings.json`,
    `--service-account=${apiServer?.folder ?? folder}`,
    "--identity-port=0",
    "--key-port=0",
  ];
  const replica = await startService("gateway", [...flags, ...ON_LOOPBACK], {
    KUBERNETES_SERVICE_HOST: "127.0.0.1",
    // Unless a test gives another, a server that speaks no TLS, so that each call fails at once.
    KUBERNETES_SERVICE_PORT: String(changes.apiPort ?? (await serve(() => undefined))),
    ...apiServer?.env,
    PLIMSOLL_KEY: "k".repeat(64),
  });
  const url = `http://127.0.0.1:${replica.events("started")[0].identityPort}`;
  return {
    replica,
    url,
    post: (path: string, body: unknown, caller = "a") =>
      fetch(url + path, {
        method: "POST",
        headers: as(caller),
        body: typeof body === "string" ? body : JSON.stringify(body),
      }),
    peakMebibytes: () =>
      Number(/VmHWM:\s*(\d+)/.exec(readFileSync(`/proc/${replica.process.pid}/status`, "utf8"))[1]) / 1024,
  };
}
