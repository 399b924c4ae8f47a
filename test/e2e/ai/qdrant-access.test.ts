// The sidecar of a rendered Qdrant pod, in real nginx. The servers behind it answer any request that reaches them.
import { once } from "node:events";
import { createServer } from "node:http";
import * as http2 from "node:http2";
import { QdrantCluster } from "../../../index";
import { QdrantPort } from "../../../lib/contracts/ai/qdrant";
import { minimalQdrant, reader } from "../../unit/components/support/ai-examples";
import { deploy } from "../../unit/components/support/mocks";
import { createAuthority, TRUST_DOMAIN } from "../mutual-tls/support/authority";
import { startDns } from "../mutual-tls/support/dns";
import { send } from "../mutual-tls/support/http";
import { newPodIp, runSidecar, type Sidecar } from "../mutual-tls/support/pod";

const words = (text: string) => text.trim().split(/\s+/);
const rest = (method: string, paths: string) => words(paths).map((path) => `${method} /collections/docs${path}`);
const grpc = (service: string, methods: string) => words(methods).map((method) => `/qdrant.${service}/${method}`);

// What Qdrant 1.18 and 1.19 serve, by what it does.
const READS = {
  rest: [
    ...["GET /", "GET /collections", "GET /aliases", "GET /collections/docs"],
    ...rest("GET", "/exists /aliases /points/7"),
    ...rest(
      "POST",
      `/facet /points /points/scroll /points/count /points/query /points/query/batch /points/query/groups /points/search
      /points/search/batch /points/search/groups /points/search/matrix/pairs /points/search/matrix/offsets
      /points/recommend /points/recommend/batch /points/recommend/groups /points/discover /points/discover/batch`,
    ),
  ],
  grpc: [
    ...grpc("Qdrant", "HealthCheck"),
    ...grpc("Collections", "Get List CollectionExists ListAliases ListCollectionAliases"),
    ...grpc(
      "Points",
      `Get Search SearchBatch SearchGroups Scroll Recommend RecommendBatch RecommendGroups Discover DiscoverBatch Count
      Query QueryBatch QueryGroups Facet SearchMatrixPairs SearchMatrixOffsets`,
    ),
  ],
};
const WRITES = {
  rest: [
    ...rest("PUT", "/points /points/vectors /points/payload /index"),
    ...rest("POST", "/points/delete /points/vectors/delete /points/payload /points/payload/delete"),
    ...rest("POST", "/points/payload/clear /points/batch"),
    ...rest("DELETE", "/index/colour"),
  ],
  grpc: grpc(
    "Points",
    `Upsert Delete UpdateVectors DeleteVectors SetPayload OverwritePayload DeletePayload ClearPayload CreateFieldIndex
    DeleteFieldIndex UpdateBatch`,
  ),
};
/** The last of each list stand for what a later release may add. */
const OTHERS = {
  rest: [
    ...["PUT", "PATCH", "DELETE"].map((method) => `${method} /collections/docs`),
    ...["POST /collections/aliases", "GET /cluster", "GET /telemetry", "POST /snapshots", "PUT /quotas"],
    ...rest("PUT", "/vectors/title /shards /snapshots/recover"),
    ...rest("DELETE", "/vectors/title /snapshots/one"),
    ...rest("GET", "/snapshots /cluster /shards/0/snapshot"),
    ...rest("POST", "/snapshots /snapshots/upload /cluster /shards/delete /shards/0/points"),
    ...rest("POST", "/points/truncate /points/vectors/drop /points/search/matrix/store"),
  ],
  grpc: [
    ...grpc("Collections", "Create Update Delete UpdateAliases UpdateCollectionClusterSetup CreateShardKey"),
    ...grpc("Snapshots", "Create List CreateFull"),
    ...grpc("StorageRead", "ListFiles ReadBytes"),
    ...grpc("Points", "CreateVectorName DeleteVectorName Truncate"),
  ],
};

const authority = createAuthority("ours");
const servers = {
  [QdrantPort.rest]: createServer((_, response) => response.end()),
  [QdrantPort.grpc]: http2.createServer((_, response) => response.end()),
  [QdrantPort.tokens]: createServer((_, response) => response.writeHead(204, { "api-key": "token" }).end()),
};
let sidecar: Sidecar, dns: Awaited<ReturnType<typeof startDns>>;

beforeAll(async () => {
  const callers = [reader, { ...reader, workload: "indexer", collections: { docs: "write", rates: "read" } }];
  const collections = { docs: { dimensions: 4 }, rates: { dimensions: 4 } };
  const args = { ...minimalQdrant, namespace: "risk", trustDomain: TRUST_DOMAIN, collections, callers };
  const run = await deploy(() => new QdrantCluster("vectors", args as never));

  // Qdrant's ports and its peers' addresses are fixed, so they move to addresses that no other run has.
  const [address, peers] = [newPodIp(), newPodIp().replace(/\d+$/, "")];
  for (const [port, server] of Object.entries(servers)) await once(server.listen(Number(port), address), "listening");
  const pod = {
    spec: run.one("StatefulSet").spec.template.spec,
    configMap: run.inputsOf("ConfigMap vectors.mutual-tls"),
  };
  const moved = JSON.stringify(pod).replaceAll("server 127.0.0.1:", `server ${address}:`).replaceAll("127.0.1.", peers);
  const identity = { credentials: authority.issue("vectors"), bundle: authority.root };
  dns = await startDns(new Map());
  sidecar = await runSidecar(JSON.parse(moved), { identity, resolvConf: dns.resolvConf });
  await sidecar.started();
});

afterAll(() => {
  sidecar?.kill();
  dns?.stop();
  for (const server of Object.values(servers)) server.close();
});

function tlsOf(caller: string) {
  const credentials = authority.issue(caller);
  return { ca: authority.root, servername: "vectors.risk.svc", key: credentials, cert: credentials };
}

const statuses = (routes: string[], status: number) => Object.fromEntries(routes.map((route) => [route, status]));

describe.each([
  ["read", "portal", 403],
  ["write", "indexer", 200],
])("a caller with a %s grant", (_, caller, forWrites) => {
  const expectedOf = (api: "rest" | "grpc") => ({
    ...statuses(READS[api], 200),
    ...statuses(WRITES[api], forWrites),
    ...statuses(OTHERS[api], 403),
  });

  test("reaches its REST routes and no others", async () => {
    const [expected, actual] = [expectedOf("rest"), {}];
    const to = { ...tlsOf(caller), host: sidecar.ip, port: QdrantPort.rest };
    for (const route of Object.keys(expected)) {
      const [method, path] = route.split(" ");
      actual[route] = (await send({ ...to, method, path })).status;
    }
    expect(actual).toEqual(expected);
  });

  test("reaches its gRPC methods and no others", async () => {
    const [expected, actual] = [expectedOf("grpc"), {}];
    const session = http2.connect(`https://${sidecar.ip}:${QdrantPort.grpc}`, tlsOf(caller));
    for (const path of Object.keys(expected)) {
      const stream = session.request({ ":method": "POST", ":path": path, "content-type": "application/grpc" });
      const [headers] = await once(stream.end().resume(), "response");
      actual[path] = headers[":status"];
    }
    session.destroy();
    expect(actual).toEqual(expected);
  });
});
