// The real Fluent Bit, with the component's configuration, on a folder that stands for a node. Loki is a stand-in.
import { once } from "node:events";
import { appendFileSync, mkdirSync, renameSync } from "node:fs";
import { createServer } from "node:https";
import { join } from "node:path";
import { json } from "node:stream/consumers";
import { dump, load } from "js-yaml";
import { CONFIG_FOLDER, HOST_FOLDERS } from "../../../components/observability/fluent-bit";
import { Observability } from "../../../index";
import { mustRun } from "../../../tools/run";
import { monitoringByHand } from "../../../tools/toolchain/monitoring";
import { obtain } from "../../../tools/toolchain/obtain";
import { certify } from "../../e2e/signer/support/pki";
import { freePorts } from "../../support/control-plane/daemons";
import { Server, stopServers } from "../../support/processes";
import { until } from "../../support/until";
import { unconfirmed } from "../../unit/components/support/metrics";
import { deploy, type Json } from "../../unit/components/support/mocks";
import { fullObservability } from "../../unit/components/support/observability-examples";
import { folderWith } from "../../unit/support/folder";

jest.setTimeout(180_000);

const PLATFORM = {
  source: "plimsoll",
  cluster: "prod",
  node: "node-1",
  owner: "platform",
  business_service: "container-platform",
};
const authority = certify("/CN=Loki's authority");
const { certificate: cert, key } = certify("/CN=loki", {
  issuer: authority,
  extensions: ["subjectAltName=DNS:localhost"],
});

let fluentBit: string, journalWriter: string, isAway: boolean, received: Json[];
const loki = createServer({ cert, key }, async (request, response) => {
  const { streams } = (await json(request)) as Json;
  const lines = streams.flatMap(({ stream, values }) =>
    values.map(([time, line]) => ({ labels: stream, time, line, request })),
  );
  if (!isAway) received.push(...lines);
  response.writeHead(isAway ? 503 : 204).end();
});

beforeAll(async () => {
  [fluentBit, journalWriter] = await obtain([monitoringByHand.fluentBit, monitoringByHand.journalWriter]);
  await once(loki.listen(0, "127.0.0.1"), "listening");
});
beforeEach(() => void ([isAway, received] = [false, []]));
afterEach(stopServers);
afterAll(() => void loki.close());

async function node(lokiHost = "localhost") {
  const lokiUrl = `https://${lokiHost}:${(loki.address() as Json).port}`;
  const logs = { ...fullObservability.logs, lokiUrl, caCertificate: authority.certificate };
  const run = await deploy(() => new Observability("platform", { ...fullObservability, logs } as Json));
  const { data } = run.inputsOf("ConfigMap platform-logs");
  const root = folderWith({ [`.${CONFIG_FOLDER}/ca.crt`]: data["ca.crt"] });
  const at = (volume: keyof typeof HOST_FOLDERS, file = "") => join(root, HOST_FOLDERS[volume], file);
  for (const folder of Object.values(HOST_FOLDERS)) mkdirSync(root + folder, { recursive: true });

  const config = load(data["fluent-bit.yaml"].replace(/ \/(?=var|run|etc)/g, ` ${root}/`)) as Json;
  const [port] = await freePorts(1);
  Object.assign(config.service, { http_listen: "127.0.0.1", http_port: port });
  appendFileSync(join(root, "fluent-bit.yaml"), dump(config));
  const env = { NODE_NAME: "node-1", LOKI_PASSWORD: logs.password };
  return {
    at,
    start: () => new Server([fluentBit, `--config=${root}/fluent-bit.yaml`], env),
    audit: (...lines: string[]) => appendFileSync(at("host-audit", "audit.log"), `${lines.join("\n")}\n`),
    ask: (path: string) => fetch(`http://127.0.0.1:${port}${path}`),
  };
}

const lines = () => received.map(({ line }) => line);

test("each log arrives with its owner, as the tenant, and the alert's metrics are there", async () => {
  const { at, start, audit, ask } = await node();
  const request = (namespace: string) =>
    JSON.stringify({ verb: "get", objectRef: { namespace }, stageTimestamp: "2027-01-09T21:00:00.250000Z" });
  appendFileSync(at("api-audit", "audit.log"), `${request("payments")}\n${request("payments-test")}\n`);
  audit("type=SYSCALL key=identity");
  const entry = `__REALTIME_TIMESTAMP=${Date.now()}000\n__MONOTONIC_TIMESTAMP=1\n_BOOT_ID=${"1".repeat(32)}\nMESSAGE=Started kubelet.\n\n`;
  await mustRun(journalWriter, [`--output=${at("journal", "system.journal")}`, "-"], { input: entry });
  start();

  await until(() => expect(received).toHaveLength(4));
  const of = (text: string) => received.find(({ line }) => line.includes(text));
  expect(of("Started kubelet").labels).toEqual({ ...PLATFORM, log: "journal" });
  expect(of("SYSCALL")).toMatchObject({
    line: "type=SYSCALL key=identity",
    labels: { ...PLATFORM, log: "host-audit" },
  });
  expect(of('"payments-test"').labels).toEqual({ ...PLATFORM, log: "api-audit" });
  expect(of('"payments"')).toMatchObject({
    labels: { owner: "payments-engineering", business_service: "card-payments" },
    time: `${Date.parse("2027-01-09T21:00:00.250Z")}000000`,
    line: request("payments"),
    request: {
      url: "/loki/api/v1/push",
      headers: { "x-scope-orgid": "bank", authorization: `Basic ${btoa("shipper:a-password-for-loki")}` },
    },
  });
  expect((await ask("/")).status).toBe(200);
  await until(async () =>
    expect(unconfirmed("fluentBit", await (await ask("/api/v2/metrics/prometheus")).text())).toEqual([]),
  );
});

test("no line is lost to a long one, a rotation, an outage or a kill", async () => {
  const { at, start, audit, ask } = await node();
  const long = "x".repeat(2 ** 20);
  audit("first", long);
  const shipper = start();
  await until(() => expect(received).toHaveLength(2));

  isAway = true;
  renameSync(at("host-audit", "audit.log"), at("host-audit", "audit.log.1"));
  audit("during the outage");
  await until(async () =>
    expect(await (await ask("/api/v2/metrics/prometheus")).text()).toMatch(/retries_total\{name="host-audit"\} [1-9]/),
  );
  await shipper.stop();
  audit("while it was down");
  isAway = false;
  start();
  await until(() => expect(lines().sort()).toEqual(["during the outage", "first", "while it was down", long]));
});

test("nothing goes to a server whose certificate is for another name", async () => {
  const { start, audit } = await node("127.0.0.1");
  audit("confidential");
  const shipper = start();
  await until(() => expect(shipper.stderr).toMatch(/certificate verif|no upstream connections/));
  expect(received).toEqual([]);
});
