import { ControlPlaneBaseline, NodePool } from "../../../../index";
import { controlPlaneExample } from "../support/control-plane-examples";
import { codesOf, deploy, valueOf, type Json } from "../support/mocks";
import { hostsNamed, minimalControlPlane, minimalPool } from "../support/node-examples";
import { valueIn } from "../support/payloads";

const create = (args: Json, opts = {}) => new ControlPlaneBaseline("plane", { ...minimalControlPlane, ...args }, opts);

let run: Json;
let steps: string[];
beforeAll(async () => {
  run = await deploy((opts) => {
    const plane = create({ ...controlPlaneExample, hosts: hostsNamed("b", "a"), through: ["1.35.9", "1.36.3"] }, opts);
    new NodePool("pool", { ...minimalPool, version: plane.version }, opts);
    return plane;
  });
  steps = run.children.flatMap((child: string) => /^Command (plane.*)/.exec(child)?.[1] ?? []);
});

test("nothing changes before every host has been inspected", () => {
  const checks = ["plane-a-check", "plane-b-check", "plane-cluster", "plane:a:preflight", "plane:b:preflight"];
  for (const step of steps.filter((each) => !checks.includes(each))) {
    expect(run.before(step)).toEqual(expect.arrayContaining(checks));
  }
});

test("encryption comes first, and then for each minor a snapshot and one host after another", () => {
  const host = (prefix: string, ...more: string[]) =>
    ["start", "resume", "finish", ...more].map((step) => `plane:${prefix}:${step}`);
  const order = [
    "plane-b-drop-keys",
    ...["1.35", "1.36"].flatMap((minor) => [`plane-snapshot-${minor}`, ...host(`a:${minor}`), ...host(`b:${minor}`)]),
    "plane-snapshot",
    ...host("a", "admit", "report"),
    ...host("b", "admit", "report"),
  ];
  order.slice(1).forEach((step, index) => expect(run.before(step)).toContain(order[index]));
});

test("each pass has its own version, and those on the way leave a host that is further alone", () => {
  const passes = ["a:1.35", "a:1.36", "a"].map((pass) =>
    ["version", "on-the-way"].map((name) => valueIn(run, `plane:${pass}:start`, name)),
  );
  expect(passes).toEqual([
    ["1.35.9", "true"],
    ["1.36.3", "true"],
    ["1.37.2", undefined],
  ]);
  expect(JSON.parse(valueIn(run, "plane:a:1.36:start", "upgrade.json")).apply.kubernetesVersion).toBe("v1.36.3");
});

test("a pool that takes its version is not even inspected before every step has ended", async () => {
  expect(await valueOf(run.result.version)).toBe("1.37.2");
  for (const first of ["pool-cluster", "pool:a:preflight"]) expect(run.before(first).sort()).toEqual(steps);
});

test("a control-plane host is never joined or reset", () => {
  expect(steps.filter((step) => step.endsWith(":invite"))).toEqual([]);
  expect(valueIn(run, "plane-roster", "keep-removed-nodes")).toBe("true");
  expect(["plane", "pool"].map((group) => valueIn(run, `${group}:a:start`, "resets-on-removal"))).toEqual([
    undefined,
    "true",
  ]);
});

test.each([
  [{ hosts: {} }, "hosts: required"],
  [{ hosts: { a: { address: "a" } } }, "hosts.a.hostKey: required"],
  [{ through: ["1.35.9"] }, "through[0]: conflict"],
  [{ through: ["1.34.1", "1.36.3"] }, "through[0]: conflict"],
  [{ through: ["1.37.1"] }, "through[0]: conflict"],
  [{ through: ["1.36"] }, "through[0]: invalid-value"],
])("refuses case %#", (args, fault) => {
  expect(codesOf(() => create(args))).toEqual([fault]);
});
