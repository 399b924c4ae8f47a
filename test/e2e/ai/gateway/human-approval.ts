import { readFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { approvalsPath } from "../../../../lib/contracts/ai/approvals";
import { checkout } from "../../../../tools/checkout";
import { cluster, scratchFolder, type Json } from "../../../support";
import { Replica } from "../../../support/replica";
import { until } from "../../../support/until";
import { approvals, officerKubeconfig } from "../approvals-command";
import { heldOf, openSession, runsOn } from "./mcp";
import { NAMESPACE, type GatewayFixture } from "./fixture";

export function humanApproval(fixture: GatewayFixture) {
  const here = `--namespace=${NAMESPACE}`;
  const approve = async (name: string) => expect(await approvals(["approve", `${NAMESPACE}/${name}`])).toSucceed();
  const patchAs = (user: string, name: string, patch: object, ...flags: string[]) =>
    cluster.kubectl([
      "patch",
      "toolapproval",
      name,
      here,
      "--type=merge",
      `--patch=${JSON.stringify(patch)}`,
      `--as=${user}`,
      "--as-group=system:masters",
      ...flags,
    ]);

  test("a LangGraph agent waits, and its tool runs once, after a person has approved it", async () => {
    const env = { PORT: "0", MCP_GATEWAY_URL: `http://127.0.0.1:${await fixture.sidecarOf("agent")}/mcp` };
    const agent = new Replica([process.execPath, join(checkout, "test/real/ai/images/agent.js")], env);
    const port = await until(() => agent.events("started")[0].port);
    const runAgent = async (thread: string, call?: object): Promise<Json> =>
      (await fetch(`http://127.0.0.1:${port}`, { method: "POST", body: JSON.stringify({ thread, call }) })).json();
    const close = { tool: "close", args: { id: "T-10" } };

    const { waitsFor, ...first } = await runAgent("a", close);
    expect(first).toEqual({
      tools: [expect.stringMatching(/search$/), expect.stringMatching(/close$/)],
      said: expect.stringContaining("waits for a person"),
    });
    expect(await runAgent("a")).toMatchObject({ waitsFor });
    expect((await approvals([here])).stdout).toMatch(
      new RegExp(`${waitsFor} +pending\\s+gateway/agent calls tickets/close with\\s+\\{\\s+"id": "T-10"`),
    );
    expect(runsOn(fixture, "T-10")).toEqual([]);

    await approve(waitsFor);
    expect(await runAgent("a")).toEqual({ tools: first.tools, said: "close ran on T-10" });
    expect((await runAgent("b", close)).waitsFor).toBe(waitsFor.replace(/1$/, "2"));
    expect(runsOn(fixture, "T-10")).toHaveLength(1);
    await agent.stop();
  });

  test("replicas that race ask for one approval, and spend it once", async () => {
    const { call } = await openSession(fixture, "agent");
    const race = () =>
      Promise.all(Array.from({ length: 12 }, (_, index) => call("close", { id: "T-11" }, { replica: index % 2 })));
    const asked = new Set((await race()).map((answer) => heldOf(answer).approval));
    expect(asked.size).toBe(1);

    const [name] = asked;
    await approve(name);
    const answers = await race();
    const ran = answers.filter((answer) => !heldOf(answer));
    expect(ran).toHaveLength(1);
    expect(await fixture.auditOf(ran[0].requestId, "tool-call")).toMatchObject({ approval: name, approver: "officer" });
    await until(() => expect(runsOn(fixture, "T-11")).toHaveLength(1));
    expect((await approvals(["approve", name, here])).stderr).toContain("it is used, and officer decided it");
  });

  test("an approval is for one agent and those arguments, in any order", async () => {
    const [agent, other] = [await openSession(fixture, "agent"), await openSession(fixture, "other")];
    const args = { id: "T-12", note: "done" };
    await approve(heldOf(await agent.call("close", args)).approval);

    expect(heldOf(await agent.call("close", { ...args, note: "done!" })).decision).toBe("approval_pending");
    expect(heldOf(await other.call("close", args)).decision).toBe("approval_pending");
    expect(runsOn(fixture, "T-12")).toEqual([]);
    expect((await agent.call("close", { note: "done", id: "T-12" })).result.content[0].text).toBe("close ran on T-12");
  });

  test("a denial reaches the agent with its reason, and what the agent wrote cannot disguise itself", async () => {
    const { call } = await openSession(fixture, "agent");
    const args = { id: "T-13\u202e\u001b[2K\u{e0041}" };
    const denied = await approvals(["deny", heldOf(await call("close", args)).approval, here, "--reason=Not that one"]);
    expect(denied.stdout).toContain(String.raw`"id": "T-13\u202e\u001b[2K\udb40\udc41"`);
    expect((await call("close", args)).result).toMatchObject({
      isError: true,
      content: [{ text: expect.stringContaining("Not that one") }],
    });
    const { approvals: all } = JSON.parse((await approvals([here, "--all", "--format=json"])).stdout);
    expect(all).toContainEqual(expect.objectContaining({ state: "denied", decidedBy: "officer", tool: "close" }));
  });

  test("an approval that has expired lets nothing run", async () => {
    fixture.replicas.push(await fixture.startReplica({ approvalSeconds: 2 }));
    const { call } = await openSession(fixture, "agent");
    const { approval, expiresAt } = heldOf(await call("close", { id: "T-14" }, { replica: 2 }));
    await fixture.replicas.pop().stop();
    expect(await patchAs("officer", approval, { decision: { verdict: "approved", by: "officer" } })).toSucceed();
    await sleep(Math.max(0, Date.parse(expiresAt) - Date.now()) + 10);
    expect(heldOf(await call("close", { id: "T-14" }))).toMatchObject({
      decision: "approval_pending",
      approval: approval.replace(/1$/, "2"),
    });
  });

  test("RBAC says who decides, and admission that it is a person, in their own name, once", async () => {
    const { call } = await openSession(fixture, "agent");
    const { approval } = heldOf(await call("close", { id: "T-15" }));
    const config = JSON.parse(readFileSync(join(cluster.folder, "admin.kubeconfig"), "utf8"));
    config.users[0].user.as = "bystander";
    const bystander = join(scratchFolder({ config: JSON.stringify(config) }), "config");
    expect(await approvals(["approve", approval, here], bystander)).toMatchObject({
      exitCode: 2,
      stderr: expect.stringContaining("403"),
    });
    expect((await approvals([], officerKubeconfig)).stderr).toContain("Give --namespace");

    const agent = `system:serviceaccount:${NAMESPACE}:agent`;
    const by = (user: string, verdict = "approved") => ({ decision: { verdict, by: user } });
    const gateErrorOf = async (...patch: [string, object, ...string[]]) =>
      (await patchAs(patch[0], approval, patch[1], ...(patch.slice(2) as string[]))).stderr;
    expect(await gateErrorOf(agent, by(agent))).toContain("A person must decide");
    expect(await gateErrorOf("mallory", by("officer"))).toContain("your own user name");
    expect(await gateErrorOf("officer", { spec: { arguments: "{}" } })).toContain("cannot be changed");
    expect(await gateErrorOf("officer", { status: { usedAt: new Date() } }, "--subresource=status")).toContain(
      "Only the gateway uses",
    );
    expect(await gateErrorOf("officer", by("officer", "denied"))).toBe("");
    expect(await gateErrorOf("officer", by("officer"))).toContain("A decision is final");

    const { spec } = await fixture.admin.get(`${approvalsPath(NAMESPACE)}/${approval}`);
    const forged = {
      apiVersion: "plimsoll.internal/v1",
      kind: "ToolApproval",
      metadata: { name: "forged" },
      spec,
      ...by("admin"),
    };
    await expect(fixture.admin.create(approvalsPath(NAMESPACE), forged)).rejects.toThrow("Only the gateway asks");
  });

  test("an agent cannot have more than twenty waiting", async () => {
    const { call } = await openSession(fixture, "eager");
    const answers = await Promise.all(Array.from({ length: 30 }, (_, count) => call("close", { id: `E-${count}` })));
    expect(answers.filter((answer) => heldOf(answer).decision === "too_many_pending")).toHaveLength(10);
  });

  test("without the API server even an approved call does not run, and its approval is not lost", async () => {
    const { call } = await openSession(fixture, "agent");
    await approve(heldOf(await call("close", { id: "T-16" })).approval);
    await fixture.withoutApiServer(async () => {
      expect(await call("close", { id: "T-16" })).toMatchObject({ status: 503, error: { code: "cannot_decide" } });
    });
    expect(runsOn(fixture, "T-16")).toEqual([]);
    expect((await call("close", { id: "T-16" })).result.content[0].text).toBe("close ran on T-16");
  });
}
