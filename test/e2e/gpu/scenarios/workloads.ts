import { NVIDIA } from "../../../unit/support/gpu-fleet";
import { until } from "../../../support/until";
import { BASE, whyPending, type GpuFixture } from "../fixture";

const { fraud } = BASE.namespaces;
const grants = { ...fraud.quota.grants, h100: { count: 8 }, instinct: { count: 2 } };
const namespaces = { ...BASE.namespaces, fraud: { ...fraud, quota: { ...fraud.quota, tier: "high", grants } } };

const scoring = { namespace: "fraud", replicas: 1, gpus: { class: "h100", count: 2, align: "numa-node" } };
const ranking = {
  namespace: "fraud",
  replicas: 1,
  gpus: { class: "instinct", count: 2, align: "numa-node", vendor: "amd" },
};
const notebooks = { namespace: "trial", replicas: 3, gpus: { class: "l4", shared: true } };
const training = { namespace: "fraud", replicas: 4, gang: {}, gpus: { class: "h100" } };
const faulty = { driver: NVIDIA, pool: "node-1", device: "gpu-3", reason: "Xid 79" };

export function workloads(fixture: GpuFixture) {
  const up = async (changes: object, ...flags: string[]) => {
    const result = await (await fixture.want({ namespaces, ...changes })).up(...flags);
    expect(result).toSucceed();
    expect(result.apiWarnings()).toEqual([]);
  };
  const devicesOf = async (namespace: string, workload: string) =>
    Promise.all((await fixture.pods(namespace, workload)).map((pod) => fixture.devicesOf(pod)));

  test("a new grant, a higher tier and their first use go up together, preview and all", () =>
    up({ workloads: { scoring, ranking, notebooks } }));

  test("a pod's GPUs are on one NUMA node, by either driver's attribute", async () => {
    // Without the constraint each would get its first two, which are on different ones.
    expect(await devicesOf("fraud", "scoring")).toEqual([["node-1/gpu-0", "node-1/gpu-2"]]);
    expect(await devicesOf("fraud", "ranking")).toEqual([["node-3/amd-1", "node-3/amd-2"]]);
  });

  test("three pods share the one device that their namespace is granted", async () => {
    expect(await devicesOf("trial", "notebooks")).toEqual(Array(3).fill(["node-2/gpu-0"]));
  });

  test("a change rolls the pod onto a new claim, under one PCIe root", async () => {
    await up(
      { workloads: { scoring: { ...scoring, gpus: { ...scoring.gpus, align: "pcie-root" } }, ranking, notebooks } },
      "--skip-preview",
    );
    expect(await devicesOf("fraud", "scoring")).toEqual([["node-1/gpu-1", "node-1/gpu-3"]]);
  });

  test("a quarantined device is not allocated", async () => {
    await up({ workloads: { ranking, notebooks }, quarantines: { faulty } }, "--skip-preview");
    await until(async () =>
      expect((await fixture.cluster.get("resourceclaims", "--namespace=fraud")).items).toHaveLength(1),
    );
    expect(await fixture.allocate("h100", 4)).toEqual(["node-1/gpu-0", "node-1/gpu-1", "node-1/gpu-2"]);
    await fixture.clear("default");
  });

  test("a gang of four with room for three binds none, and all four once room appears", async () => {
    const waiting = up({ workloads: { ranking, notebooks, training }, quarantines: { faulty } }, "--skip-preview");
    const pods = await Promise.race([
      waiting.then(() => Promise.reject(new Error("The gang ran without room."))),
      until(async () => {
        const all = await fixture.pods("fraud", "training");
        expect(all.map(whyPending)).toEqual(Array(4).fill(expect.any(String)));
        expect(all.map(whyPending).join()).toContain("cannot allocate all claims");
        return all;
      }),
    ]);
    expect(pods.map(({ spec }) => spec.nodeName)).toEqual(Array(4).fill(undefined));

    const selector = (device: string) => ({ spec: { deviceSelector: { device } } });
    await fixture.api.patch("/apis/resource.k8s.io/v1/devicetaintrules/faulty", selector("bare"));
    await waiting;
    expect((await devicesOf("fraud", "training")).flat().sort()).toEqual([0, 1, 2, 3].map((at) => `node-1/gpu-${at}`));
    await fixture.api.delete("/apis/resource.k8s.io/v1/devicetaintrules/faulty");
  });

  test("eviction removes the pod that holds the device, and no other", async () => {
    const before = await fixture.pods("fraud", "training");
    const holdings = await Promise.all(before.map((pod) => fixture.devicesOf(pod)));
    const others = before.filter((_, at) => holdings[at][0] !== "node-1/gpu-3").map(({ metadata }) => metadata.uid);

    const evicting = { ...faulty, evict: true };
    await up({ workloads: { ranking, notebooks, training }, quarantines: { evicting } }, "--skip-preview");

    await until(async () => {
      const pods = await fixture.pods("fraud", "training");
      expect(pods.filter(({ spec }) => spec.nodeName).map(({ metadata }) => metadata.uid)).toEqual(others);
      expect(pods.flatMap((pod) => whyPending(pod) ?? [])).toHaveLength(1);
    });
  });

  test("a second preview shows no change", async () => {
    expect(await fixture.project.preview("--expect-no-changes")).toSucceed();
  });
}
