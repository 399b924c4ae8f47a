import { setTimeout as sleep } from "node:timers/promises";
import { unconfirmed } from "../../../unit/components/support/metrics";
import type { Json } from "../../../support";
import { startPrometheus } from "../../../support/prometheus";
import { Replica } from "../../../support/replica";
import { until } from "../../../support/until";
import { DRA, type GpuFixture } from "../fixture";

const SECONDS = 4;

export function usage(fixture: GpuFixture) {
  let address: string;
  let ask: (query: string) => Promise<Json[]>;
  let meters: Replica[];

  /** Lets some seconds pass, and returns the flags for exactly those. */
  async function period(): Promise<string[]> {
    const start = Math.ceil(Date.now() / 1000) * 1000;
    const end = start + SECONDS * 1000;
    await sleep(end - Date.now() + 100);
    const [from, to] = [start, end].map((moment) => new Date(moment).toISOString());
    return ["gpu", "usage", `--prometheus=${address}`, "--step=1", `--from=${from}`, `--to=${to}`];
  }

  beforeAll(async () => {
    meters = await Promise.all([1, 2].map(() => Replica.start(fixture.api, { namespace: "trial", name: "meter" })));
    const targets = meters.map((meter) => `127.0.0.1:${meter.events("started")[0].port}`);
    const scrape = {
      job_name: "meter",
      scrape_interval: "500ms",
      static_configs: [{ targets, labels: { namespace: "trial", cluster: "prod" } }],
    };
    ({ address, ask } = await startPrometheus({ scrape_configs: [scrape] }));
    await until(async () => expect(await ask('plimsoll_gpu_claim_devices{workload!=""}')).toHaveLength(2 * 5));
  });

  test("has every series that the alerts read", async () => {
    expect(unconfirmed("gpuMeter", (await meters[0].ask("/metrics")).body)).toEqual([]);
  });

  test("adds up device-hours and cost by cost centre, counting two replicas once", async () => {
    const flags = await period();
    const hours = (devices: number) => expect.closeTo((devices * SECONDS) / 3600, 9);

    const result = await fixture.plimsoll(...flags, "--format=json", '--match=cluster="prod"');
    expect(result).toSucceed();
    expect(JSON.parse(result.stdout)).toMatchObject({ coverage: 1 });
    expect(JSON.parse(result.stdout).rows).toEqual([
      { costCentre: "0815", class: "l4", deviceHours: hours(1) },
      { costCentre: "4711", class: "h100", deviceHours: hours(3), cost: hours(3 * 3.6), currency: "EUR" },
      { costCentre: "4711", class: "instinct", deviceHours: hours(2) },
    ]);

    const lines = (await fixture.plimsoll(...flags, "--format=csv", "--by=workload")).stdout.split("\r\n");
    expect(lines.map((line) => line.split(",").slice(2).join())).toEqual([
      "cost_centre,namespace,workload,class,device_hours,cost,currency",
      "0815,trial,Deployment/notebooks,l4,0.001111,,",
      "4711,fraud,Deployment/ranking,instinct,0.002222,,",
      "4711,fraud,Deployment/training,h100,0.003333,0.012,EUR",
      "",
    ]);

    const elsewhere = await fixture.plimsoll(...flags, '--match=cluster="test"');
    expect(elsewhere).toMatchObject({
      exitCode: 2,
      stdout: "",
      stderr: expect.stringContaining("Nothing was metered"),
    });
  });

  test("follows a released claim and a new price, with one replica gone", async () => {
    await meters[0].stop();
    await fixture.api.patch("/apis/apps/v1/namespaces/fraud/deployments/ranking", { spec: { replicas: 0 } });
    await fixture.api.patch(`${DRA}/deviceclasses/h100`, {
      metadata: { annotations: { "plimsoll/hourly-price": "900 CHF" } },
    });
    await until(async () => {
      expect(await ask("plimsoll_gpu_claim_devices")).toHaveLength(4);
      expect(await ask('plimsoll_gpu_claim_cost_per_hour{currency="CHF"}')).toHaveLength(3);
    });

    const { stdout } = await fixture.plimsoll(...(await period()));
    expect(stdout).toMatch(/^4711 +h100 +0\.00 +3\.00 +CHF$/m);
    expect(stdout).not.toContain("instinct");
  });

  test("says so when a part of the period was not metered", async () => {
    const from = new Date(Date.now() - 2 * 86_400_000).toISOString().slice(0, 10);
    const result = await fixture.plimsoll("gpu", "usage", `--prometheus=${address}`, `--from=${from}`, "--step=5");
    expect(result).toMatchObject({
      exitCode: 2,
      stdout: expect.stringContaining("h100"),
      stderr: expect.stringContaining("Only 0% of the period"),
    });
  });
}
