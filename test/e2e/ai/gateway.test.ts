// The gateway's own program, as two replicas. test/real/ai/ runs it behind its sidecar, before real models.
import { unconfirmed } from "../../unit/components/support/metrics";
import { budgets } from "./gateway/budgets";
import { humanApproval } from "./gateway/human-approval";
import { inference } from "./gateway/inference";
import { tools } from "./gateway/tools";
import { NAMESPACE, GatewayFixture } from "./gateway/fixture";

const fixture = new GatewayFixture();

test("its key is drawn once, inside the cluster", async () => {
  const read = async () => (await fixture.admin.get(`/api/v1/namespaces/${NAMESPACE}/secrets/gateway-key`)).data.key;
  const key = await read();
  const again = await fixture.keyMaker();
  expect([await again.exited, again.events()[0].event, await read()]).toEqual([0, "key-kept", key]);
  expect(atob(key)).toMatch(/^[0-9a-f]{64}$/);
});

describe("inference", () => inference(fixture));
describe("budgets", () => budgets(fixture));
describe("tools", () => tools(fixture));
describe("approval", () => humanApproval(fixture));

test("after all of that, it has every series that the alerts read", async () => {
  const pages = await Promise.all(fixture.replicas.map((replica) => replica.ask("/metrics")));
  expect(unconfirmed("gateway", pages.map(({ body }) => body).join("\n"))).toEqual([]);
});
