import { cluster, eventually, lab, type LabGuest } from "../support";
import { configzOf, expectInService, nodeOf, on } from "./observe";
import { openShop, whileAskingShop } from "./shop";
import type { Stack } from "./stack";

export function rolling(stack: Stack, guests: LabGuest[]) {
  const [first] = guests;

  test("the pool goes up one minor while a budgeted Service answers every request", async () => {
    await openShop();
    for (const guest of guests) await expectInService(guest, lab.versions.previous);
    const earlierPods = (await cluster.get("pods", "--selector=app=shop")).items.map(({ metadata }) => metadata.name);

    const { result, requests, failures } = await whileAskingShop(guests, () =>
      stack.up(stack.withPool({ version: lab.versions.current })),
    );

    expect(result).toSucceed();
    console.log(`The shop answered ${requests - failures.length} of ${requests} requests.`);
    expect(failures).toEqual([]);
    expect(requests).toBeGreaterThan(guests.length);
    for (const guest of guests) {
      await expectInService(guest, lab.versions.current);
      expect((await nodeOf(guest)).metadata.labels["plimsoll/kubelet-version"]).toBe("1.37");
    }
    const pods = (await cluster.get("pods", "--selector=app=shop")).items.map(({ metadata }) => metadata.name);
    expect(pods.filter((name) => earlierPods.includes(name))).toEqual([]);
  });

  test("a run that is killed resumes, even if its host then loses power", async () => {
    const wanted = stack.withPool({ kubeletConfig: "maxPods: 98" });
    await stack.want(wanted);
    const isCordoned = async () => expect((await nodeOf(first)).spec.unschedulable).toBe(true);
    await stack.project.killedUp(() => eventually(isCordoned, 600), "--skip-preview");
    await first.kill();
    await first.start();

    expect(await stack.up(wanted)).toSucceed();

    for (const guest of guests) {
      await expectInService(guest, wanted.pools.workers.version);
      expect((await configzOf(guest)).maxPods).toBe(98);
    }
    await on(first, "test ! -e /var/lib/plimsoll/node/undo");
  });
}
