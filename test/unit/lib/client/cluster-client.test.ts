import { ClusterError } from "../../../../lib/client/cluster-client";
import { connectInCluster } from "../../../../lib/client/in-cluster";
import { pause } from "../../../../lib/util/time";
import { fakeApiServer, throttled } from "./support/api-server";

jest.mock("../../../../lib/util/time", () => ({
  ...jest.requireActual("../../../../lib/util/time"),
  pause: jest.fn(),
}));

// A pause takes no time here, but moves the monotonic clock.
let now = 0;
beforeEach(() => {
  jest.spyOn(performance, "now").mockImplementation(() => now);
  pause.mockReset().mockImplementation(async (milliseconds) => void (now += milliseconds));
});
afterEach(() => jest.restoreAllMocks());
const pauses = () => pause.mock.calls.map(([milliseconds]) => milliseconds);

async function connected(respond) {
  const { env, folder, requests } = await fakeApiServer(respond);
  jest.replaceProperty(process, "env", env);
  return { client: connectInCluster(folder), requests };
}

const CALLS = {
  get: (client) => client.get("/a"),
  getText: (client) => client.getText("/a"),
  find: (client) => client.find("/a"),
  list: (client) => client.list("/a"),
  watch: (client) => client.watch("/a", {}).next(),
  create: (client) => client.create("/a", { b: 1 }),
  replace: (client) => client.replace("/a", { b: 1 }),
  apply: (client) => client.apply("/a", { b: 1 }, "manager"),
  patch: (client) => client.patch("/a", { b: 1 }),
  delete: (client) => client.delete("/a"),
};

describe.each(Object.entries(CALLS))("%s", (_, call) => {
  it("sends the same request again after the time that a 429 asks for", async () => {
    const { client, requests } = await connected((_, count) => [throttled("3"), throttled("2")][count - 1]);
    await call(client);
    expect(pauses()).toEqual([3000, 2000]);
    expect(requests).toEqual(Array(3).fill(requests[0]));
  });

  it("does not retry another failure, and reports the server's reason", async () => {
    const { client, requests } = await connected(() => ({ status: 500, body: { message: "etcd is down" } }));
    const error = await call(client).catch((thrown) => thrown);
    expect(error).toBeInstanceOf(ClusterError);
    expect(error).toMatchObject({
      status: 500,
      reason: "etcd is down",
      message: expect.stringMatching(/etcd is down$/),
    });
    expect(requests).toHaveLength(1);
  });
});

it.each([
  ["1", [1000, 1000, 1000, 1000]],
  [undefined, [1000, 1000, 1000, 1000]],
  ["soon", [1000, 1000, 1000, 1000]],
  ["-5", [1000, 1000, 1000, 1000]],
  ["4", [4000, 4000]],
  ["3600", []],
])("with Retry-After %s, gives up after five attempts or before its timeout", async (retryAfter, expected) => {
  const { client, requests } = await connected(() => throttled(retryAfter));
  await expect(client.get("/a")).rejects.toMatchObject({ status: 429 });
  expect([pauses(), requests.length]).toEqual([expected, expected.length + 1]);
});

it("waits at most ten seconds at a time", async () => {
  const { client } = await connected((_, count) => (count === 1 ? throttled("3600") : {}));
  await client.getText("/a", "*/*", 60_000);
  expect(pauses()).toEqual([10_000]);
});

it("continues a listing at the page that was throttled", async () => {
  const replies = [{ body: { items: [1], metadata: { continue: "x" } } }, throttled("1"), { body: { items: [2] } }];
  const { client, requests } = await connected((_, count) => replies[count - 1]);
  expect(await client.list("/a")).toEqual([1, 2]);
  expect(requests.map(({ url }) => url.split("continue=")[1])).toEqual(["", "x", "x"]);
});

describe("an abort", () => {
  it("stops the retries of a write", async () => {
    const aborter = new AbortController();
    const { client, requests } = await connected(() => (aborter.abort(), throttled("1")));
    await expect(client.replace("/a", {}, aborter)).rejects.toMatchObject({ status: 429 });
    expect(requests).toHaveLength(1);
  });

  it("lets a write that was sent finish", async () => {
    const aborter = new AbortController();
    const { client } = await connected(() => (aborter.abort(), { body: { stored: true } }));
    expect(await client.create("/a", {}, aborter)).toEqual({ stored: true });
  });

  it("interrupts a read", async () => {
    const aborter = new AbortController();
    const { client } = await connected(() => new Promise(() => aborter.abort()));
    await expect(client.list("/a", {}, aborter)).rejects.toThrow("aborted");
  });
});
