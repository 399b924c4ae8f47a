// The other files rely on these. If one fails, the fault is the test cluster's.
import { cluster, mustRun, nodes } from "./support";

it("has ready nodes with kubelet 1.37, containerd 2 and Debian 13", async () => {
  const { items } = await cluster.get("nodes");
  expect(items.map(({ metadata }) => metadata.name)).toEqual([...nodes.keys()]);
  for (const { status } of items) {
    expect(status.conditions).toContainEqual(expect.objectContaining({ type: "Ready", status: "True" }));
    expect(status.nodeInfo).toMatchObject({
      kubeletVersion: expect.stringMatching(/^v1\.37\./),
      containerRuntimeVersion: expect.stringMatching(/^containerd:\/\/v?2\./),
      osImage: expect.stringContaining("Debian GNU/Linux 13"),
    });
  }
});

it.each([...nodes])("%s answers over SSH, on cgroup v2, with kube-proxy's nftables rules", async (_, guest) => {
  expect((await guest.ssh("stat --file-system --format=%T /sys/fs/cgroup")).output).toBe("cgroup2fs\n");
  expect((await guest.ssh("nft list table ip kube-proxy")).output).toContain("kube-system/kube-dns");
});

it("restricts what a node may do, which a signer relies on", async () => {
  const label = ["label", "node/node-1", "node-restriction.kubernetes.io/zone=a", "--dry-run=server"];
  const { stderr } = await cluster.kubectl([...label, "--as=system:node:node-1", "--as-group=system:nodes"]);
  expect(stderr).toContain("is not allowed to modify labels");
});

it("has no route out", async () => {
  const links = JSON.parse(await mustRun("ip", ["-json", "link"])).map(({ ifname }) => ifname);
  expect(links.filter((name) => !/^(lo|guests|tap\d+)$/.test(name))).toEqual([]);
  expect(await mustRun("ip", ["route", "show", "default"])).toBe("");
});
