// The built programs against an API server that throttles them.
import { join } from "node:path";
import { checkout } from "../../../../tools/checkout";
import { run } from "../../../../tools/run";
import { until } from "../../../support/until";
import { as, serve, startGateway } from "../../services/gateway/support/gateway";
import { fakeApiServer, throttled } from "./support/api-server";

const runBuilt = (file: string, args: string[], env = {}) =>
  run(process.execPath, [join(checkout, "dist", file), ...args], { env });

it("a command retries with the kubeconfig's credentials", async () => {
  const { folder, requests } = await fakeApiServer((_, count) =>
    count === 1 ? throttled("1") : { body: { items: [] } },
  );
  const result = await runBuilt("bin/plimsoll.js", ["approvals", "list", `--kubeconfig=${folder}/kubeconfig`]);
  expect(result).toMatchObject({ exitCode: 0, stderr: "" });
  expect(requests.map(({ headers }) => headers.authorization)).toEqual(Array(2).fill("Bearer of-the-user"));
});

it("a service retries with its pod's credentials", async () => {
  const { folder, env, requests } = await fakeApiServer((_, count) =>
    count === 2 ? throttled("1") : { body: { metadata: { uid: "1" } } },
  );
  const result = await runBuilt(
    "services/key-maker.js",
    [`--service-account=${folder}`, "--namespace=a", "--name=b"],
    env,
  );
  expect(result).toMatchObject({ exitCode: 0, stdout: expect.stringContaining("key-generated") });
  expect(requests.map(({ method, headers }) => `${method} ${headers.authorization}`)).toEqual(
    ["GET", "PATCH", "PATCH"].map((method) => `${method} Bearer of-the-pod`),
  );
  expect(requests[2].body).toBe(requests[1].body);
});

describe("the gateway, when the write that counts a tool call is throttled,", () => {
  const call = { jsonrpc: "2.0", id: 1, method: "tools/call", params: { name: "counted" } };

  async function started(onWrite) {
    let toolCalls = 0;
    let writes = 0;
    const api = await fakeApiServer(({ method, body }) =>
      method === "PUT" && body.includes("calls of") ? onWrite(++writes) : { body: { metadata: {} } },
    );
    const port = await serve((_, response) => (toolCalls++, response.end('{"id":1,"result":{}}')));
    return { ...(await startGateway(port, { apiServer: api })), toolCalls: () => toolCalls };
  }

  it("retries it, and then runs the tool", async () => {
    const gateway = await started((writes) => (writes === 1 ? throttled("1") : {}));
    expect((await gateway.post("/mcp/tickets", call)).status).toBe(200);
    expect(gateway.toolCalls()).toBe(1);
  });

  it("refuses the call if the wait would pass its timeout", async () => {
    const gateway = await started(() => throttled("60"));
    expect(await (await gateway.post("/mcp/tickets", call)).json()).toMatchObject({ error: { code: "cannot_decide" } });
    expect(gateway.toolCalls()).toBe(0);
  });

  it("does not run the tool if the caller leaves during the wait", async () => {
    const caller = new AbortController();
    const gateway = await started((writes) => (writes === 1 ? (caller.abort(), throttled("9")) : {}));
    const request = { method: "POST", headers: as("a"), body: JSON.stringify(call), signal: caller.signal };
    await expect(fetch(`${gateway.url}/mcp/tickets`, request)).rejects.toThrow("aborted");
    await until(() => expect(gateway.replica.events("request")).toMatchObject([{ decision: "cancelled" }]));
    expect(gateway.toolCalls()).toBe(0);
  });
});
