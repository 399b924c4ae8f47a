import { once } from "node:events";
import { readdirSync } from "node:fs";
import { connect, createServer } from "node:net";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { pipeline } from "node:stream/promises";
import * as grpc from "@grpc/grpc-js";
import { checkout, program, run, type Json } from "../../support";
import { createAuthority, idOf } from "./support/authority";
import { startDns } from "./support/dns";
import { grpcClient, startGrpcApplication } from "./support/grpc";
import { freePorts } from "../../support/control-plane/daemons";
import { open, send, startApplication } from "./support/http";
import { eventually, newPodIp, runSidecar, type Sidecar } from "./support/pod";
import { render } from "./support/render";

const HOSTILE_PATH = `/ready?a=$caller&b=\${host}"; } location /x { return 200 'in'; } #\\\né%zz%41`;

const LONGEST_NAME = "n".repeat(63);

const ours = createAuthority("ours");
const theirs = createAuthority("theirs");
const identityOf = (workload: string, authority = ours) => ({
  credentials: authority.issue(workload),
  bundle: ours.root,
});

const records = new Map<string, string>();
const cleanUps: (() => unknown)[] = [];
const stopped = <T extends { stop(): unknown }>(thing: T) => (cleanUps.push(thing.stop), thing);
afterAll(() => cleanUps.forEach((cleanUp) => cleanUp()));

let application: Awaited<ReturnType<typeof startApplication>>;
let scoring: Sidecar, api: Sidecar;
let [toHttp, toGrpc, toImpostor, toStranger, toLater, idlePort, grpcPort] = [0, 0, 0, 0, 0, 0, 0];
let health = 200;
const secondIp = newPodIp();

async function start(rendered: Json, options: Parameters<typeof runSidecar>[1]) {
  const sidecar = await runSidecar(rendered, options);
  cleanUps.push(sidecar.kill);
  return sidecar;
}

beforeAll(async () => {
  const { resolvConf } = stopped(await startDns(records));
  application = stopped(
    await startApplication({
      "/healthz": (_, response) => response.writeHead(health, { location: "/login" }).end(),
      "/too-large": (_, response) => response.writeHead(413).end(),
      // Left for the test to answer.
      "/held": () => undefined,
    }),
  );
  grpcPort = stopped(await startGrpcApplication()).port;
  [toHttp, toGrpc, toImpostor, toStranger, toLater, idlePort] = await freePorts(6);
  const { port } = application;

  const idle = { image: "example.com/idle:1", resources: { requests: { cpu: "1", memory: "1Gi" } } };
  const server = await render("scoring", {
    container: {
      ports: [
        { name: "http", port },
        { name: "grpc", port: grpcPort },
      ],
      startupProbe: { http: { path: HOSTILE_PATH, port } },
      livenessProbe: { http: { path: "/healthz", port } },
    },
    sidecars: [
      {
        ...idle,
        name: "idle",
        ports: [{ name: "idle", port: idlePort }],
        startupProbe: { tcpPort: grpcPort },
        readinessProbe: { tcpPort: idlePort },
        livenessProbe: { grpcPort },
      },
    ],
    callers: [
      { workload: "api", ports: ["http"] },
      { workload: LONGEST_NAME, namespace: LONGEST_NAME, ports: ["http"] },
      {
        workload: "api",
        ports: ["grpc"],
        routes: ["Score", "Fail", "Converse"].map((name) => ({ methods: ["POST"], path: `/risk.Scoring/${name}` })),
      },
      {
        workload: "audit",
        namespace: "control",
        ports: ["http"],
        routes: [
          { methods: ["GET", "HEAD"], path: "/v1/report.json" },
          { methods: ["PUT"], path: "/cases/{id}/notes/{note}" },
        ],
      },
    ],
  });
  const client = await render("api", {
    calls: [
      { workload: "scoring", port, localPort: toHttp },
      { workload: "scoring", port: grpcPort, localPort: toGrpc },
      { workload: "impostor", port, localPort: toImpostor },
      { workload: "stranger", port, localPort: toStranger },
      { workload: "later", port, localPort: toLater },
    ],
  });
  const peer = await render("peer", { container: { ports: [{ name: "http", port }] }, callers: [{ workload: "api" }] });

  scoring = await start(server, { identity: identityOf("scoring"), ips: [newPodIp(), secondIp] });
  const stranger = await start(peer, { identity: identityOf("stranger", theirs) });
  const later = await start(peer, { identity: identityOf("later") });
  records.set("scoring.risk.svc.cluster.test", scoring.ip);
  records.set("impostor.risk.svc.cluster.test", scoring.ip);
  records.set("stranger.risk.svc.cluster.test", stranger.ip);
  records.set("not-yet", later.ip);
  api = await start(client, { identity: identityOf("api"), resolvConf });
  await Promise.all([scoring, stranger, later, api].map((sidecar) => sidecar.started()));
});

beforeEach(() => void (application.seen.length = 0));

/** Options for a request straight to the sidecar of "scoring". */
function presenting(credentials?: string) {
  const tls = { ca: ours.root, servername: "scoring.risk.svc", key: credentials, cert: credentials };
  return { ...tls, host: scoring.ip, port: application.port, headers: { host: "scoring.risk.svc" } };
}
const asApi = ours.issue("api");
const asAudit = ours.issue("audit", { namespace: "control" });

const logged = (sidecar: Sidecar, path: string) =>
  eventually(() => {
    const line = sidecar.accessLog().findLast((entry) => entry.path === path);
    expect(line).toBeDefined();
    return line;
  });

test("the entry script passes ShellCheck as POSIX shell", async () => {
  const script = join(checkout, "components/pod/sidecar/files/entry.sh");
  expect(await run(await program("shellcheck"), ["--shell=sh", script])).toSucceed();
});

describe("inbound", () => {
  test("admits an allowed caller on each of the pod's addresses, and tells the application who it is", async () => {
    for (const host of [scoring.ip, secondIp]) {
      const { echo } = await send({ ...presenting(asApi), host, method: "POST", path: "/a%20b?c=%2F..//", body: "hi" });
      expect(echo).toMatchObject({ method: "POST", url: "/a%20b?c=%2F..//", body: "hi", httpVersion: "1.1" });
      expect(echo.headers).toMatchObject({ "x-plimsoll-caller": idOf("api"), host: "scoring.risk.svc" });
    }
  });

  test("reads the longest of names from a certificate that the signer made", async () => {
    const id = idOf(LONGEST_NAME, LONGEST_NAME);
    const { echo } = await send(presenting(ours.issueAsSigner(id)));
    expect(echo.headers).toHaveProperty("x-plimsoll-caller", id);
  });

  test.each([
    ["another identity", () => ours.issue("batch"), 403, "refused-caller"],
    ["the same name in another namespace", () => ours.issue("api", { namespace: "shop" }), 403, "refused-caller"],
    ["a name that starts the same", () => ours.issue("api-2"), 403, "refused-caller"],
    ["a subject with more in it", () => ours.issue("x", { subject: `${idOf("api")} GET` }), 403, "refused-caller"],
    ["another domain", () => ours.issue("x", { subject: idOf("api").replace(".", "-") }), 403, "refused-caller"],
    ["another CA", () => theirs.issue("api"), 400, "refused-certificate"],
    [
      "an expired certificate",
      () => ours.issueAsSigner(idOf("api"), new Date(Date.now() - 60_000)),
      400,
      "refused-certificate",
    ],
    ["no certificate", () => undefined, 400, "refused-certificate"],
  ])("refuses %s", async (name, credentials, status, decision) => {
    const path = `/${name.replaceAll(" ", "-")}`;
    expect(await send({ ...presenting(credentials()), path })).toHaveProperty("status", status);
    expect(await logged(scoring, path)).toMatchObject({ status, decision });
    expect(application.seen).toEqual([]);
  });

  test("refuses plain HTTP", async () => {
    expect(await send({ host: scoring.ip, port: application.port })).toHaveProperty("status", 400);
    expect(application.seen).toEqual([]);
  });

  test("leaves the application no way to listen on every address, where TLS could be avoided", async () => {
    const server = createServer().listen(idlePort, "0.0.0.0");
    await expect(once(server, "listening").finally(() => server.close())).rejects.toHaveProperty("code", "EADDRINUSE");
  });

  test("refuses a caller on a port that it was not given", async () => {
    const answer = await send({ ...presenting(asAudit), port: grpcPort, path: "/v1/report.json" });
    expect(answer.text).toContain("this identity is not among the port's callers");
  });

  test("removes what a caller says about itself, and headers that change the route", async () => {
    const names = [
      ...["X-Plimsoll-Caller", "X_Plimsoll_Caller", "X-Forwarded-Client-Cert", "X-Forwarded-For", "Forwarded"],
      ...["X-Real-IP", "X-Forwarded-Host", "X-HTTP-Method-Override", "X-Original-URL", "X-Rewrite-URL", "Upgrade"],
      ...["x-plimsoll_CALLER", "X_Forwarded-For", "X_HTTP_Method_Override"],
    ];
    const headers = { host: "scoring.risk.svc", ...Object.fromEntries(names.map((name) => [name, "forged"])) };
    const { echo } = await send({
      ...presenting(asApi),
      headers: { ...headers, authorization: "Bearer kept", my_id: "7" },
    });
    expect(JSON.stringify(echo.headers)).not.toContain("forged");
    expect(echo.headers).toMatchObject({ "x-plimsoll-caller": idOf("api"), authorization: "Bearer kept", my_id: "7" });
  });
});

describe("routes", () => {
  test.each([
    ["GET", "/v1/report.json", 200],
    ["HEAD", "/v1/report.json", 200],
    ["GET", "/v1/report.json?from=/admin", 200],
    ["PUT", "/cases/A-17.b/notes/3", 200],
    ["POST", "/v1/report.json", 403],
    ["GET", "/v1/report.json/", 403],
    ["GET", "/v1/report.json/more", 403],
    ["GET", "/v1/report-json", 403],
    ["GET", "/V1/report.json", 403],
    ["GET", "/x/v1/report.json", 403],
    ["GET", "/cases/17/notes/3", 403],
    ["PUT", "/cases/17/18/notes/3", 403],
    ["PUT", "/cases/17/notes/", 403],
    ["PUT", "/cases/17;admin/notes/3", 403],
    ["GET", "/v1/%72eport.json", 403],
    ["PUT", "/cases/17%3F/notes/3", 403],
  ])("%s %s gets %i", async (method, path, status) => {
    expect(await send({ ...presenting(asAudit), method, path })).toHaveProperty("status", status);
    expect(application.seen).toEqual(status === 200 ? [`${method} ${path}`] : []);
  });

  test.each([
    "//cases/17/notes/3",
    "/cases//notes/3",
    "/cases/../notes/3",
    "/cases/./notes/3",
    "/cases/17/notes/..",
    "/cases/..;/notes/3",
    "/admin/../cases/17/notes/3",
    "/../cases/17/notes/3",
    "/cases/%2e%2E/notes/3",
    "/cases/17%2Fadmin/notes/3",
    "/cases/17%252Fadmin/notes/3",
    "/cases/17%5cadmin/notes/3",
    "/cases/17\\admin/notes/3",
    "/cases/17%00/notes/3",
    "/cases/17%0d%0a/notes/3",
    "/cases/17/notes/3#/admin",
    "https://scoring.risk.svc/cases/../notes/3",
  ])("%s is refused, with routes or without", async (path) => {
    for (const credentials of [asAudit, asApi]) {
      expect(await send({ ...presenting(credentials), method: "PUT", path })).toHaveProperty("status", 400);
    }
    expect(application.seen).toEqual([]);
  });
});

describe("outbound", () => {
  test("carries plain HTTP to a peer, as the pod", async () => {
    const body = "x".repeat(3_000_000);
    const headers = { "x-plimsoll-caller": "forged" };
    const { echo } = await send({ port: toHttp, method: "POST", path: "/score?a=1", headers, body });
    expect(echo.body === body).toBe(true);
    expect(echo).toMatchObject({
      url: "/score?a=1",
      headers: { "x-plimsoll-caller": idOf("api"), host: `scoring.risk.svc:${application.port}` },
    });
  });

  test.each([
    ["has a certificate for another name", () => toImpostor, /does not match "impostor\.risk\.svc"/],
    ["has its name from another CA", () => toStranger, /certificate verify error/],
  ])("refuses a server that %s, for HTTP and gRPC", async (_, port, reason) => {
    expect(await send({ port: port() })).toHaveProperty("status", 502);
    await expect(stopped(grpcClient(port())).call("score")).rejects.toHaveProperty("code", grpc.status.UNAVAILABLE);
    const reports = () => api.errors().split("\n");
    await eventually(() =>
      expect(reports().filter((line) => reason.test(line))).toEqual([
        expect.stringContaining('upstream: "https:'),
        expect.stringContaining('upstream: "grpcs:'),
      ]),
    );
    expect(application.seen).toEqual([]);
  });

  test("the error line of a failed request names its path, and never its query", async () => {
    const headers = { referer: "https://example.com/from?session=hunter2" };
    expect(await send({ port: toStranger, path: "/failing?token=hunter2", headers })).toHaveProperty("status", 502);
    await eventually(() => expect(api.errors()).toMatch(/\[error\] .* request: "GET \/failing\n/));
    expect(api.errors()).not.toContain("hunter2");
  });

  test("starts before a peer exists, and reaches it once it does", async () => {
    expect(await send({ port: toLater })).toHaveProperty("status", 502);
    records.set("later.risk.svc.cluster.test", records.get("not-yet")!);
    expect(await send({ port: toLater })).toHaveProperty("status", 200);
  });

  test("is not offered on the pod's address", async () => {
    await expect(send({ host: api.ip, port: toHttp })).rejects.toHaveProperty("code", "ECONNREFUSED");
  });
});

describe("through both sidecars", () => {
  test("each piece of a request and of an answer arrives before the next is sent, and so does a cancellation", async () => {
    const arrival = once(application.server, "request");
    const request = open({ port: toHttp, method: "POST", path: "/held" });
    request.write("question");
    const [received, answer] = await arrival;
    expect(String(await once(received, "data"))).toBe("question");
    await once(request.end() && received, "end");

    answer.setHeader("x-accel-buffering", "no").write("first token");
    const [response] = await once(request, "response");
    expect(response.headers).toHaveProperty("x-accel-buffering", "no");
    expect(String(await once(response, "data"))).toBe("first token");
    response.destroy();
    await once(answer, "close");
  });

  test("an answer that comes before its upload has ended is not lost to a reset", async () => {
    const socket = connect({ host: "127.0.0.1", port: toHttp, allowHalfOpen: true });
    const megabyte = Buffer.alloc(1_000_000);
    socket.write(`POST /too-large HTTP/1.1\r\nHost: scoring\r\nContent-Length: ${21 * megabyte.length}\r\n\r\nx`);
    const answer = once(socket, "data");
    await once(socket, "end");
    await pipeline(Array(20).fill(megabyte), socket);
    expect(String(await answer)).toMatch(/^HTTP\/1\.1 413 /);
  });

  test("a WebSocket upgrade opens a tunnel", async () => {
    application.server.once("upgrade", (_, socket) => {
      socket.write("HTTP/1.1 101 Switching Protocols\r\nConnection: upgrade\r\nUpgrade: websocket\r\n\r\n");
      socket.pipe(socket);
    });
    const headers = { connection: "upgrade", upgrade: "websocket" };
    const [, socket] = await once(open({ port: toHttp, headers }).end(), "upgrade");
    socket.write("ping");
    expect(String(await once(socket, "data"))).toBe("ping");
    socket.destroy();
  });

  test("gRPC carries calls, metadata and statuses, within the caller's routes", async () => {
    const client = stopped(grpcClient(toGrpc));
    const forged = { "x-plimsoll-caller": "forged", x_plimsoll_caller: "forged", "x-forwarded-client-cert": "forged" };
    const { request, metadata } = await client.call("score", "card 17", { ...forged, trace_id: "7" });
    expect(request).toBe("card 17");
    expect(metadata).toMatchObject({ "x-plimsoll-caller": idOf("api"), trace_id: "7" });
    expect(Object.values(metadata)).not.toContain("forged");

    await expect(client.call("fail")).rejects.toMatchObject({ code: grpc.status.NOT_FOUND, details: "no such card" });
    await expect(client.call("retrain")).rejects.toHaveProperty("code", grpc.status.PERMISSION_DENIED);
    expect(await logged(scoring, "/risk.Scoring/Fail")).toMatchObject({ status: 200, grpcStatus: "5" });
    expect(await logged(scoring, "/risk.Scoring/Retrain")).toMatchObject({ decision: "refused-route" });
  });

  test("one gRPC channel holds more streams than nginx allows by default", async () => {
    const client = stopped(grpcClient(toGrpc));
    await client.call("score");
    const conversations = Array.from({ length: 130 }, client.converse);
    await Promise.all(conversations.map((one) => (one.write("hello"), once(one, "data"))));
    const statuses = await Promise.all(conversations.map((one) => once(one.end(), "status")));
    expect(new Set(statuses.map(([{ code }]) => code))).toEqual(new Set([grpc.status.OK]));
  });

  test("gRPC streams in both directions at once", async () => {
    const conversation = stopped(grpcClient(toGrpc)).converse();
    for (const said of ["one", "two", "three"]) {
      conversation.write(said);
      expect(await once(conversation, "data")).toEqual([`heard ${said}`]);
    }
    const [{ code }] = await once(conversation.end(), "status");
    expect(code).toBe(grpc.status.OK);
  });
});

describe("probes", () => {
  const app = () => scoring.spec.containers[0];
  const idle = () => scoring.spec.initContainers[1];

  test.each([200, 302, 503])("an HTTP probe gets the application's %i", async (status) => {
    health = status;
    expect(await scoring.probe(app().livenessProbe)).toBe(status);
    expect(application.seen).toEqual(["GET /healthz"]);
  });

  test("a TCP probe passes when something listens, whatever it speaks, and fails when nothing does", async () => {
    expect(await scoring.probe(app().readinessProbe)).toBe(204);
    expect(await scoring.probe(idle().startupProbe)).toBe(204);
    expect(await scoring.probe(idle().readinessProbe)).toBe(503);
  });

  test("a gRPC probe reaches the health service and no other, with no identity", async () => {
    const client = stopped(grpcClient(idle().livenessProbe.grpc.port, scoring.ip));
    const { metadata } = await client.call("health", "?", { "x-plimsoll-caller": "forged" });
    expect(metadata).not.toHaveProperty("x-plimsoll-caller");
    await expect(client.call("score")).rejects.toHaveProperty("code", grpc.status.UNIMPLEMENTED);
  });

  test("their port passes on nothing that the asker chose", async () => {
    const { port, path } = app().startupProbe.httpGet;
    const asked = { method: "POST", path: `${path}?admin`, headers: { "x-plimsoll-caller": "forged" }, body: "forged" };
    const answer = await send({ host: scoring.ip, port, ...asked });
    expect(answer.echo.method).toBe("GET");
    expect(answer.text).not.toMatch(/forged|admin/);
    for (const other of ["/", "/healthz", "/connect", `${path}/../../admin`]) {
      expect(await send({ host: scoring.ip, port, path: other })).toHaveProperty("status", 404);
    }
    expect(application.seen).toHaveLength(1);
  });

  test("a path full of nginx's syntax reaches the application as text", async () => {
    expect(await scoring.probe(app().startupProbe)).toBe(200);
    expect(application.seen.map(decodeURIComponent)).toEqual([`GET ${HOSTILE_PATH.replace("%41", "A")}`]);
  });
});

describe("the access log", () => {
  test("has one JSON line at each end, with the caller and without the query", async () => {
    await send({ port: toHttp, path: "/logged?token=hunter2" });
    const request = { method: "GET", path: "/logged", status: 200, seconds: expect.any(Number) };
    expect(await logged(scoring, "/logged")).toMatchObject({
      ...request,
      direction: "inbound",
      port: application.port,
      caller: idOf("api"),
      certificateSerial: expect.stringMatching(/^[0-9A-F]+$/),
      source: "127.0.0.1",
      decision: "allowed",
    });
    const peer = `scoring.risk.svc:${application.port}`;
    expect(await logged(api, "/logged")).toMatchObject({ ...request, direction: "outbound", peer });
    expect(JSON.stringify([scoring.accessLog(), api.accessLog()])).not.toContain("hunter2");
  });

  test("names no caller whose certificate was not verified", async () => {
    await send({ ...presenting(theirs.issue("api")), path: "/unverified" });
    expect(await logged(scoring, "/unverified")).toHaveProperty("caller", "");
  });

  test("stays JSON whatever a client sends", async () => {
    await text(connect(application.port, scoring.ip).end("\x00not HTTP\r\n\r\n"));
    const path = '/","decision":"allowed';
    await send({ ...presenting(asAudit), path });
    expect(await logged(scoring, path)).toHaveProperty("decision", "refused-route");

    await send({ ...presenting(asApi), path: "/not-utf-8-\xff" });
    expect(await logged(scoring, "/not-utf-8-...")).toHaveProperty("status");
    await send({ ...presenting(asApi), path: "/".padEnd(8000, "x") });
    expect(await logged(scoring, `${"/".padEnd(1024, "x")}...`)).toHaveProperty("status", 200);
  });
});

test("no body or key is ever written to disk", () => {
  const entries = readdirSync(scoring.workFolder, { recursive: true, withFileTypes: true });
  const files = entries.filter((entry) => entry.isFile()).map(({ name }) => name);
  expect(files.sort()).toEqual(["nginx.pid", "nginx.pid", "servers.conf"]);
});
