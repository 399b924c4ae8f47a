import { readFileSync } from "node:fs";
import { join } from "node:path";
import { guestGoModules, guestVersions, releases } from "../../../../tools/nodes/programs";

it.each([
  ["containerd", `github.com/containerd/containerd/v2 v${guestVersions.containerd}`],
  ["networkPolicies", `sigs.k8s.io/kube-network-policies v${guestVersions.networkPolicies}`],
  ["nodeTools", `sigs.k8s.io/cri-tools v${guestVersions.crictl}`],
  ["nodeTools", `go.etcd.io/etcd/etcdutl/v3 v${releases.current.etcd.version}`],
  ["previousKubernetes", `k8s.io/kubernetes v${releases.previous.version}`],
  ["previousKubernetes", `go.etcd.io/etcd/server/v3 v${releases.previous.etcd.version}`],
] as const)("the %s module builds the version that is claimed: %s", (module, requirement) => {
  expect(readFileSync(join(guestGoModules[module].folder, "go.mod"), "utf8")).toContain(`\t${requirement}`);
});
