// The gateway's own program, as two replicas. test/ai/ runs it behind its sidecar, before real models.
import { unconfirmed } from "../../unit/components/support/metrics";
import { budgets } from "./gateway/budgets";
import { humanApproval } from "./gateway/human-approval";
import { inference } from "./gateway/inference";
import { tools } from "./gateway/tools";
import { NAMESPACE, World } from "./gateway/world";

const world = new World();

test("its key is drawn once, inside the cluster", async () => {
  const read = async () => (await world.admin.get(`/api/v1/namespaces/${NAMESPACE}/secrets/gateway-key`)).data.key;
  const key = await read();
  const again = await world.keyMaker();
  expect([await again.exited, again.events()[0].event, await read()]).toEqual([0, "key-kept", key]);
  expect(atob(key)).toMatch(/^[0-9a-f]{64}$/);
});

describe("inference", () => inference(world));
describe("budgets", () => budgets(world));
describe("tools", () => tools(world));
describe("approval", () => humanApproval(world));

test("after all of that, it has every series that the alerts read", async () => {
  const pages = await Promise.all(world.replicas.map((replica) => replica.ask("/metrics")));
  expect(unconfirmed("gateway", pages.map(({ body }) => body).join("\n"))).toEqual([]);
});
