import { once } from "node:events";
import { createServer as createHttpServer, request, type IncomingMessage, type ServerResponse } from "node:http";
import { connect, createServer, type AddressInfo, type Server as Listener, type Socket } from "node:net";
import { join } from "node:path";
import { json } from "node:stream/consumers";
import OpenAI from "openai";
import { checkout } from "../../../../tools/checkout";
import { cluster, pulumiProject, type Json } from "../../../support";
import { Admin } from "../../../support/admin";
import { stopServers } from "../../../support/processes";
import { ON_LOOPBACK, Replica, type ReplicaOptions } from "../../../support/replica";
import { until } from "../../../support/until";

export const NAMESPACE = "gateway";
export const KEY = "a-random-key-of-32-characters-or-more";
const TOOL_TOKEN = "the-tickets-token";

const tickets = (tool: string, more = {}) => ({ server: "tickets", tool, ...more });
const ARGS = {
  trustDomain: "bank.test",
  models: {
    chat: { workload: "llama", engine: "vllm" },
    small: { workload: "small", engine: "ollama", servedAs: "tiny:1b" },
  },
  toolServers: {
    tickets: { workload: "tickets", credential: { secret: "tickets", key: "token" } },
    mail: { workload: "mail" },
  },
  callers: [
    { workload: "portal", models: ["chat", "small"] },
    { workload: "other", models: ["chat"], tools: [tickets("close")] },
    { workload: "hasty", models: ["chat"], requestsPerMinute: 4 },
    { workload: "thrifty", models: ["chat"], tokensPerDay: 20 },
    { workload: "agent", tools: [tickets("search", { needsApproval: false }), tickets("close")] },
    { workload: "limited", tools: [tickets("search", { needsApproval: false, callsPerHour: 3 })] },
    { workload: "eager", tools: [tickets("close")] },
  ],
  keyHolders: { reports: { keys: [KEY], models: ["chat"] } },
  ingress: [{ namespace: "ingress" }],
  approvers: ["risk-officers"],
  maxRequestBytes: 100_000,
};

const PROGRAM = `
  const { InferenceGateway } = require("plimsoll");
  new InferenceGateway("gateway", { namespace: "${NAMESPACE}", ...${JSON.stringify(ARGS)} });
`;

export type Answer = (response: ServerResponse, body: Json) => unknown;

async function listen(server: Listener): Promise<number> {
  await once(server.listen(0, "127.0.0.1").unref(), "listening");
  return (server.address() as AddressInfo).port;
}

export const identityOf = (workload: string) => ({
  "x-plimsoll-caller": `spiffe://bank.test/ns/${NAMESPACE}/sa/${workload}`,
});

/**
 * A gateway as Pulumi deploys it, with its two replicas as processes on the real API server. The sidecar's part is
 * played by a header, a model's by `answer`. The MCP server is real.
 */
export class GatewayFixture {
  readonly admin = new Admin(cluster.folder);
  readonly asked: { headers: IncomingMessage["headers"]; path: string; body: Json }[] = [];
  answer: Answer;
  replicas: Replica[];
  mcp: Replica;
  /** Starts one more replica, with its settings changed. */
  startReplica: (changes?: object, options?: ReplicaOptions) => Promise<Replica>;
  private apiIsDown = false;
  private readonly apiSockets = new Set<Socket>();

  constructor() {
    beforeAll(() => this.start());
    afterAll(stopServers);
  }

  urlOf(replica: Replica, port = "identityPort"): string {
    return `http://127.0.0.1:${replica.events("started")[0][port]}`;
  }

  client(workload: string, replica = this.replicas[0]): OpenAI {
    return new OpenAI({
      baseURL: `${this.urlOf(replica)}/v1`,
      apiKey: "unused",
      maxRetries: 0,
      defaultHeaders: identityOf(workload),
    });
  }

  /** Every replica's audit lines for a request. */
  auditOf(id: string, event = "request"): Promise<Json> {
    return until(() => {
      const lines = this.replicas.flatMap((replica) => replica.events(event)).filter((line) => line.id === id);
      expect(lines).toHaveLength(1);
      return lines[0];
    });
  }

  async withoutApiServer(action: () => Promise<void>): Promise<void> {
    this.apiIsDown = true;
    for (const socket of this.apiSockets) socket.destroy();
    await action().finally(() => (this.apiIsDown = false));
  }

  /** A stand-in for an agent's sidecar: it names the caller, and takes the replicas in turn. */
  sidecarOf(workload: string): Promise<number> {
    let turn = 0;
    return listen(
      createHttpServer((incoming, response) => {
        const url = this.urlOf(this.replicas[turn++ % 2]) + incoming.url;
        const options = { method: incoming.method, headers: { ...incoming.headers, ...identityOf(workload) } };
        incoming.pipe(
          request(url, options, (answer) => answer.pipe(response.writeHead(answer.statusCode, answer.headers))),
        );
      }),
    );
  }

  private async start(): Promise<void> {
    const { admin } = this;
    await admin.create("/api/v1/namespaces", { metadata: { name: NAMESPACE } });
    await admin.create(`/api/v1/namespaces/${NAMESPACE}/secrets`, {
      metadata: { name: "tickets" },
      stringData: { token: `${TOOL_TOKEN}\n` },
    });
    const project = await pulumiProject({
      files: {
        "index.js": PROGRAM,
        "Pulumi.yaml": "name: test\nruntime: { name: nodejs, options: { typescript: false } }\n",
      },
      cluster,
    });
    expect(await project.up("--skip-preview")).toSucceed();
    expect(await (await this.keyMaker()).exited).toBe(0);

    this.mcp = new Replica([process.execPath, join(checkout, "test/real/ai/images/mcp-server.js")], {
      PORT: "0",
      TOKEN: TOOL_TOKEN,
    });
    const toolPort = await until(() => this.mcp.events("started")[0].port);
    const modelPort = await listen(
      createHttpServer(async (incoming, response) => {
        const body = await json(incoming);
        this.asked.push({ headers: incoming.headers, path: incoming.url, body });
        this.answer(response, body);
      }),
    );
    const apiServer = `https://127.0.0.1:${await listen(createServer((socket) => this.toApiServer(socket)))}`;

    const { spec } = await admin.get(`/apis/apps/v1/namespaces/${NAMESPACE}/deployments/gateway`);
    this.startReplica = async (changes = {}, options = {}) => {
      const edit = (content: string) => {
        if (!content.startsWith("{") || !content.includes('"toolServers"')) return content;
        const local = content
          .replace(/"port": \d+/g, `"port": ${modelPort}`)
          .replace(/127\.0\.0\.1:\d+/g, `127.0.0.1:${toolPort}`);
        return JSON.stringify({ ...JSON.parse(local), ...changes });
      };
      const flags = [...ON_LOOPBACK, "--identity-port=0", "--key-port=0"];
      return (
        await Replica.preparePod(admin, NAMESPACE, spec.template.spec, { apiServer, flags, edit, ...options })
      )().ready();
    };
    this.replicas = await Promise.all([this.startReplica(), this.startReplica()]);
  }

  /** KWOK has only pretended to run the Job. */
  async keyMaker(): Promise<Replica> {
    const [job] = (await this.admin.get(`/apis/batch/v1/namespaces/${NAMESPACE}/jobs`)).items;
    return (await Replica.preparePod(this.admin, NAMESPACE, job.spec.template.spec, { flags: [] }))();
  }

  private toApiServer(near: Socket): void {
    if (this.apiIsDown) return void near.destroy();
    const far = connect(Number(new URL(this.admin.server).port), "127.0.0.1").on("error", () => near.destroy());
    this.apiSockets.add(near);
    near
      .on("error", () => undefined)
      .on("close", () => far.destroy())
      .pipe(far)
      .pipe(near);
  }
}
