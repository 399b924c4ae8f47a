import { existsSync, readFileSync } from "node:fs";
import { LocalWorkspace, Stack, type EngineEvent, type StepEventMetadata } from "@pulumi/pulumi/automation";
import { parseJson } from "../../lib/util/json";
import { messageOf } from "../../lib/util/errors";
import type { SettingSource } from "../../policy-pack/config/sources";
import type { Assessment } from "../../policy-pack/engine/finding";
import { POLICY_PACK } from "../../lib/util/package";
import { withScratchFile } from "../../lib/util/scratch-file";
import { DetachedCommand, PulumiFailed } from "./detached-command";
import { refuseWeakeningOptions, whyNotEnforced } from "./policy-enforcement";
import { progressTo } from "./progress";
import type { PulumiProject } from "./project";
import { providerUrnOf } from "./state";
import type { Step } from "./steps";

type PackResult = Assessment & { readonly sources: readonly SettingSource[] };

/** How a caller follows and cancels a Pulumi preview or update. */
export interface EngineControls {
  /** Receives each line of Pulumi's output, and the reason if the run fails. */
  readonly onOutput?: (line: string) => void;
  /**
   * Called with true before Pulumi starts, and with false once its result has been handled. Pulumi outlives the calling
   * process, so in between the caller must cancel through the signals below and not exit.
   */
  readonly onRunning?: (isRunning: boolean) => void;
  /** Cancels Pulumi, which first finishes the steps that it has begun. */
  readonly signal?: AbortSignal;
  /** After `signal`, stops Pulumi at once. */
  readonly forceSignal?: AbortSignal;
}

export interface EngineResult {
  /** Pulumi reported success, and the pack checked what it did. */
  readonly succeeded: boolean;
  readonly steps: Step[];
  readonly failed: string[];
  /** The URNs of the Kubernetes providers that it used. */
  readonly providers: string[];
  /** Absent if the pack did not finish. */
  readonly assessment?: PackResult;
}

/** A replacement has three steps, and only `replace` is counted. */
const NOT_A_CHANGE = /^(?:same|read|refresh|create-replacement|delete-replaced|read-replacement|discard-replaced)$/;

/** Pulumi's own count leaves out default providers too. */
const isChange = ({ op, urn }: StepEventMetadata) => !NOT_A_CHANGE.test(op) && !isDefaultProvider(urn);

/** A default provider takes its cluster from the stack's config, or else from Pulumi's environment. */
export const isDefaultProvider = (urn: string) => /::pulumi:providers:[^:]+::default(?:_|$)/.test(urn);

/** Previews under the pack, and saves Pulumi's plan if given a file for it. */
export function preview(project: PulumiProject, controls: EngineControls, savedPlan?: string): Promise<EngineResult> {
  return withEngine(project, controls, (engine) => engine.preview(savedPlan));
}

/** A cancelled run returns as a failed one, so that `use` can record how it ended. */
export async function withEngine<Result>(
  project: PulumiProject,
  { onOutput = () => undefined, onRunning, signal, forceSignal }: EngineControls,
  use: (engine: Engine) => Promise<Result>,
): Promise<Result> {
  refuseWeakeningOptions();
  const command = await DetachedCommand.find();
  signal?.throwIfAborted();
  for (const each of [signal, forceSignal]) each?.addEventListener("abort", command.interrupt);
  onRunning?.(true);
  try {
    return await withScratchFile((assessmentFile) => use(new Engine(project, command, assessmentFile, onOutput)));
  } finally {
    onRunning?.(false);
    for (const each of [signal, forceSignal]) each?.removeEventListener("abort", command.interrupt);
  }
}

type Operation = (
  stack: Stack,
  options: Parameters<Stack["preview"]>[0] & Parameters<Stack["up"]>[0],
) => Promise<unknown>;

/** Runs one operation under the pack. It never throws: an error goes to `onOutput`, and the run counts as failed. */
class Engine {
  constructor(
    private readonly project: PulumiProject,
    private readonly command: DetachedCommand,
    private readonly assessmentFile: string,
    private readonly onOutput: (line: string) => void,
  ) {}

  preview(savedPlan: string | undefined): Promise<EngineResult> {
    return this.operate(true, (stack, options) => stack.preview({ ...options, plan: savedPlan }));
  }

  /** Pulumi refuses any step that is not in the saved plan. */
  update(savedPlan: string, message: string): Promise<EngineResult> {
    return this.operate(false, (stack, options) => stack.up({ ...options, plan: savedPlan, message }));
  }

  private async operate(isPreview: boolean, operation: Operation): Promise<EngineResult> {
    const progress = progressTo(this.onOutput);
    const [steps, failed, providers] = [[] as Step[], new Set<string>(), new Set<string>()];
    const outcome = { succeeded: false, hasObjects: false };
    function onEvent({ resourcePreEvent, resOutputsEvent, resOpFailedEvent }: EngineEvent): void {
      const { metadata, planning = false } = (isPreview ? resourcePreEvent : resOutputsEvent) ?? {};
      if (metadata && planning === isPreview && isChange(metadata)) steps.push(stepOf(metadata));
      if (metadata?.type.startsWith("kubernetes:") && metadata.provider)
        providers.add(providerUrnOf(metadata.provider));
      if (metadata && declaresObject(metadata)) outcome.hasObjects = true;
      if (resOpFailedEvent) failed.add(resOpFailedEvent.metadata.urn);
    }

    try {
      const stack = await this.openStack(isPreview ? [] : ["--skip-preview=false"], () => (outcome.succeeded = true));
      await operation(stack, {
        ...{ policyPacks: [POLICY_PACK], configFile: this.project.settingsFile },
        ...{ color: "never", suppressProgress: true, onOutput: progress.write, onError: progress.write, onEvent },
      });
    } catch (error) {
      if (!(error instanceof PulumiFailed)) progress.write(`${messageOf(error)}\n`);
    }
    await progress.end();

    const assessment = readAssessment(this.assessmentFile, isPreview);
    const reason = outcome.succeeded ? whyNotEnforced(assessment, outcome.hasObjects) : undefined;
    if (reason !== undefined)
      this.onOutput(`${reason} Run Pulumi without a policy configuration or a wrapper that adds one.`);
    const succeeded = outcome.succeeded && reason === undefined;
    return { succeeded, steps, failed: [...failed], providers: [...providers], assessment };
  }

  private async openStack(flags: string[], onSuccess: () => void): Promise<Stack> {
    const envVars = {
      ...{ PLIMSOLL_ASSESSMENT_FILE: this.assessmentFile, PULUMI_EXPERIMENTAL: "true" },
      // The requester's program must not see the operator's key.
      ...{ PLIMSOLL_KEY: "", PLIMSOLL_KEY_PASSPHRASE: "" },
    };
    const options = { workDir: this.project.folder, envVars, pulumiCommand: this.command };
    const workspace = Object.assign(await LocalWorkspace.create(options), {
      // Selecting the stack would change the target of the user's next `pulumi up`.
      selectStack: () => Promise.resolve(),
      // `up()` always passes --skip-preview, so the pack and the plan could stop an update only halfway. These flags
      // come later on the command line and override it. They apply to the first command only.
      serializeArgsForOp: () => Promise.resolve(flags.splice(0)),
      // Success is recorded here, because `up()` also throws if reading the outputs fails afterwards.
      postCommandCallback: () => Promise.resolve(onSuccess()),
    });
    return Stack.select(this.project.stack, workspace);
  }
}

/** A Helm release may hold no object, and the pack does not check objects that are only read or deleted. */
const declaresObject = ({ op, type, provider }: StepEventMetadata) =>
  /^(?:same|create|update|replace)$/.test(op) && /^kubernetes:(?!helm|yaml|kustomize)/.test(type) && Boolean(provider);

function stepOf({ op, urn, detailedDiff, diffs }: StepEventMetadata): Step {
  const paths = Object.keys(detailedDiff ?? {});
  return { operation: op, urn, paths: paths.length > 0 ? paths : (diffs ?? []) };
}

function readAssessment(file: string, ofPreview: boolean): PackResult | undefined {
  const written = existsSync(file) ? parseJson(readFileSync(file, "utf8")) : undefined;
  if (written === undefined) return undefined;
  const { isPreview, ...assessment } = written as PackResult & { isPreview: boolean };
  return isPreview === ofPreview ? assessment : undefined;
}
