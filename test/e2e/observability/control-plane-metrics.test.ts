// Most series appear only once their event has happened, so each is brought about on a cluster of this file's own.
import { unconfirmed } from "../../unit/components/support/metrics";
import { startCluster, type Json } from "../../support";
import { Admin } from "../../support/admin";
import { freePorts } from "../../support/control-plane/daemons";
import { until } from "../../support/until";
import { autoscaledDeployment, deadWebhook } from "../../support/objects";

let cluster: Json;
let ports: number[];

beforeAll(async () => {
  ports = await freePorts(2);
  const serving = (port: number) => [
    `--secure-port=${port}`,
    "--bind-address=127.0.0.1",
    "--authorization-always-allow-paths=/metrics",
  ];
  cluster = await startCluster({ schedulerFlags: serving(ports[0]), controllerManagerFlags: serving(ports[1]) });
  for (const object of autoscaledDeployment("default")) expect(await cluster.apply(object)).toSucceed();
});
afterAll(() => cluster?.stop());

async function metricsAt(port: number): Promise<string> {
  const server = [`--server=https://127.0.0.1:${port}`, "--insecure-skip-tls-verify"];
  return (await cluster.kubectl(["get", "--raw=/metrics", ...server])).stdout;
}

test("the scheduler has every series that is read of it", () =>
  until(async () => expect(unconfirmed("scheduler", await metricsAt(ports[0]))).toEqual([])));

test("so has the controller manager", () =>
  until(async () => expect(unconfirmed("controllerManager", await metricsAt(ports[1]))).toEqual([])));

test("so has the API server", async () => {
  const flowControl = (kind: string, spec: object) => ({
    apiVersion: "flowcontrol.apiserver.k8s.io/v1",
    kind,
    metadata: { name: "starved" },
    spec,
  });
  const limited = { nominalConcurrencyShares: 0, borrowingLimitPercent: 0, limitResponse: { type: "Reject" } };
  const rules = [
    {
      subjects: [{ kind: "User", user: { name: "busy" } }],
      nonResourceRules: [{ verbs: ["*"], nonResourceURLs: ["*"] }],
    },
  ];
  for (const object of [
    deadWebhook("guard", ["configmaps"]),
    flowControl("PriorityLevelConfiguration", { type: "Limited", limited }),
    flowControl("FlowSchema", { matchingPrecedence: 2, priorityLevelConfiguration: { name: "starved" }, rules }),
  ]) {
    expect(await cluster.apply(object)).toSucceed();
  }

  const admin = new Admin(cluster.folder);
  await until(async () => {
    const asBusy = () => admin.call("GET", "/openapi/v3/apis/apps/v1", undefined, { "impersonate-user": "busy" });
    await Promise.allSettled([
      admin.create("/api/v1/namespaces/default/configmaps", { metadata: { generateName: "refused-" } }),
      admin.get("/api/v1/endpoints"),
      ...Array.from({ length: 20 }, asBusy),
    ]);
    expect(unconfirmed("apiServer", (await cluster.kubectl(["get", "--raw=/metrics"])).stdout)).toEqual([]);
  });
});
