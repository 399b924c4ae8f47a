import { once } from "node:events";
import { createServer } from "node:https";
import { connectInCluster } from "../../../../lib/client/in-cluster";
import { JsonEndpoint } from "../../../../lib/client/json-endpoint";
import { folderWith, write } from "../../../unit/support/folder";
import { certify } from "../support/pki";

const { certificate, key } = certify("/CN=api", { extensions: ["subjectAltName=IP:127.0.0.1"] });
let handle;
const server = createServer({ cert: certificate, key }, (request, response) => handle(request, response));
let folder: string;
let api;

beforeAll(async () => {
  await once(server.listen(0, "127.0.0.1"), "listening");
  jest.replaceProperty(process, "env", {
    KUBERNETES_SERVICE_HOST: "127.0.0.1",
    KUBERNETES_SERVICE_PORT: String(server.address().port),
  });
  folder = folderWith({ "ca.crt": certificate, token: "first\n" });
  api = connectInCluster(folder);
});
afterAll(() => {
  jest.restoreAllMocks();
  server.close().closeAllConnections();
});

async function watched() {
  const events = [];
  for await (const event of api.watch("/things", {})) events.push(event);
  return events;
}

it("takes up the token that the kubelet renews", async () => {
  handle = ({ headers }, response) => response.end(JSON.stringify(headers.authorization));
  expect(await api.get("/")).toBe("Bearer first");
  write(folder, { token: "second" });
  const later = performance.now() + 60_000;
  const clock = jest.spyOn(performance, "now").mockReturnValue(later);
  expect(await api.get("/").finally(() => clock.mockRestore())).toBe("Bearer second");
});

it("refuses a server that the cluster's CA did not certify", async () => {
  const stranger = connectInCluster(folderWith({ "ca.crt": certify("/CN=other").certificate, token: "" }));
  await expect(stranger.get("/")).rejects.toThrow("self-signed certificate");
});

it("lists every page", async () => {
  handle = ({ url }, response) =>
    response.end(
      url.endsWith("continue=2") ? '{"items":[2],"metadata":{}}' : '{"items":[1],"metadata":{"continue":"2"}}',
    );
  expect(await api.list("/things")).toEqual([1, 2]);
});

it("finds nothing at a 404, and throws the server's own words at any other failure", async () => {
  handle = ({ url }, response) => response.writeHead(Number(url.slice(1))).end('{"message":"not you"}');
  expect(await api.find("/404")).toBeUndefined();
  await expect(api.find("/403")).rejects.toMatchObject({
    status: 403,
    message: expect.stringMatching(/403 to GET \/403. not you$/),
  });
});

it("joins a watch's events across chunks", async () => {
  handle = (_, response) => response.write('{"type":"ADDED"}\n{"type":', () => response.end('"DELETED"}\n'));
  expect(await watched()).toEqual([{ type: "ADDED" }, { type: "DELETED" }]);
});

it.each([
  ["a watch", watched],
  ["a read", () => api.get("/")],
  ["a write", () => api.delete("/")],
])("fails %s whose connection is cut", async (_, call) => {
  handle = (_request, response) => response.write('{"type":"ADDED"}\n', () => response.destroy());
  await expect(call()).rejects.toThrow(/aborted|hang up|ECONNRESET/);
});

it.each([
  ["before its answer", () => undefined],
  ["amid its answer", (_, response) => response.write("{")],
])("gives up on a server that falls silent %s", async (_, handler) => {
  handle = handler;
  const endpoint = new JsonEndpoint(`https://127.0.0.1:${server.address().port}`, certificate);
  await expect(endpoint.call("/", { idleTimeoutMs: 200 })).rejects.toThrow(/no answer from .* in 0.2 s/);
});
