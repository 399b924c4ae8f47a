import { existsSync } from "node:fs";
import { join } from "node:path";
import { isDeepStrictEqual } from "node:util";
import type { GateChange, GateState } from "../../lib/kubernetes/releases/feature-gates";
import type { Minor } from "../../lib/kubernetes/version";
import { gateNames, readGateDependencies, readGateStates } from "./gate-source";
import { moduleFolder, readGoCode } from "./go-modules";
import { RELEASES, type Release, isProvisional } from "./releases";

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
  provisional: boolean;
}

/** The history of each gate of the control plane, the kubelet and kube-proxy. */
export function generateFeatureGates(): Map<string, GateChange[]> {
  const snapshots: Snapshot[] = [];
  let stagingBefore: Gates = new Map();
  for (const release of RELEASES) {
    const { minor } = release;
    const { all, staging } = readComponentGates(release);
    if (isProvisional(release)) {
      const gates = confirmedGates(snapshots.at(-1)?.gates, stagingBefore, staging, all);
      snapshots.push({ minor, gates, provisional: false });
    }
    snapshots.push({ minor, gates: all, provisional: isProvisional(release) });
    stagingBefore = staging;
  }
  return histories(snapshots);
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
      return { minor: release.minor, gates, provisional: isProvisional(release) };
    }),
  );
}

function readComponentGates(release: Release): { all: Gates; staging: Gates } {
  const ownCode = readFiles("kubernetes", release.kubernetes, KUBERNETES_FILES);
  const stagingCode = Object.entries(STAGING_FILES)
    .map(([module, files]) => readFiles(module, release.staging, files))
    .join("\n");
  const nameOf = gateNames(ownCode + stagingCode);
  const read = (code: string): Gates =>
    new Map([...readGateStates(code, release.minor)].map(([constant, state]) => [nameOf(constant), state]));

  const staging = read(stagingCode);
  const all = new Map([...read(ownCode), ...staging]);
  for (const [constant, needs] of readGateDependencies(ownCode)) {
    const state = all.get(nameOf(constant));
    if (state && needs.length > 0) all.set(nameOf(constant), { ...state, needs: needs.map(nameOf).sort() });
  }
  return { all, staging };
}

/** The release before, changed only as the released staging modules say. */
function confirmedGates(before: Gates | undefined, stagingBefore: Gates, staging: Gates, candidate: Gates): Gates {
  const gates = new Map(before);
  for (const name of stagingBefore.keys()) if (!candidate.has(name)) gates.delete(name);
  for (const [name, state] of staging) {
    const needs = gates.get(name)?.needs;
    gates.set(name, { ...state, ...(needs && { needs }) });
  }
  return gates;
}

function histories(snapshots: Snapshot[]): Map<string, GateChange[]> {
  const changes = new Map<string, GateChange[]>();
  let before: Gates = new Map();
  for (const { minor, gates, provisional } of snapshots) {
    for (const name of new Set([...before.keys(), ...gates.keys()])) {
      const state = gates.get(name);
      if (isDeepStrictEqual(state, before.get(name))) continue;
      const change = { since: minor, ...(state ?? { stage: "removed" as const }), ...(provisional && { provisional }) };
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
