import { X509Certificate } from "node:crypto";
import { once } from "node:events";
import { readdirSync, readFileSync } from "node:fs";
import { Agent } from "node:http";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { setTimeout as sleep } from "node:timers/promises";
import { connect } from "node:tls";
import { createAuthority } from "./support/authority";
import { startDns } from "./support/dns";
import { grpcClient, startGrpcApplication } from "./support/grpc";
import { freePorts } from "../../support/control-plane/daemons";
import { open, send, startApplication } from "./support/http";
import { eventually, newPodIp, runSidecar, type Sidecar } from "./support/pod";
import { render } from "./support/render";
import type { Json } from "../../support";

const old = createAuthority("old");
const next = createAuthority("next");
const serialOf = (credentials: string) => new X509Certificate(credentials).serialNumber;

const cleanUps: (() => unknown)[] = [];
const stopped = <T extends { stop(): unknown }>(thing: T) => (cleanUps.push(thing.stop), thing);
afterAll(() => cleanUps.forEach((cleanUp) => cleanUp()));

async function start(rendered: Json, options: Parameters<typeof runSidecar>[1]) {
  const sidecar = await runSidecar(rendered, options);
  cleanUps.push(sidecar.kill);
  return sidecar;
}

const generationsOf = ({ workFolder }: Sidecar) => readdirSync(workFolder).filter((name) => /^generation/.test(name));

// These tests mostly wait, so they run side by side.
test.concurrent("three rotations of certificates and bundles fail no request, call or stream", async () => {
  const ip = newPodIp();
  // Slow, so that nothing passes because a lookup happened to come first.
  const { resolvConf } = stopped(await startDns(new Map([["scoring.risk.svc.cluster.test", ip]]), 1500));
  const application = stopped(await startApplication({ "/held": (_, response) => response.write("before ") }));
  const [{ port }, { port: grpcPort }] = [application, stopped(await startGrpcApplication())];
  const [toHttp, toGrpc] = await freePorts(2);
  const ports = [
    { name: "http", port },
    { name: "grpc", port: grpcPort },
  ];
  const calls = [
    { workload: "scoring", port, localPort: toHttp },
    { workload: "scoring", port: grpcPort, localPort: toGrpc },
  ];
  const scoring = await start(await render("scoring", { container: { ports }, callers: [{ workload: "api" }] }), {
    identity: { credentials: old.issue("scoring"), bundle: old.root },
    ips: [ip],
  });
  const api = await start(await render("api", { calls }), {
    identity: { credentials: old.issue("api"), bundle: old.root },
    resolvConf,
  });
  await Promise.all([scoring.started(), api.started()]);

  const client = stopped(grpcClient(toGrpc));
  const conversation = client.converse();
  conversation.write("before");
  await once(conversation, "data");
  const [[, heldAnswer], [heldResponse]] = await Promise.all([
    once(application.server, "request"),
    once(open({ port: toHttp, path: "/held" }).end(), "response"),
  ]);

  // POST, which nothing on the way repeats after a failure.
  const post = async (path: string, agent: Agent | false) =>
    expect(await send({ port: toHttp, method: "POST", path, body: "x", agent })).toHaveProperty("status", 200);
  const agent = new Agent({ keepAlive: true });
  cleanUps.push(() => agent.destroy());
  const requestsByPath = {
    "/one-connection": () => post("/one-connection", agent),
    "/new-connections": () => post("/new-connections", false),
    "/risk.Scoring/Score": () => Promise.all([client.call("score"), client.call("score")]),
  };
  const failures = new Set<string>();
  let [running, sent] = [true, 0];
  cleanUps.push(() => (running = false));
  const load = Object.entries(requestsByPath).map(async ([path, request]) => {
    const note = (error: Error) => failures.add(`${path}: ${error.message}`);
    for (; running; sent++) await Promise.all([request().catch(note), sleep(5)]);
  });

  async function servedSerial(credentials: string, ca: string) {
    const socket = connect({ host: ip, port, servername: "scoring.risk.svc", ca, key: credentials, cert: credentials });
    await once(socket, "secureConnect");
    const { serialNumber } = socket.getPeerCertificate();
    socket.destroy();
    return serialNumber;
  }
  const asCallerFrom = (authority: typeof old, ca: string) => {
    const credentials = authority.issue("api");
    const tls = { ca, servername: "scoring.risk.svc", key: credentials, cert: credentials };
    return send({ ...tls, host: ip, port, headers: { host: "scoring.risk.svc" } });
  };
  expect(await asCallerFrom(next, old.root)).toHaveProperty("status", 400);

  // The steps of a root rotation: publish, switch, retire.
  const both = old.root + next.root;
  for (const [issuer, bundle] of [
    [old, both],
    [next, both],
    [next, next.root],
  ] as const) {
    const [server, caller] = [issuer.issue("scoring"), issuer.issue("api")];
    scoring.rotate({ credentials: server, bundle });
    api.rotate({ credentials: caller, bundle });
    await eventually(async () => expect(await servedSerial(caller, bundle)).toBe(serialOf(server)));
    // In a cluster the steps are minutes apart. Here the next waits only until every request uses this one.
    await eventually(
      () => {
        const log = scoring.accessLog();
        for (const path of Object.keys(requestsByPath)) {
          expect(log.findLast((line) => line.path === path)).toHaveProperty("certificateSerial", serialOf(caller));
        }
      },
      60,
      500,
    );
  }
  expect(await asCallerFrom(old, next.root)).toHaveProperty("status", 400);

  // The first generation has been told to stop, and stays only for the two streams.
  await eventually(() => [scoring, api].forEach((sidecar) => expect(generationsOf(sidecar)).toHaveLength(2)));
  conversation.write("after");
  expect(await once(conversation, "data")).toEqual(["heard after"]);
  await once(conversation.end(), "status");
  heldAnswer.end("after");
  expect(await text(heldResponse)).toBe("before after");
  await eventually(() => [scoring, api].forEach((one) => expect(generationsOf(one)).toEqual(["generation-4"])));

  running = false;
  await Promise.all(load);
  expect([...failures]).toEqual([]);
  expect(sent).toBeGreaterThan(500);
});

const identity = { credentials: old.issue("scoring"), bundle: old.root };
const caller = old.issue("api");
let plainPort: number, serving: Json, calling: Json;
const call = ({ ip }: Sidecar) =>
  send({ host: ip, port: plainPort, ca: old.root, checkServerIdentity: () => undefined, key: caller, cert: caller });

beforeAll(async () => {
  const port = (plainPort = stopped(await startApplication()).port);
  serving = await render("scoring", {
    container: { ports: [{ name: "http", port }] },
    callers: [{ workload: "api" }],
  });
  calling = await render("api", { calls: [{ workload: "scoring", port }] });
});

test.concurrent.each(["alpine", "system"] as const)(
  "in the %s shell, the sidecar outlasts unusable files and takes the next good ones",
  async (image) => {
    const sidecar = await start(serving, { identity, image });
    await sidecar.started();
    sidecar.rotate({ ...identity, bundle: "" });
    await eventually(() => expect(sidecar.errors()).toContain("keeping the last good ones"));
    expect(await call(sidecar)).toHaveProperty("status", 200);

    sidecar.rotate({ ...identity, bundle: next.root });
    await eventually(async () => expect(await call(sidecar)).toHaveProperty("status", 400));
  },
);

test.concurrent.each(["SIGTERM", "SIGQUIT"] as const)("the sidecar stops all of nginx on %s", async (signal) => {
  const sidecar = await start(serving, { identity });
  await sidecar.started();
  sidecar.signal(signal);
  expect(await sidecar.exited).toBe(0);
  await eventually(() => expect(readdirSync(join(sidecar.workFolder, "generation-1"))).toEqual([]));
  await expect(call(sidecar)).rejects.toHaveProperty("code", "ECONNREFUSED");
});

test.concurrent.each(["nginx.pid", "current/nginx.pid"])(
  "the sidecar fails when the nginx of %s ends",
  async (file) => {
    const sidecar = await start(serving, { identity });
    await eventually(() => expect(sidecar.errors()).toContain("mutual-tls: started"));
    process.kill(Number(readFileSync(join(sidecar.workFolder, file), "utf8")), "SIGTERM");
    expect(await sidecar.exited).toBe(1);
    expect(sidecar.errors()).toContain("nginx has stopped");
  },
);

test.concurrent.each([
  ["no usable certificate", () => start(serving, { identity: { ...identity, credentials: "" } }), /cannot start/],
  ["a port that is taken", () => start(serving, { identity, ips: ["127.0.0.1"] }), /must listen on 127\.0\.0\.1/],
  ["an image that lacks a command", () => start(serving, { identity, without: "sha256sum" }), /has no sha256sum/],
  ["no cluster DNS", () => start(calling, { identity, resolvConf: "nameserver 127.0.0.1\n" }), /dnsPolicy/],
])("the sidecar says why it cannot start with %s", async (_, begin, reason) => {
  const sidecar = await begin();
  expect(await sidecar.exited).toBe(1);
  expect(sidecar.errors()).toMatch(reason);
});
