import { readFileSync } from "node:fs";
import { join } from "node:path";
import { guestGoModules, guestVersions } from "../../../../tools/nodes/programs";

it.each([
  ["containerd", "github.com/containerd/containerd/v2"],
  ["networkPolicies", "sigs.k8s.io/kube-network-policies"],
] as const)("the %s module builds the version that is claimed", (name, module) => {
  const pins = readFileSync(join(guestGoModules[name].folder, "go.mod"), "utf8");
  expect(pins).toContain(`\t${module} v${guestVersions[name]}`);
});
