import { once } from "node:events";
import { readFileSync } from "node:fs";
import type { Server } from "node:http";
import { parseArgs } from "node:util";
import {
  GATEWAY_DEFAULTS,
  GatewayPort,
  INFERENCE_PATHS,
  usageConfigMapNameOf,
  type GatewaySettings,
  type KeyHashes,
} from "../../lib/contracts/ai/gateway";
import { connectInCluster } from "../../lib/client/in-cluster";
import { readGeneratedKey } from "../shared/generated-key";
import { log } from "../shared/log";
import { applyLimits } from "../shared/proxy/limits";
import { runService } from "../shared/run-service";
import { serveStatus } from "../shared/status-server";
import { SECOND, waitAtMost } from "../../lib/util/time";
import { namespacedPath } from "../../lib/client/api-object";
import { listen, LOOPBACK } from "../shared/listen";
import { byIdentity, byKey } from "./callers";
import { SharedCounters } from "./counters";
import { Models } from "./inference/models";
import { metrics } from "./metrics";
import { hmacWith } from "./hmac";
import { GatewayServers, type Router } from "./server";
import { Approvals } from "./tools/approvals";
import { ToolCallAuthorizer } from "./tools/authorizer";
import { ToolServer } from "./tools/tool-server";
import { Tools } from "./tools/tools";

const FLAGS = {
  settings: { type: "string" },
  "service-account": { type: "string" },
  "key-hashes": { type: "string" },
  credentials: { type: "string", default: "." },
  /** The address for probes and metrics. The other two ports are always on loopback. */
  host: { type: "string" },
  port: { type: "string", default: String(GatewayPort.status) },
  "identity-port": { type: "string", default: String(GatewayPort.identity) },
  "key-port": { type: "string", default: String(GatewayPort.key) },
} as const;

/** The limit on the last sync of the counters, so that the process exits before it is killed. */
const FINAL_SYNC_TIMEOUT = 15 * SECOND;

const readJson = (file: string): unknown => JSON.parse(readFileSync(file, "utf8"));

runService(async (stopping) => {
  const { values: flags } = parseArgs({ options: FLAGS });
  if (!flags.settings || !flags["service-account"]) {
    throw new Error(
      "Usage: gateway.js --settings=FILE --service-account=FOLDER [--key-hashes=FILE] [--credentials=FOLDER]",
    );
  }
  const settings = { ...GATEWAY_DEFAULTS, ...(readJson(flags.settings) as GatewaySettings) };
  const hashes = (flags["key-hashes"] === undefined ? {} : readJson(flags["key-hashes"])) as KeyHashes;
  const { name, namespace, callers } = settings;

  const api = connectInCluster(flags["service-account"]);
  const hmac = hmacWith(readGeneratedKey());
  const counters = new SharedCounters(api, namespacedPath(namespace, `configmaps/${usageConfigMapNameOf(name)}`));
  const approvals = new Approvals(api, settings);
  const toolServers = Object.entries(settings.toolServers).map(
    ([server, address]) => new ToolServer(server, address, flags.credentials, hmac),
  );
  const route = routerFor(
    new Models(settings, counters, hmac),
    new Tools(toolServers, new ToolCallAuthorizer(name, counters, approvals), counters),
  );

  const servers = new GatewayServers(route, applyLimits(settings));
  log("started", {
    identityPort: await listenOnLoopback(servers.add(byIdentity(callers)), flags["identity-port"]),
    keyPort: await listenOnLoopback(servers.add(byKey(callers, hashes)), flags["key-port"]),
    port: await serveStatus(flags.host, Number(flags.port), {
      readinessErrors: () => (counters.hasBeenRead ? [] : ["What callers have used so far has not been read."]),
      updateMetrics: () => metrics.countsAreShared.set(Number(counters.isCurrent)),
    }),
  });

  const drained = new AbortController();
  const syncing = counters.runSync(drained.signal);
  if (callers.some(({ tools }) => tools.some(({ needsApproval }) => needsApproval)))
    void approvals.runCleanup(stopping);

  if (!stopping.aborted) await once(stopping, "abort");
  await servers.stop(settings.drainSeconds);
  drained.abort();
  await waitAtMost(FINAL_SYNC_TIMEOUT, syncing);
});

function routerFor(models: Models, tools: Tools): Router {
  return (method, path) => {
    const inference = INFERENCE_PATHS.find((one) => one === path);
    if (inference && method === "POST") return (context) => models.infer(context, inference);
    if (path === "/v1/models" && method === "GET") return (context) => models.list(context);
    const [, server] = /^\/mcp\/([a-z0-9-]+)$/.exec(path) ?? [];
    if (server && ["POST", "GET", "DELETE"].includes(method)) return (context) => tools.serve(context, server);
    return undefined;
  };
}

function listenOnLoopback(server: Server, port: string): Promise<number> {
  return listen(server, { host: LOOPBACK, port: Number(port), backlog: 4096 });
}
