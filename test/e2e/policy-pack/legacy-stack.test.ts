import { cluster, pulumiProject } from "../../support";

const PLANTED_FAULTS = [
  /\[kube-proxy-mode\] data\["config.conf"\]\.mode: .*IPVS.*\n\s*Fix: .*nftables/,
  /\[cgroup-v1\] data\.kubelet\.failCgroupV1: .*\n\s*Fix: .*unified_cgroup_hierarchy=1/,
  /\[static-pod-api-reference\] spec\.containers\[0\]\.envFrom\[0\]\.secretRef: .*Secret.*\n\s*Fix: /,
  /\[removed-api\] apiVersion: .*VolumeAttributesClass was removed in 1\.37.*\n\s*Fix: Use storage\.k8s\.io\/v1\./,
  /\[host-path\] spec\.template\.spec\.volumes\[0\]\.hostPath\.path: .*root.*\n\s*Fix: /,
  /\[resource-requests\] spec\.template\.spec\.containers\[0\]\.resources\.requests: .*\n\s*Fix: /,
];

test.each([
  ["with no cluster", undefined],
  ["against the API server", cluster],
])("a preview %s fails, and names every planted fault with its fix", async (_mode, cluster) => {
  const project = await pulumiProject({ folder: "stacks/legacy", pack: true, cluster });
  const preview = await project.preview();
  for (const fault of PLANTED_FAULTS) expect(preview.output).toMatch(fault);
  expect(preview.output).toMatch(
    /Plimsoll: target 1\.37, profile default\. Settings:\s+target 1\.37, from plimsoll\.yaml/,
  );
  expect(preview.output).toContain("6 objects seen: 0 passed, 6 failed");
  expect(preview.exitCode).not.toBe(0);
});

test("`pulumi up` creates nothing", async () => {
  const project = await pulumiProject({ folder: "stacks/legacy", pack: true, cluster });
  const up = await project.up();
  expect(up.output).toContain("[kube-proxy-mode]");
  expect(up.exitCode).not.toBe(0);
  expect(await project.state()).toEqual([]);

  const { items } = await cluster.get(
    "configmaps,pods,daemonsets,deployments,volumeattributesclasses",
    "--all-namespaces",
  );
  const planted = ["kube-proxy", "kubelet-config", "etcd-backup", "fast", "node-agent", "reports"];
  expect(items.map((item) => item.metadata.name).filter((name) => planted.includes(name))).toEqual([]);
});
