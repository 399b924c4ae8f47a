import { readFileSync } from "node:fs";
import { join } from "node:path";
import { satisfies } from "semver";
import { peerDependencies } from "../../../../package.json";
import { monitoringVersions } from "../../../../tools/toolchain/monitoring";
import { goModules, versions } from "../../../../tools/toolchain/versions";

it.each([
  ["pulumi", `github.com/pulumi/pulumi/pkg/v3 v${versions.pulumi}`],
  ["pulumi", `k8s.io/api v${versions.kubernetes.replace(/^1/, "0")}`],
  ["pulumi", goModules.pulumi.patch.module.replace("@", " ")],
  ["kubernetes", `k8s.io/kubernetes v${versions.kubernetes}`],
  ["kubernetes", `go.etcd.io/etcd/server/v3 v${versions.etcd}`],
  ["kwok", `sigs.k8s.io/kwok v${versions.kwok}`],
  ["registry", `github.com/google/go-containerregistry v${versions.registry}`],
  ["monitoring", `github.com/prometheus-operator/prometheus-operator v${monitoringVersions.operator}`],
  ["monitoring", `k8s.io/kube-state-metrics/v2 v${monitoringVersions.kubeStateMetrics}`],
] as const)("the %s module builds the version that is claimed: %s", (module, requirement) => {
  expect(readFileSync(join(goModules[module].folder, "go.mod"), "utf8")).toContain(`\t${requirement}`);
});

it("downloads a provider in the range that users are asked to have", () => {
  expect(satisfies(versions.kubernetesProvider, peerDependencies["@pulumi/kubernetes"])).toBe(true);
});
