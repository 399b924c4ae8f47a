import { cluster, eventually, type LabGuest } from "../support";
import { on } from "./observe";
import { askShop } from "./shop";
import { controlPlane, type Stack } from "./stack";

const KUBELET_CHAINS = /KUBE-(?:FIREWALL|IPTABLES-HINT|KUBELET-CANARY)\b/;

const lines = (text: string) => text.split("\n").filter(Boolean);

/** All that iptables or IPVS mode has on a guest. */
async function olderRules(guest: LabGuest): Promise<string[]> {
  const saved = await on(guest, "for tool in ip{,6}tables-{nft,legacy}-save; do $tool 2>/dev/null; done; true");
  const ipvs = await on(guest, "ipvsadm --save --numeric; ls /sys/class/net | grep kube-ipvs; true");
  // The guest has no ipset, but kube-proxy's image does.
  const inProxy = "chroot /proc/$(pgrep --exact kube-proxy)/root";
  const sets = await on(guest, `${inProxy} /usr/sbin/ipset list -name`);
  return [
    ...lines(saved).filter((line) => line.includes("KUBE-") && !KUBELET_CHAINS.test(line)),
    ...lines(ipvs),
    ...lines(sets),
  ];
}

async function expectMode(guest: LabGuest, mode: "ipvs" | "nftables"): Promise<void> {
  expect(await on(guest, "pgrep --count --exact kube-proxy; curl --silent 127.0.0.1:10249/proxyMode")).toBe(
    `1\n${mode}`,
  );
  const tables = await on(guest, "nft list tables");
  if (mode === "nftables") {
    expect(tables).toContain("table ip kube-proxy");
    expect(await olderRules(guest)).toEqual([]);
  } else {
    expect(tables).not.toContain("kube-proxy");
    expect(await olderRules(guest)).toEqual(expect.arrayContaining(["kube-ipvs0", "KUBE-CLUSTER-IP"]));
  }
  await eventually(async () => expect(await askShop(guest)).toBe("open"));
}

/** Starts from two nodes in IPVS mode with the shop open, and ends so. */
export function kubeProxy(stack: Stack, guests: LabGuest[]) {
  const [first, second] = guests;
  const up = (args?: object) =>
    stack.up({ ...stack.applied, proxy: args && { controlPlane, timeoutSeconds: 600, ...args } });

  test("one node goes from IPVS to nftables with no stale rule, and the other keeps its proxy", async () => {
    await expectMode(first, "ipvs");
    const untouched = await on(second, "pgrep --exact kube-proxy");

    expect(await up({ poolLabel: "kubernetes.io/hostname", pools: [first.name] })).toSucceed();
    await expectMode(first, "nftables");
    await expectMode(second, "ipvs");
    expect(await on(second, "pgrep --exact kube-proxy")).toBe(untouched);
  });

  test("the whole cluster follows, on kubeadm's own DaemonSet", async () => {
    expect(await up({})).toSucceed();
    for (const guest of guests) await expectMode(guest, "nftables");
    expect(
      (await cluster.get("daemonsets", "--namespace=kube-system", "--selector=plimsoll/kube-proxy")).items,
    ).toEqual([]);
  });

  test("removing the component goes back to IPVS", async () => {
    expect(await up()).toSucceed();
    for (const guest of guests) await expectMode(guest, "ipvs");
  });
}
