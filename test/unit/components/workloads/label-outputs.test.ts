import * as pulumi from "@pulumi/pulumi";
import { parseArguments } from "../../../../components/core/arguments/parse";
import { hardenedWorkloadArgs } from "../../../../components/workloads/hardened-workload-args";
import { HardenedWorkload } from "../../../../index";
import { minimalContainer, minimalWorkload } from "../support/examples";
import { deploy, unknown, UNKNOWN, valueOf } from "../support/mocks";

const serving = { ...minimalWorkload, container: { ...minimalContainer, ports: [{ name: "http", port: 8080 }] } };
const workload = (args, options = {}) => deploy(() => new HardenedWorkload("api", { ...serving, ...args }), options);
const refusalOf = (args, pick) =>
  valueOf(pick(parseArguments("It", "it", hardenedWorkloadArgs, { ...serving, ...args }))).then(
    () => Promise.reject(new Error("The arguments were accepted.")),
    (error) => error,
  );

test("one workload's podLabels selects it in another's allowFrom and allowTo", async () => {
  const run = await deploy(() => {
    const { podLabels } = new HardenedWorkload("web", serving);
    new HardenedWorkload("api", { ...serving, allowFrom: [{ podLabels }], allowTo: [{ podLabels, ports: [8080] }] });
  });
  const { ingress, egress } = run.inputsOf("NetworkPolicy api").spec;
  const peer = { podSelector: { matchLabels: { "plimsoll/workload": "web" } } };
  expect([ingress[0].from, egress.at(-1).to]).toEqual([[peer], [peer]]);
});

test("podLabels that are unknown at preview keep their selector", async () => {
  const run = await workload({ allowFrom: [{ namespace: "shop", podLabels: unknown() }] }, { preview: true });
  expect(run.one("NetworkPolicy").spec.ingress[0].from[0].podSelector).toEqual({ matchLabels: UNKNOWN });
});

test.each([
  [{}, "allowFrom[0].podLabels", "invalid-value"],
  [undefined, "allowFrom[0].podLabels", "invalid-type"],
  [{ app: undefined }, "allowFrom[0].podLabels.app", "required"],
  ["app=web", "allowFrom[0].podLabels", "invalid-type"],
])("podLabels that resolve to %p are refused, and do not select the whole namespace", async (value, path, code) => {
  const allowFrom = [{ namespace: "shop", podLabels: pulumi.output(value) }];
  const { faults } = await refusalOf({ allowFrom }, (parsed) => parsed.allowFrom[0].podLabels);
  expect(faults).toMatchObject([{ path, code }]);
});

test("podLabels of one workload are refused beside the name of another, and accepted beside its own", async () => {
  const podLabels = () => pulumi.output({ "plimsoll/workload": "web" });
  const allowFrom = [{ workload: "batch", podLabels: podLabels() }];
  const { faults } = await refusalOf({ allowFrom }, (parsed) => parsed.allowFrom[0].podLabels);
  expect(faults).toMatchObject([{ path: "allowFrom[0].podLabels", code: "conflict" }]);

  const run = await workload({ allowFrom: [{ workload: "web", podLabels: podLabels() }] });
  expect(run.one("NetworkPolicy").spec.ingress[0].from[0].podSelector.matchLabels).toEqual({
    "plimsoll/workload": "web",
  });
});

test("a map of labels that is an Output is merged with the workload's own", async () => {
  const run = await workload({ labels: pulumi.output({ tier: "backend" }) });
  expect(run.one("Deployment").spec.template.metadata.labels).toEqual({
    "app.kubernetes.io/name": "api",
    "plimsoll/workload": "api",
    tier: "backend",
  });
});

test("a reserved key is refused inside an Output", async () => {
  const { faults } = await refusalOf({ labels: pulumi.output({ "plimsoll/workload": "db" }) }, ({ labels }) => labels);
  expect(faults).toMatchObject([{ path: 'labels["plimsoll/workload"]', code: "reserved" }]);
});

test("no key or value of a secret map is quoted", async () => {
  const labels = pulumi.secret({ hunter1: "hunter 2", "hunter 3": "x" });
  const { message, faults } = await refusalOf({ labels }, (parsed) => parsed.labels);
  expect(faults).toMatchObject([{ path: "labels" }, { path: "labels" }]);
  expect(message).not.toContain("hunter");
});
