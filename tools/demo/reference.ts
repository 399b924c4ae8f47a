import { createHash, randomUUID } from "node:crypto";
import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join, relative } from "node:path";
import { checkout } from "../checkout";
import { LocalStack, type Destination } from "../local-stack";
import { recordedChange } from "./change";
import type { ChosenCluster } from "./kubeconfig";
import { heading, outcome, typed } from "./narrate";
import { showPulumi } from "./pulumi-output";
import { STACK, stackHome, workspace } from "./workspace";

const TITLE = "2 of 2: the reference stack, under the same pack";

export async function renderReferenceStack(bin: string): Promise<void> {
  heading(TITLE, "stacks/reference is made of Plimsoll's components. With no cluster, it renders manifests.");
  const home = stackHome("reference-rendered");
  const renderTo = join(workspace, "rendered");

  // Pulumi writes only what changed since its state. So if the last run was cut short, or its files have since been
  // removed or moved, start afresh.
  const receipt = join(home, "rendered.json");
  if (!existsSync(receipt) || readFileSync(receipt, "utf8") !== JSON.stringify(manifestsIn(renderTo))) {
    for (const folder of [home, renderTo]) rmSync(folder, { recursive: true, force: true });
  }
  rmSync(receipt, { force: true });
  await change(await openStack(bin, home, { renderTo }), home);
  const manifests = manifestsIn(renderTo);
  writeFileSync(receipt, JSON.stringify(manifests));
  outcome(`Passed. Its ${manifests.length} manifests are in ${relative(checkout, renderTo)}/.`);
}

export async function deployReferenceStack(bin: string, cluster: ChosenCluster): Promise<void> {
  heading(TITLE, `Deploying stacks/reference to ${describe(cluster)}.`);
  const home = homeFor(cluster);
  await change(await openStack(bin, home, { kubeconfig: cluster.kubeconfig }), home, cluster);
  outcome(`Passed, and running. Its state is in ${relative(checkout, home)}/: keep that until you remove the stack.`);
}

export async function destroyReferenceStack(bin: string, cluster: ChosenCluster): Promise<void> {
  const home = homeFor(cluster);
  if (!existsSync(home)) throw new Error(`This checkout has deployed nothing to ${describe(cluster)}.`);
  heading("Removing the reference stack", `From ${describe(cluster)}.`);
  const stack = await openStack(bin, home, { kubeconfig: cluster.kubeconfig });
  typed("pulumi destroy");
  const exitCode = await showPulumi(stack, ["destroy", "--yes"]);
  if (exitCode !== 0) throw new Error("The reference stack was not removed. Pulumi's error is above.");
  outcome("Removed.");
}

const describe = ({ context, server }: ChosenCluster) => `${server} (context ${context})`;

/** One state for each API server, so that what was made in one cluster is never looked for in another. */
function homeFor({ server }: ChosenCluster): string {
  return stackHome(`reference-${createHash("sha256").update(server).digest("hex").slice(0, 12)}`);
}

function openStack(bin: string, home: string, destination: Destination): Promise<LocalStack> {
  const passphraseFile = join(home, "passphrase");
  mkdirSync(home, { recursive: true });
  if (!existsSync(passphraseFile)) writeFileSync(passphraseFile, randomUUID(), { mode: 0o600 });
  const passphrase = readFileSync(passphraseFile, "utf8");
  return LocalStack.open({ project: checkout, home, bin, stack: STACK, destination, passphrase });
}

async function change(stack: LocalStack, home: string, cluster?: ChosenCluster): Promise<void> {
  await recordedChange(stack, home, cluster);

  // Given a folder as `main`, Pulumi runs the nearest package.json's entry instead, which passes any pack.
  const state = JSON.parse(await stack.manage(["stack", "export"])) as {
    deployment: { resources?: { type: string }[] };
  };
  if (!state.deployment.resources?.some(({ type }) => type.startsWith("kubernetes:"))) {
    throw new Error("The reference stack made no Kubernetes object. Check that `main` in Pulumi.yaml names its file.");
  }
}

function manifestsIn(folder: string): string[] {
  const names = existsSync(folder) ? readdirSync(folder, { recursive: true, encoding: "utf8" }) : [];
  return names
    .filter((name) => name.endsWith(".yaml"))
    .map((name) => join(folder, name))
    .sort();
}
