import { AgentRuntime } from "../../../../index";
import { minimalAgent } from "../support/ai-examples";
import { deploy, faultsOf, type Json } from "../support/mocks";

const make = (args: Json) => new AgentRuntime("analyst", { ...minimalAgent, ...args });

test("it has no token, no tracing, and no way out but DNS, its database and its grants", async () => {
  const run = await deploy(() =>
    make({ vectorStore: { workload: "vectors" }, databases: [{ cidr: "192.0.2.32/28", ports: [5432] }] }),
  );
  const { spec } = run.one("Deployment").spec.template;
  const { ingress, egress } = run.one("NetworkPolicy").spec;
  expect([spec.automountServiceAccountToken, ingress]).toEqual([false, undefined]);
  expect(egress.map(({ ports }) => ports[0].port)).toEqual([53, 5432, 8080, 6333, 6334]);
  expect(spec.containers[0].env).toContainEqual({ name: "LANGSMITH_TRACING", value: "false" });
});

test.each([
  [{ env: { LANGSMITH_TRACING: "true" } }, "must leave LANGSMITH_TRACING to the component"],
  [{ secretEnv: { OPENAI_API_KEY: "sk-1" } }, "must leave OPENAI_API_KEY"],
  [{ databases: [{ cidr: "0.0.0.0/0", ports: [443] }] }, "must be /16 or narrower"],
  [{ databases: [{ namespace: "itsm", ports: [443] }] }, "would open a whole namespace"],
  [{ healthPath: "/ok" }, "port is required with healthPath"],
  [{ port: 8000, callers: [], allowFrom: [] }, "cannot be set with callers"],
])("%j is refused", (args, problem) => {
  expect(faultsOf(() => make(args))).toEqual([expect.stringContaining(problem)]);
});
