import { join } from "node:path";
import { newSshKey } from "../../../../tools/nodes/ssh";
import { cluster, eventually, scratchFolder, type LabGuest } from "../support";
import { audit, configzOf, expectInService, nodeOf, on, restartMarkersOf } from "./observe";
import { openShop } from "./shop";
import type { Stack } from "./stack";

export function steadyState(stack: Stack, guests: LabGuest[]) {
  const [first, second] = guests;
  const allSigns = () => Promise.all(guests.map(restartMarkersOf));

  test("a second up changes nothing", async () => {
    await stack.want(stack.applied);
    expect(await stack.project.up("--expect-no-changes")).toSucceed();
  });

  test("a new SSH key and new labels drain and restart nothing", async () => {
    const key = await newSshKey(join(scratchFolder(), "key"));
    for (const guest of guests) await on(guest, "cat >/home/ops/.ssh/authorized_keys", `${key.publicKey}\n`);
    const { ssh } = stack.applied.pools.workers;
    const before = await allSigns();

    const bastion = { privateKey: ssh.privateKey, ...ssh.bastion };
    const up = await stack.up(
      stack.withPool({ ssh: { ...ssh, bastion, privateKey: key.privateKey }, labels: { tier: "gold" }, taints: [] }),
    );
    for (const guest of guests) await on(guest, "cat /root/.ssh/authorized_keys >>/home/ops/.ssh/authorized_keys");

    expect(up).toSucceed();
    expect(up.output).toContain("workers:a:start updated");
    expect(await allSigns()).toEqual(before);
    const { metadata, spec } = await nodeOf(second);
    expect([metadata.labels.tier, spec.taints]).toEqual(["gold", undefined]);
  });

  test("the baseline survives a reboot", async () => {
    const { nodeInfo } = (await nodeOf(first)).status;
    await first.ssh("systemctl reboot");
    await eventually(async () => expect((await nodeOf(first)).status.nodeInfo.bootID).not.toBe(nodeInfo.bootID), 600);
    await eventually(() => expectInService(first, nodeInfo.kubeletVersion.slice(1)));

    const live =
      "stat -fc %T /sys/fs/cgroup; wc -l </proc/swaps; sysctl -n kernel.panic net.bridge.bridge-nf-call-iptables";
    expect(await on(first, live)).toBe("cgroup2fs\n1\n10\n1");
    expect(await on(first, "nft list table inet plimsoll")).toContain("policy drop");
    expect(await on(first, "auditctl -l")).toContain("-w /etc/kubernetes -p wa -k plimsoll");
    const report = await audit([first]);
    expect(report.drift).toEqual([]);
    expect(report).toSucceed();
    await openShop();
  });

  test("a serving certificate is approved again at renewal", async () => {
    const file = "/var/lib/kubelet/pki/kubelet-server-current.pem";
    const earlier = await on(second, `readlink ${file}`);
    await on(second, `rm ${file} && systemctl restart kubelet`);
    await eventually(async () => expect(await on(second, `readlink ${file}`)).not.toBe(earlier));
    await eventually(() => configzOf(second));
  });

  test("nodes audit finds drift, and a new revision repairs it on that node alone", async () => {
    // Not a sysctl that the kubelet checks: it may still be starting.
    const sysctl = "net.bridge.bridge-nf-call-ip6tables";
    await on(
      second,
      `sysctl ${sysctl}=0; nft add rule inet plimsoll input tcp dport 23 accept; apt-mark unhold kubelet`,
    );
    expect(await cluster.kubectl(["label", "node", second.name, "tier-"])).toSucceed();

    const report = await audit(guests);
    expect(report.exitCode).toBe(1);
    expect(report.drift).toEqual([
      `${second.name}: tier=gold is missing.`,
      `${second.name}: The firewall's live rules differ.`,
      `${second.name}: The sysctl ${sysctl} is 0, not 1.`,
      `${second.name}: kubelet is not pinned.`,
    ]);

    const untouched = (await restartMarkersOf(first)).processes;
    expect(await stack.up(stack.withPool({ revision: "repair" }))).toSucceed();
    expect(await audit(guests)).toSucceed();
    expect((await restartMarkersOf(first)).processes).toBe(untouched);
  });
}
