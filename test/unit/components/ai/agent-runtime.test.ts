import { AgentRuntime } from "../../../../index";
import { minimalAgent } from "../support/ai-examples";
import { codesOf, deploy, type Json } from "../support/mocks";

const make = (args: Json) => new AgentRuntime("analyst", { ...minimalAgent, ...args });

test("it has no token, no tracing, and no egress but DNS, its database and its grants", async () => {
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
  [{ env: { LANGSMITH_TRACING: "true" } }, "env: reserved"],
  [{ secretEnv: { OPENAI_API_KEY: "sk-1" } }, "secretEnv: reserved"],
  [{ databases: [{ cidr: "0.0.0.0/0", ports: [443] }] }, "databases[0].cidr: unsafe"],
  [{ databases: [{ namespace: "itsm", ports: [443] }] }, "databases[0]: unsafe"],
  [{ healthPath: "/ok" }, "port: required"],
  [{ port: 8000, callers: [], allowFrom: [] }, "allowFrom: conflict"],
])("%j is refused as %s", (args, fault) => {
  expect(codesOf(() => make(args))).toEqual([fault]);
});
