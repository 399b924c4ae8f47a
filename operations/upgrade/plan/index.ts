import { readFileSync } from "node:fs";
import { dirname, relative, resolve } from "node:path";
import { connect, type ClusterAddress } from "../../../lib/client/kubeconfig";
import { takeInventory } from "../../inventory/cluster";
import { liveRisks } from "./live-risks";
import { Change } from "../../evidence/record/change";
import { RefusalError } from "../../evidence/record/errors";
import { assessment as recorded, type Plan } from "../../evidence/record/schema";
import { formatMinor, parseMinor, type Minor } from "../../../lib/kubernetes/version";
import { UsageError } from "../../../lib/util/errors";
import { readValidated } from "../../../policy-pack/config/read-file";
import { requireMinor } from "../../../policy-pack/config/target";
import { realPathOf } from "../../../lib/util/paths";
import { isDefaultProvider, preview, type EngineControls } from "../../pulumi/engine";
import { withScratchFile } from "../../../lib/util/scratch-file";
import { readAttachment, risksInTests } from "./attachments";
import { changeSchema } from "./change-schema";
import { rendersToFiles, requireDefaultProviderAt, risksInProviders } from "../stack/providers";
import { openWriterWithPending } from "../../evidence/record/pending-results";
import { defaultProxyMode, pathBetween, risksInAddOns } from "./upgrade-path";
import { SavedPlans } from "../stack/saved-plans";
import { fingerprintStack, type StackSnapshot, type StackOptions } from "../stack/fingerprint";

export interface PlanOptions extends StackOptions, ClusterAddress, EngineControls {
  readonly stack: string;
  /** False for a stack that only renders manifests, or that creates its cluster. */
  readonly cluster: boolean;
}

export async function makePlan(changeFile: string, options: PlanOptions): Promise<Change> {
  const { tests: testFiles, addOns, version, proxyMode, ...request } = readValidated(changeFile, changeSchema);
  const writer = openWriterWithPending(options);
  writer.checkRoleFor("plan");
  const attached = testFiles.map((file) => realPathOf(resolve(dirname(changeFile), file)));
  const snapshot = await fingerprintStack(options.stack, options);
  const { project, code, secrets } = snapshot;
  const tests = attached.map((file) => readAttachment(file, relative(code.root, file), secrets));

  const { settings } = snapshot.policy;
  const target = parseMinor(version ?? "") ?? settings.target;
  const client = options.cluster ? await connect(options) : undefined;
  const inventory = client && (await takeInventory(client, { addOns: settings.addOns, target }));
  if (inventory && !inventory.id)
    throw new UsageError(
      `A plan must know its cluster by the namespace kube-system, which "${inventory.context}" does not let you list.`,
    );
  const { steps, assessment, savedPlan, providers } = await previewAndSavePlan(snapshot, options);
  const byDefaultProvider = inventory && !rendersToFiles(snapshot) && providers.some(isDefaultProvider);
  if (byDefaultProvider) await requireDefaultProviderAt(snapshot, inventory);
  const from = parseMinor(inventory?.version ?? "") ?? settings.cluster.version;
  const to = validateTargetVersion(version ?? assessment.target, from, assessment.target);
  const risks =
    client && inventory
      ? [
          ...(await liveRisks(client, inventory, to)),
          ...risksInAddOns(inventory.addOns, addOns, target),
          ...risksInProviders(providers),
        ]
      : [NO_CLUSTER];

  const { fingerprint, files } = snapshot.withoutAttachments(tests);
  const plan: Plan = secrets.redact({
    kind: "plan",
    ...request,
    project: project.name,
    stack: project.stack,
    expected: { version: version ?? assessment.target, proxyMode: proxyMode ?? defaultProxyMode(inventory) },
    fingerprint: { ...fingerprint, savedPlan: new SavedPlans(options.plans).save(savedPlan, files) },
    commit: code.commit(files),
    ...{ inventory, byDefaultProvider, path: pathBetween(from, to), steps, assessment },
    risks: [...risks, ...risksInTests(tests)],
    addOnRanges: addOns,
    tests: tests.map(({ name, digest, results }) => ({ name, digest, results })),
  });
  // The record is read again after the slow preview, so that attachments are not written if its folder has gone.
  writer.read();
  for (const { bytes } of tests) writer.store.addAttachment(bytes);
  return new Change({ ...writer.append(plan), content: plan });
}

const NO_CLUSTER = { kind: "not-inspected", subject: "cluster", detail: "The plan was made with no cluster." } as const;

function previewAndSavePlan({ project, secrets }: StackSnapshot, controls: EngineControls) {
  return withScratchFile(async (file) => {
    const { succeeded, steps, assessment, providers } = secrets.redactResult(await preview(project, controls, file));
    if (!succeeded)
      throw new RefusalError("The preview did not pass, so there is no plan. Pulumi's reasons are above.");
    if (!assessment) throw new UsageError("The preview ended without the policy pack's findings, so there is no plan.");
    return { steps, providers, assessment: recorded.parse(assessment), savedPlan: readFileSync(file) };
  });
}

function validateTargetVersion(version: string, from: Minor | undefined, packTarget: string): Minor {
  const to = requireMinor(version, "The change's version");
  if (to > requireMinor(packTarget, "The pack's target")) {
    throw new RefusalError(
      `The change goes to ${version}, but the pack judged the program for ${packTarget}. Set plimsoll:target to ${formatMinor(to)}.`,
    );
  }
  if (from !== undefined && to < from) {
    throw new RefusalError(
      `The cluster runs ${formatMinor(from)}, and Kubernetes cannot go back to ${version}. Correct the change's \`version\`, or plimsoll:target.`,
    );
  }
  return to;
}
