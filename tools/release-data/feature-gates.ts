import { existsSync } from "node:fs";
import { join } from "node:path";
import { isDeepStrictEqual } from "node:util";
import type { GateChange, GateState } from "../../lib/kubernetes/releases/feature-gates";
import type { Minor } from "../../lib/kubernetes/version";
import { gateNames, readGateDependencies, readGateStates } from "./gate-source";
import { moduleFolder, readGoCode } from "./go-modules";
import { RELEASES, type Release } from "./releases";

/** Where the modules that every component links declare their gates. */
const STAGING_FILES = {
  apiserver: ["pkg/features/kube_features.go"],
  "apiextensions-apiserver": ["pkg/features/kube_features.go"],
  "client-go": ["features/known_features.go"],
  "controller-manager": ["pkg/features/kube_features.go"],
  "component-base": [
    "logs/api/v1/kube_features.go",
    "metrics/features/kube_features.go",
    "zpages/features/kube_features.go",
  ],
};
const KUBERNETES_FILES = ["pkg/features/kube_features.go", "pkg/features/versioned_kube_features.go"];
const KUBEADM_FILES = ["cmd/kubeadm/app/features/features.go"];

type Gates = Map<string, GateState>;

interface Snapshot {
  minor: Minor;
  gates: Gates;
}

/** The history of each gate of the control plane, the kubelet and kube-proxy. */
export function generateFeatureGates(): Map<string, GateChange[]> {
  return histories(RELEASES.map((release) => ({ minor: release.minor, gates: readComponentGates(release) })));
}

/** The history of each of kubeadm's own gates. It declares locks but never enforces them, so they are left out. */
export function generateKubeadmGates(): Map<string, GateChange[]> {
  return histories(
    RELEASES.map((release) => {
      const code = readFiles("kubernetes", release.kubernetes, KUBEADM_FILES);
      const nameOf = gateNames(code);
      const gates: Gates = new Map();
      for (const [constant, state] of readGateStates(code, release.minor)) {
        gates.set(nameOf(constant), { stage: state.stage, default: state.default });
      }
      return { minor: release.minor, gates };
    }),
  );
}

function readComponentGates(release: Release): Gates {
  const ownCode = readFiles("kubernetes", release.kubernetes, KUBERNETES_FILES);
  const stagingCode = Object.entries(STAGING_FILES)
    .map(([module, files]) => readFiles(module, release.staging, files))
    .join("\n");
  const nameOf = gateNames(ownCode + stagingCode);
  const read = (code: string): Gates =>
    new Map([...readGateStates(code, release.minor)].map(([constant, state]) => [nameOf(constant), state]));

  const all = new Map([...read(ownCode), ...read(stagingCode)]);
  for (const [constant, needs] of readGateDependencies(ownCode)) {
    const state = all.get(nameOf(constant));
    if (state && needs.length > 0) all.set(nameOf(constant), { ...state, needs: needs.map(nameOf).sort() });
  }
  return all;
}

function histories(snapshots: Snapshot[]): Map<string, GateChange[]> {
  const changes = new Map<string, GateChange[]>();
  let before: Gates = new Map();
  for (const { minor, gates } of snapshots) {
    for (const name of new Set([...before.keys(), ...gates.keys()])) {
      const state = gates.get(name);
      if (isDeepStrictEqual(state, before.get(name))) continue;
      const change = { since: minor, ...(state ?? { stage: "removed" as const }) };
      changes.set(name, [...(changes.get(name) ?? []), change]);
    }
    before = gates;
  }
  return changes;
}

/** Files come and go between releases, but a module with none of them has moved its gates. */
function readFiles(module: string, version: string, paths: string[]): string {
  const files = paths.map((path) => join(moduleFolder(module, version), path)).filter((file) => existsSync(file));
  if (files.length === 0) {
    // The client gained gates of its own only in 1.30.
    if (module === "client-go" && version.startsWith("v0.29.")) return "";
    throw new Error(`k8s.io/${module}@${version} has no ${paths.join(" or ")}. Find where its gates moved to.`);
  }
  return files.map(readGoCode).join("\n");
}
