import { CLASSES, NVIDIA } from "../../../unit/support/gpu-fleet";
import type { Json } from "../../../support";
import type { GpuFixture } from "../fixture";

const short = (id: string) => id.slice(id.indexOf("/") + 1);

export function report(fixture: GpuFixture) {
  let json: Json;
  const classOf = (name: string) => json.classes.find((one) => one.name === name);

  beforeAll(async () => {
    const offered = { "nvidia.com/gpu": "3" };
    await fixture.api.patch("/api/v1/nodes/node-2/status", { status: { capacity: offered, allocatable: offered } });
    const result = await fixture.plimsoll("gpu", "--format=json");
    expect(result).toMatchObject({ exitCode: 1, stderr: "" });
    json = JSON.parse(result.stdout);
  });

  test.each(Object.entries(CLASSES))("finds in %s the devices that the scheduler did", (name, [, devices]) => {
    expect(json.devices.filter(({ classes }) => classes.includes(name)).map(({ id }) => short(id))).toEqual(devices);
  });

  test("counts what is free, held and tainted", () => {
    const counts = json.classes.map(
      ({ name, capacity: { total, free, held, tainted } }) => `${name} ${total}: ${free} ${held} ${tainted}`,
    );
    expect(counts).toEqual([
      ...[
        "as-sold 0: 0 0 0",
        "cards 1: 1 0 0",
        "flex 1: 1 0 0",
        `${NVIDIA} 12: 7 4 1`,
        "h100 4: 0 3 1",
        "hopper 4: 0 3 1",
      ],
      ...["hostile 0: 0 0 0", "instinct 3: 1 2 0", "l4 2: 1 1 0", "large 5: 1 3 1", "slices 2: 2 0 0"],
    ]);
    expect(json.devices.filter(({ taints }) => taints.length > 0)).toMatchObject([
      { id: `${NVIDIA}/node-1/gpu-3`, state: "tainted", taints: [{ effect: "NoExecute", reason: "Xid 79" }] },
    ]);
  });

  test("says which workloads hold which devices", () => {
    const held = json.holdings.map(
      (one) => `${one.namespace} ${one.workloads} ${one.pods.length} ${one.class} ${one.devices.map(short)}`,
    );
    expect(held.sort()).toEqual([
      "fraud Deployment/ranking 1 instinct node-3/amd-1,node-3/amd-2",
      ...[0, 1, 2].map((at) => `fraud Deployment/training 1 h100 node-1/gpu-${at}`),
      "trial Deployment/notebooks 3 l4 node-2/gpu-0",
    ]);
  });

  test("says who may schedule each class", () => {
    const open = (namespace: string) => ({ namespace, by: "open", subjects: [] });
    expect(classOf("h100").access).toEqual([
      open("default"),
      {
        namespace: "fraud",
        by: "granted",
        quota: { count: 8, claimed: 4, tier: "high", costCentre: "4711" },
        subjects: ["Group/fraud-pipeline"],
      },
      open("kube-system"),
      { namespace: "trial", by: "audit", subjects: [] },
    ]);
    expect(classOf(NVIDIA).access.map(({ namespace }) => namespace)).toEqual(["default", "kube-system", "trial"]);
    expect(json.clusterWideSubjects).toEqual(["Group/system:masters"]);
  });

  test("warns of each class with no device, and of the node with a device plugin", () => {
    const warnings = json.warnings.map(({ kind, subject }) => `${kind} ${subject}`);
    expect(warnings).toEqual(["no-device as-sold", "no-device hostile", "device-plugin node-2"]);
  });

  test("says which critical services would no longer fit", async () => {
    const after = async (...flags: string[]) => {
      const { displaced } = JSON.parse((await fixture.plimsoll("gpu", "--format=json", ...flags)).stdout).loss;
      return displaced.map(({ businessService, workloads, node }) => `${businessService} ${workloads} ${node}`);
    };
    expect(await after("--lose-node=node-1")).toEqual(Array(3).fill("fraud-detection Deployment/training undefined"));
    expect(await after("--lose-device=node-2/gpu-0")).toEqual(["research Deployment/notebooks node-2"]);
    // Two devices are left, but not on one NUMA node.
    expect(await after("--lose-device=node-3/amd-1")).toEqual(["fraud-detection Deployment/ranking undefined"]);
    expect(await after("--lose-device=node-3/amd-0")).toEqual([]);
  });

  test("prints the same for a person", async () => {
    const { stdout } = await fixture.plimsoll("gpu", "--lose-node=node-1");
    expect(stdout).toMatch(/^h100 +4 +0 +3 +1 +0$/m);
    expect(stdout).toMatch(/^h100 +fraud +4 of 8 +high +4711 +Group\/fraud-pipeline$/m);
    expect(stdout).toContain("Not enrolled, so any class is open to: default, kube-system\n");
    expect(stdout).toContain("1 critical service would no longer fit: fraud-detection.");
  });

  test("refuses to lose a node that is not there", async () => {
    const { exitCode, stderr } = await fixture.plimsoll("gpu", "--lose-node=node1");
    expect([exitCode, stderr]).toEqual([2, 'plimsoll: There is no node "node1". Did you mean "node-1"?\n']);
  });
}
