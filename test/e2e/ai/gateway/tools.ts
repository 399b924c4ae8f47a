import { until } from "../../../support/until";
import { awayFromTheEndOf } from "./budgets";
import { heldOf, openSession, runsOn } from "./mcp";
import type { GatewayFixture } from "./fixture";

export function tools(fixture: GatewayFixture) {
  test("an agent sees only tools, and of those only its own", async () => {
    const { greeting, ask } = await openSession(fixture, "agent");
    expect(greeting.capabilities).toEqual({ tools: {} });
    expect((await ask("tools/list")).result.tools.map(({ name }) => name)).toEqual(["search", "close"]);
    expect((await ask("resources/read", { uri: "tickets://secrets" })).error.code).toBe(-32601);
    expect((await ask("tools/list", {}, { server: "mail" })).error.code).toBe("server_not_granted");
  });

  test("a granted tool runs with the gateway's credential, and is recorded before it does", async () => {
    const { call } = await openSession(fixture, "agent");
    const { result, requestId } = await call(
      "search",
      { id: "T-1" },
      { replica: 1, headers: { authorization: "Bearer mine" } },
    );
    expect(result.content[0].text).toBe("search ran on T-1");
    const line = await fixture.auditOf(requestId, "tool-call");
    expect(line).toMatchObject({
      caller: "gateway/agent",
      server: "tickets",
      tool: "search",
      argumentsSha256: expect.stringMatching(/^\w{64}$/),
    });
    expect(fixture.replicas[1].stdout).not.toContain("T-1");
  });

  const calling = (name: string, args = '{"id":"T-2"}') =>
    `{"jsonrpc":"2.0","id":1,"method":"tools/call","params":{"name":"${name}","arguments":${args}}}`;
  test.each([
    ["an unlisted tool", calling("purge"), {}, "tool_not_granted"],
    ["a header that names another tool", calling("search"), { "mcp-name": "purge" }, "header_mismatch"],
    ["a header that hides the call", calling("purge"), { "mcp-method": "ping" }, "header_mismatch"],
    ["a batch", `[${calling("purge")}]`, {}, "invalid_json"],
    ["a second name", calling('search","name":"purge'), {}, "tool_not_granted"],
    ["a call as a notification", calling("search").replace('"id":1,', ""), {}, "invalid_request"],
    [
      "a number that would be rounded",
      calling("search", '{"id":"T-2","account":12345678901234567890}'),
      {},
      "invalid_request",
    ],
  ])("%s is refused", async (_, body, headers, decision) => {
    const { error, requestId } = await (await openSession(fixture, "agent")).post(body, { headers });
    expect(error).toBeDefined();
    expect(await fixture.auditOf(requestId)).toMatchObject({ decision });
    expect(runsOn(fixture, "T-2")).toEqual([]);
  });

  test("one agent cannot use another's session", async () => {
    const [theirs, mine] = [await openSession(fixture, "agent"), await openSession(fixture, "limited")];
    for (const session of [theirs.session, theirs.session.split(".")[0]]) {
      expect(await mine.ask("tools/list", {}, { headers: { "mcp-session-id": session } })).toMatchObject({
        status: 404,
      });
    }
  });

  test("a limit on calls is exact while both replicas are asked at once", async () => {
    await awayFromTheEndOf(3600, 30);
    const { call } = await openSession(fixture, "limited");
    const answers = await Promise.all(
      Array.from({ length: 10 }, (_, index) => call("search", { id: "T-3" }, { replica: index % 2 })),
    );
    expect(answers.map(heldOf).filter((held) => held?.decision === "call_limit")).toHaveLength(7);
    await until(() => expect(runsOn(fixture, "T-3")).toHaveLength(3));
  });
}
