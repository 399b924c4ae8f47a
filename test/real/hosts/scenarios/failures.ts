import { cluster, lab, type LabGuest } from "../support";
import { firewall } from "./joining";
import { audit, expectInService, on, restartMarkersOf } from "./observe";
import { budget, openShop } from "./shop";
import type { Stack } from "./stack";

const PACKAGES_AND_SETTINGS = `dpkg --get-selections | grep hold; dpkg-query --show kubelet kubeadm kubectl containerd.io
  sha256sum /etc/kubernetes/kubelet.conf.d/* /var/lib/kubelet/config.yaml /etc/containerd/conf.d/* /etc/sysctl.d/*
  stat --format='%a %n' /usr/lib/systemd/system/kubelet.service{,.d/*}
  sysctl fs.inotify.max_user_watches; nft --stateless list table inet plimsoll`;

export function failures(stack: Stack, [first, second]: LabGuest[]) {
  /** Runs an `up` that must fail at the first node, leave it as it was, and not reach the second. */
  async function expectRolledBack(changes: object): Promise<string> {
    await openShop();
    const before = await on(first, PACKAGES_AND_SETTINGS);
    const { processes, pods } = await restartMarkersOf(second);
    const secondLog = await on(second, "stat --format=%y /var/lib/plimsoll/node/change/log");

    const up = await stack.up(stack.withPool(changes));

    expect(up.exitCode).not.toBe(0);
    expect(up.output).toContain(`${first.name} is as it was before.`);
    expect(await on(first, PACKAGES_AND_SETTINGS)).toBe(before);
    await expectInService(first, stack.applied.pools.workers.version);
    expect(await restartMarkersOf(second)).toMatchObject({ processes, pods: expect.arrayContaining(pods) });
    expect(await on(second, "stat --format=%y /var/lib/plimsoll/node/change/log")).toBe(secondLog);
    return up.output;
  }

  test("a broken kubelet setting rolls back, packages too, and leaves the second node untouched", async () => {
    const output = await expectRolledBack({
      version: lab.versions.current,
      sysctls: { "fs.inotify.max_user_watches": "424242" },
      kubeletConfig: "imageGCHighThresholdPercent: 150",
    });
    expect(output).toContain("Upgrading the node to 1.37");
    expect(output).toContain("imageGCHighThresholdPercent");
  });

  test("a firewall that locks us out is undone", async () => {
    const elsewhere = { sshFrom: ["192.0.2.1/32"], clusterRanges: [firewall.clusterRanges[1]] };
    expect(await expectRolledBack({ firewall: elsewhere })).toContain(
      "No SSH connection came through the new firewall",
    );
  });

  test("a blocked drain times out and uncordons", async () => {
    // One pod on each node again, and neither may go.
    expect(await cluster.kubectl(["delete", "deployment", "shop", "--cascade=foreground"])).toSucceed();
    await openShop();

    expect(await cluster.apply(budget(2))).toSucceed();
    const before = await restartMarkersOf(first);

    const up = await stack.up(stack.withPool({ kubeletConfig: "maxPods: 99", drain: { timeoutSeconds: 20 } }));

    expect(up.exitCode).not.toBe(0);
    expect(up.output).toMatch(/default\/shop-\S+: Cannot evict pod as it would violate the pod's disruption budget/);
    expect(up.output).toContain("The drain did not end within 20 s");
    await expectInService(first, stack.applied.pools.workers.version);
    expect(await restartMarkersOf(first)).toEqual(before);
    await openShop();
  });

  test("going back to the earlier arguments leaves no trace of the failures", async () => {
    const before = await restartMarkersOf(first);
    expect(await stack.up(stack.applied)).toSucceed();
    expect(await restartMarkersOf(first)).toEqual(before);
    expect(await audit([first])).toSucceed();
  });
}
