import { existsSync } from "node:fs";
import { readFile, rm } from "node:fs/promises";
import { join } from "node:path";
import { checkout, plimsollCommand, policyPack } from "../checkout";
import { LocalStack } from "../local-stack";
import { run } from "../run";
import { heading, outcome, typed } from "./narrate";
import { showPulumi } from "./pulumi-output";
import { requireRefusal, type EngineEvent } from "./refusal";
import { stackHome } from "./workspace";

const PLANTED_FAULTS = [
  "kube-proxy-mode",
  "cgroup-v1",
  "static-pod-api-reference",
  "removed-api",
  "host-path",
  "resource-requests",
];

/** The same faults as plain YAML. This needs no Pulumi, so there is something to read while Pulumi is built. */
export async function checkLegacyManifests(): Promise<void> {
  heading("While you wait", "Pulumi has to be built first. `plimsoll check` runs the same rules without it.");
  const args = ["check", "stacks/legacy/manifests", "--config", "stacks/legacy/plimsoll.yaml"];
  typed(`plimsoll ${args.join(" ")}`);
  const { exitCode } = await run(process.execPath, [plimsollCommand, ...args], { cwd: checkout, attached: true });
  if (exitCode !== 1) throw new Error(`plimsoll check must block these manifests, but it exited with ${exitCode}.`);
  heading("Building Pulumi");
}

/** Never given a cluster: this stack is only there to be refused. */
export async function previewLegacyStack(bin: string): Promise<void> {
  heading(
    "1 of 2: a neglected stack meets Kubernetes 1.37",
    "stacks/legacy worked for years. The policy pack should refuse it, and say why.",
  );
  const home = stackHome("legacy");
  await rm(home, { recursive: true, force: true });
  const stack = await LocalStack.open({
    project: join(checkout, "stacks/legacy"),
    home,
    bin,
    stack: "demo",
    destination: { renderTo: join(home, "rendered") },
    passphrase: "",
    // Unlocks --event-log.
    env: { PULUMI_DEBUG_COMMANDS: "true" },
  });

  typed('pulumi preview --policy-pack "$(npx plimsoll policy-pack)"');
  const log = join(home, "events.jsonl");
  const exitCode = await showPulumi(stack, ["preview", "--policy-pack", policyPack, "--event-log", log]);
  requireRefusal(exitCode, await readEvents(log), PLANTED_FAULTS);
  outcome(`Refused, as it should be. All ${PLANTED_FAULTS.length} kinds of fault were caught before anything changed.`);
}

async function readEvents(log: string): Promise<EngineEvent[]> {
  const lines = existsSync(log) ? (await readFile(log, "utf8")).split("\n") : [];
  return lines.filter(Boolean).map((line) => JSON.parse(line) as EngineEvent);
}
