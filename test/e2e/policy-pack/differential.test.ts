import { DEFAULT_MINOR } from "../../../lib/kubernetes/version";
import { startCluster } from "../../support";
import { Admin } from "../../support/admin";
import { blockingFindings, compare, falseAlarmsIn, tally, type Trial } from "./differential/compare";
import { Server, WITHOUT_CLUSTER_STATE } from "./differential/server";
import { VALID_OBJECTS } from "./differential/valid-objects";

const seed = process.env.DIFFERENTIAL_SEED ?? "ci";
const rounds = Number(process.env.DIFFERENTIAL_ROUNDS ?? 2);

let cluster;
let server: Server;
let trials: Trial[];

beforeAll(async () => {
  cluster = await startCluster({ onlyApiServer: true, apiServerFlags: [WITHOUT_CLUSTER_STATE] });
  server = new Server(new Admin(cluster.folder));
  trials = await compare(server, VALID_OBJECTS, { seed, rounds, target: DEFAULT_MINOR });
});
afterAll(() => cluster?.stop());

test("the server and the rules accept every object before it is changed", async () => {
  for (const object of VALID_OBJECTS) {
    expect(await server.judge(object)).toEqual({ verdict: "accepted" });
    expect(await blockingFindings(object, DEFAULT_MINOR)).toEqual([]);
  }
});

test("invalid-object blocks nothing that the server accepts", () => {
  expect(tally(trials, "accepted").count).toBeGreaterThan(trials.length / 5);
  expect(falseAlarmsIn(trials)).toEqual([]);
});

test.each([
  ["of all that the server refuses", ["undecodable", "invalid"]],
  ["of what the server can decode but refuses", ["invalid"]],
] as const)("at least 95%% %s is blocked", (what, verdicts) => {
  const { count, missed, share } = tally(trials, ...verdicts);
  console.log(`Blocked ${count - missed.length} of ${count} ${what}, in ${trials.length} changes.`);
  expect(count).toBeGreaterThan(trials.length / 4);
  expect(share >= 0.95 ? [] : missed).toEqual([]);
});

test("few changes are left out because the verdict depends on the cluster", () => {
  expect(tally(trials, "depends on the cluster").count).toBeLessThan(trials.length / 50);
});
