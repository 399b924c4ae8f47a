import { spawn, type ChildProcess } from "node:child_process";
import { createHash } from "node:crypto";
import { openSync, readFileSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { usageConfigMapNameOf, type GatewaySettings } from "../../../lib/contracts/ai/gateway";
import { GeneratedKey } from "../../../lib/contracts/generated-key";
import type { Admin } from "../../../test/support/admin";
import { aiPrograms } from "../../ai/programs";
import { checkout } from "../../checkout";
import { obtain } from "../../toolchain/obtain";
import { programs } from "../../toolchain/programs";
import { folderOf } from "../preview";
import { KEY } from "./load";

export interface GatewayEnvironment {
  readonly scratch: string;
  readonly port: number;
  readonly backend: number;
}

/** Its output goes to a file, as a pod's does. */
function start(folder: string, [program, ...args]: [string, ...string[]], env: NodeJS.ProcessEnv = {}): ChildProcess {
  const log = openSync(join(folder, "log"), "a");
  return spawn(program, args, {
    cwd: folder,
    env: { PATH: process.env.PATH, HOME: folder, ...env },
    stdio: ["ignore", log, log],
  }).on("exit", (code) => {
    if (code) console.error(`${basename(folder)} failed:\n${readFileSync(join(folder, "log"), "utf8").slice(-2000)}`);
  });
}

export function startBackend({ scratch, port }: GatewayEnvironment): ChildProcess {
  const command = [
    "--require",
    require.resolve("ts-node/register/transpile-only"),
    join(__dirname, "backend.ts"),
    String(port),
  ];
  return start(folderOf(scratch, "backend", {}), [process.execPath, ...command], {
    TS_NODE_PROJECT: join(checkout, "tsconfig.json"),
  });
}

/** With all that it does in a pod: the key, both budgets, the salt, the audit line and metrics. */
export async function startGateway(
  { scratch, port, backend }: GatewayEnvironment,
  admin: Admin,
): Promise<ChildProcess> {
  const [name, namespace] = ["bench", "default"];
  const caller = { name: "key:bench", models: ["bench"], tools: [], requestsPerMinute: 1e9, tokensPerDay: 1e15 };
  const settings: GatewaySettings = {
    ...{
      name,
      namespace,
      callers: [caller],
      toolServers: {},
      maxRequestBytes: 2 ** 22,
      approvalSeconds: 60,
      auditPrompts: false,
    },
    models: { bench: { port: backend, engine: "vllm", servedAs: "bench" } },
  };
  await admin.create(`/api/v1/namespaces/${namespace}/configmaps`, { metadata: { name: usageConfigMapNameOf(name) } });
  const hashes = JSON.stringify({ [createHash("sha256").update(KEY).digest("hex")]: caller.name });
  const folder = folderOf(scratch, "gateway", {
    "settings.json": JSON.stringify(settings),
    "hashes.json": hashes,
    token: admin.token,
    "ca.crt": admin.ca,
  });
  const api = new URL(admin.server);
  const flags = [
    "--settings=settings.json",
    "--key-hashes=hashes.json",
    "--service-account=.",
    "--host=127.0.0.1",
    "--port=0",
    "--identity-port=0",
    `--key-port=${port}`,
  ];
  return start(
    folder,
    [process.execPath, "--max-semi-space-size=8", join(checkout, "dist/services/gateway.js"), ...flags],
    {
      ...{ KUBERNETES_SERVICE_HOST: api.hostname, KUBERNETES_SERVICE_PORT: api.port, [GeneratedKey.variable]: KEY },
    },
  );
}

export async function startNginx({ scratch, port, backend }: GatewayEnvironment): Promise<ChildProcess> {
  const temporary = ["client_body", "proxy", "fastcgi", "scgi", "uwsgi"]
    .map((use) => `${use}_temp_path temp;`)
    .join(" ");
  // Under root, nginx would look for the group "nobody", which Debian lacks.
  const user = process.getuid?.() === 0 ? "user root;" : "";
  const conf = `${user} daemon off; master_process off; pid nginx.pid; events { worker_connections 4096; }
    http { access_log access.log; ${temporary}
      upstream model { server 127.0.0.1:${backend}; keepalive 512; keepalive_timeout 4s; }
      server { listen 127.0.0.1:${port} backlog=4096;
        location / { proxy_pass http://model; proxy_http_version 1.1; proxy_set_header Connection ""; proxy_buffering off; } } }`;
  const folder = folderOf(scratch, "nginx", { "nginx.conf": conf });
  const [nginx = ""] = await obtain([programs.nginx]);
  return start(folder, [nginx, "-e", "stderr", "-p", folder, "-c", "nginx.conf"]);
}

/** One worker, as the gateway is one process, with a key and no database. */
export async function startLiteLlm({ scratch, port, backend }: GatewayEnvironment): Promise<ChildProcess> {
  const model = { model: "openai/bench", api_base: `http://127.0.0.1:${backend}/v1`, api_key: "unused" };
  const config = {
    model_list: [{ model_name: "bench", litellm_params: model }],
    general_settings: { master_key: KEY },
  };
  const folder = folderOf(scratch, "litellm", { "config.yaml": JSON.stringify(config) });
  const [python = ""] = await obtain([aiPrograms.litellm]);
  const flags = ["--config=config.yaml", "--host=127.0.0.1", `--port=${port}`];
  // It would fetch these two lists as it starts.
  const offline = {
    LITELLM_LOCAL_MODEL_COST_MAP: "True",
    LITELLM_LOCAL_ANTHROPIC_BETA_HEADERS: "True",
    LITELLM_LOG: "ERROR",
  };
  return start(folder, [python, join(dirname(python), "litellm"), ...flags], offline);
}

/** Resident memory in MB: now, or at its peak. */
export function memoryOf({ pid }: ChildProcess, kind: "VmRSS" | "VmHWM"): number {
  return Number(new RegExp(`${kind}:\\s*(\\d+)`).exec(readFileSync(`/proc/${String(pid)}/status`, "utf8"))?.[1]) / 1024;
}
