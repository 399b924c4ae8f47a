import { cluster, type LabGuest } from "../support";
import { on, restartMarkersOf } from "./observe";
import type { Stack } from "./stack";

export function removal(stack: Stack, guests: LabGuest[]) {
  const [first, second] = guests;
  const nodeNames = async () => (await cluster.get("nodes")).items.map(({ metadata }) => metadata.name);

  test("renaming the pool and its hosts resets nothing", async () => {
    const { hosts, ...rest } = stack.applied.pools.workers;
    const before = await Promise.all(guests.map(restartMarkersOf));

    const up = await stack.up({ pools: { general: { ...rest, hosts: { one: hosts.a, two: hosts.b } } } });

    expect(up).toSucceed();
    expect(up.output).toContain("workers-roster deleted");
    expect(await Promise.all(guests.map(restartMarkersOf))).toEqual(before);
    expect((await cluster.get("nodes", "--selector=plimsoll/pool=general")).items).toHaveLength(2);
  });

  test("removing both nodes at once is refused, and so is destroying the pool", async () => {
    for (const attempt of [
      () => stack.up(stack.withPool({ hosts: {} })),
      () => stack.project.destroy("--skip-preview"),
    ]) {
      const { exitCode, output } = await attempt();
      expect(exitCode).not.toBe(0);
      expect(output).toContain(
        `This would drain and reset 2 nodes (${first.name} ${second.name}), and maxRemovals is 1.`,
      );
    }
    expect(await nodeNames()).toEqual([first.name, second.name]);
  });

  test("a removed host is drained and reset, and leaves no Node", async () => {
    const { two } = stack.applied.pools.general.hosts;
    expect(await stack.up(stack.withPool({ hosts: { two } }))).toSucceed();

    expect(await nodeNames()).toEqual([second.name]);
    await on(first, "test ! -e /etc/kubernetes/kubelet.conf && ! systemctl is-active kubelet");
    expect(await on(first, "ctr --namespace k8s.io tasks list --quiet")).toBe("");
    const { items } = await cluster.get("pods", "--selector=app=shop");
    expect(items.map(({ spec }) => spec.nodeName)).toEqual([second.name, second.name]);
  });

  test("a dead host is removed too, and leaves no Node", async () => {
    await second.kill();
    const up = await stack.up(stack.withPool({ hosts: {} }));

    expect(up).toSucceed();
    expect(up.output).toContain(`${second.name} does not answer, so it was not reset.`);
    expect(await nodeNames()).toEqual([]);
  });

  test("the empty pool is destroyed, and leaves no record", async () => {
    expect(await stack.project.destroy("--skip-preview")).toSucceed();
    expect((await cluster.get("configmaps", "--namespace=kube-system", "--selector=plimsoll/pool-id")).items).toEqual(
      [],
    );
  });
}
