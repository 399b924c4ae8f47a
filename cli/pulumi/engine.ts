import { existsSync, readFileSync } from "node:fs";
import {
  CommandError,
  LocalWorkspace,
  Stack,
  type EngineEvent,
  type StepEventMetadata,
} from "@pulumi/pulumi/automation";
import type { Step } from "../../evidence/schema";
import type { Assessment } from "../../policy-pack/finding";
import { POLICY_PACK } from "../package";
import { withScratchFile } from "../scratch";
import { progressTo } from "./progress";
import type { PulumiProject } from "./project";

export interface Run {
  readonly succeeded: boolean;
  readonly steps: Step[];
  readonly failed: string[];
  /** The URNs of the Kubernetes providers that it used. */
  readonly providers: string[];
  /** Absent if the pack did not get to its end. */
  readonly assessment?: Assessment;
}

/** A replacement is three steps, of which `replace` stands for all. */
const NOT_A_CHANGE = /^(?:same|read|refresh|create-replacement|delete-replaced|read-replacement|discard-replaced)$/;

/** Pulumi's own count leaves out default providers too. */
const isChange = ({ op, urn }: StepEventMetadata) => !NOT_A_CHANGE.test(op) && !isDefaultProvider(urn);

/** That one goes by the stack's config, or else by the environment in which Pulumi runs. */
export const isDefaultProvider = (urn: string) => /::pulumi:providers:[^:]+::default(?:_|$)/.test(urn);

/** Previews under the pack, and saves Pulumi's plan if given a file for it. */
export function preview(project: PulumiProject, savedPlan?: string): Promise<Run> {
  return withScratchFile((file) =>
    operate(project, true, file, (stack, options) => stack.preview({ ...options, plan: savedPlan })),
  );
}

/** Updates under the pack, held to the saved plan. */
export function update(project: PulumiProject, savedPlan: string, message: string): Promise<Run> {
  return withScratchFile((file) =>
    operate(project, false, file, (stack, options) => stack.up({ ...options, plan: savedPlan, message })),
  );
}

type Operation = (
  stack: Stack,
  options: Parameters<Stack["preview"]>[0] & Parameters<Stack["up"]>[0],
) => Promise<unknown>;

async function operate(
  project: PulumiProject,
  isPreview: boolean,
  assessmentFile: string,
  operation: Operation,
): Promise<Run> {
  const progress = progressTo(console.error);
  const [steps, failed, providers] = [[] as Step[], new Set<string>(), new Set<string>()];
  function onEvent({ resourcePreEvent, resOutputsEvent, resOpFailedEvent }: EngineEvent): void {
    const { metadata, planning = false } = (isPreview ? resourcePreEvent : resOutputsEvent) ?? {};
    if (metadata && planning === isPreview && isChange(metadata)) steps.push(stepOf(metadata));
    if (metadata?.type.startsWith("kubernetes:") && metadata.provider)
      providers.add(metadata.provider.replace(/::[^:]*$/, ""));
    if (resOpFailedEvent) failed.add(resOpFailedEvent.metadata.urn);
  }

  // Pulumi winds down by itself, and how it ended must still be recorded. It gets a terminal's Ctrl-C directly.
  const stop = new AbortController();
  const [onInterrupt, onTerminate] = [() => undefined, () => stop.abort()];
  process.on("SIGINT", onInterrupt).on("SIGTERM", onTerminate);
  const outcome = { succeeded: false };
  try {
    const stack = await openStack(
      project,
      assessmentFile,
      isPreview ? [] : ["--skip-preview=false"],
      () => (outcome.succeeded = true),
    );
    await operation(stack, {
      ...{ policyPacks: [POLICY_PACK], configFile: project.settingsFile, signal: stop.signal },
      ...{ color: "never", suppressProgress: true, onOutput: progress.write, onError: progress.write, onEvent },
    }).catch((error: unknown) => {
      // Pulumi has shown its own error.
      if (!(error instanceof CommandError)) throw error;
    });
    return {
      ...outcome,
      steps,
      failed: [...failed],
      providers: [...providers],
      assessment: readAssessment(assessmentFile, isPreview),
    };
  } finally {
    process.off("SIGINT", onInterrupt).off("SIGTERM", onTerminate);
    await progress.end();
  }
}

async function openStack(
  { folder, stack }: PulumiProject,
  assessmentFile: string,
  flags: string[],
  onSuccess: () => void,
): Promise<Stack> {
  const envVars = {
    ...{ PLIMSOLL_ASSESSMENT_FILE: assessmentFile, PULUMI_EXPERIMENTAL: "true" },
    // The program is the requester's, and the key may be an operator's.
    ...{ PLIMSOLL_KEY: "", PLIMSOLL_KEY_PASSPHRASE: "" },
  };
  const workspace = Object.assign(await LocalWorkspace.create({ workDir: folder, envVars }), {
    // It would leave this stack as the one that the user's next `pulumi up` goes to.
    selectStack: () => Promise.resolve(),
    // `up()` always passes --skip-preview, and then the pack and the plan could refuse only halfway through the update.
    // These flags come later, and so prevail. They are for the first command alone.
    serializeArgsForOp: () => Promise.resolve(flags.splice(0)),
    // `up()` also throws if reading the outputs fails afterwards.
    postCommandCallback: () => Promise.resolve(onSuccess()),
  });
  return Stack.select(stack, workspace);
}

function stepOf({ op, urn, detailedDiff, diffs }: StepEventMetadata): Step {
  const paths = Object.keys(detailedDiff ?? {});
  return { operation: op, urn, paths: paths.length > 0 ? paths : (diffs ?? []) };
}

function readAssessment(file: string, ofPreview: boolean): Assessment | undefined {
  if (!existsSync(file)) return undefined;
  const { isPreview, ...assessment } = JSON.parse(readFileSync(file, "utf8")) as Assessment & { isPreview: boolean };
  return isPreview === ofPreview ? assessment : undefined;
}
