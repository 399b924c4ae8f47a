import { InvalidArgumentError, Option, type Command } from "commander";
import { RefusalError, UnrecordedResultError } from "../../operations/evidence/record/errors";
import type { Entry } from "../../operations/evidence/record/schema";
import { UsageError } from "../../lib/util/errors";
import { addClusterOptions } from "../options/cluster";
import { addRecordOptions, parseId, parseWholeId, addSigningOptions } from "../options/evidence";
import { ExitCode } from "../exit-code";
import { ignoreHangUp, terminalControls } from "../signals";
import { print, printError } from "../print";
import { safeJson } from "../formatters/safe-json";
import { printable } from "../formatters/terminal";
import { textOrJson } from "../options/format";
import { parseSeconds } from "../options/parsers";
import { addProjectOptions } from "../options/project";
import type { ApplyOptions } from "../../operations/upgrade/apply";
import type { ApproveOptions } from "../../operations/upgrade/approve";
import type { RecordOptions, SigningOptions } from "../../operations/evidence/record/open";
import type { PlanOptions } from "../../operations/upgrade/plan";
import type { VerifyOptions } from "../../operations/upgrade/verify";

type Formatter = typeof import("../formatters/upgrade.js");

interface SubcommandResult {
  /** The entry that the subcommand signed or read. It is the JSON output. */
  readonly entry: Entry;
  readonly succeeded: boolean;
  readonly toText: (formatter: Formatter) => string;
}

export function addUpgrade(program: Command): void {
  const upgrade = program
    .command("upgrade")
    .description("plan, approve, apply and verify a change, and leave evidence of each");
  const subcommand = (usage: string, description: string) =>
    upgrade
      .command(usage)
      .description(description)
      .addOption(textOrJson("the result"))
      .addHelpText("after", "\nExit code: 0 done, 1 refused, failed or not verified, 2 it could not do its job.");
  const planSubcommand = (name: string, description: string) =>
    subcommand(name, description).argument("<plan>", "its id", parseId);

  addClusterOptions(
    addStackOptions(
      addSigningOptions(
        subcommand("plan <change-file>", "preview under the pack, look at the cluster, and sign the plan"),
      ),
    ),
  )
    .requiredOption("-s, --stack <name>", "the Pulumi stack")
    .addOption(new Option("--no-cluster", "the stack has no cluster to look at").conflicts(["context", "kubeconfig"]))
    .action(asAction(plan));
  addRecordOptions(planSubcommand("show", "print a plan, as an approver must read it")).action(asAction(show));
  addSigningOptions(subcommand("approve", "sign someone else's plan, or review their emergency change"))
    .argument("<plan>", "its whole id", parseWholeId)
    .option("--comment <text>", "for the record", parseNonEmpty)
    .option("--reject", "refuse it instead")
    .action(asAction(approve));
  addStackOptions(addSigningOptions(planSubcommand("apply", "run an approved plan, if nothing has changed since")))
    .option(
      "--emergency <reason>",
      "go without an approval or outside the window, and be reviewed afterwards",
      parseNonEmpty,
    )
    .action(asAction(apply));
  addClusterOptions(
    addSigningOptions(planSubcommand("verify", "hold the live cluster against the plan's rollback criteria")),
  )
    .option("--wait <seconds>", "keep looking for this long until it passes", parseSeconds)
    .action(asAction(verify));
  addSigningOptions(subcommand("recover", "add a result that apply or verify signed and could not write to the record"))
    .argument("<file>", "the signed result")
    .action(asAction(recover));
}

async function plan(changeFile: string, options: PlanOptions): Promise<SubcommandResult> {
  const { makePlan } = await import("../../operations/upgrade/plan/index.js");
  const change = await makePlan(changeFile, { ...options, ...terminalControls() });
  return { entry: change.plan, succeeded: true, toText: (formatter) => formatter.describeNewPlan(change) };
}

async function show(id: string, options: RecordOptions): Promise<SubcommandResult> {
  const { readChange } = await import("../../operations/upgrade/show.js");
  const change = readChange(id, options);
  return { entry: change.plan, succeeded: true, toText: (formatter) => formatter.describePlanForApprover(change) };
}

async function approve(id: string, options: ApproveOptions): Promise<SubcommandResult> {
  const { decideOnPlan } = await import("../../operations/upgrade/approve.js");
  const { change, entry } = decideOnPlan(id, options);
  return { entry, succeeded: true, toText: (formatter) => formatter.describeDecision(entry, change, !options.reject) };
}

async function apply(id: string, options: ApplyOptions): Promise<SubcommandResult> {
  const { applyPlan } = await import("../../operations/upgrade/apply.js");
  const entry = await applyPlan(id, { ...options, ...terminalControls() });
  const review =
    options.emergency === undefined ? "" : `An approver must review this emergency: plimsoll upgrade show ${id}\n`;
  const { succeeded } = entry.content;
  return { entry, succeeded, toText: (formatter) => formatter.describeEnd(entry.content) + review };
}

async function verify(id: string, options: VerifyOptions): Promise<SubcommandResult> {
  const { verifyChange } = await import("../../operations/upgrade/verify/index.js");
  const { entry, status } = await verifyChange(id, options);
  const succeeded = status === "verified";
  return { entry, succeeded, toText: (formatter) => formatter.describeVerification(entry.content, status) };
}

async function recover(file: string, options: SigningOptions): Promise<SubcommandResult> {
  const { recoverResult } = await import("../../operations/upgrade/recover.js");
  const entry = recoverResult(file, options);
  return { entry, succeeded: true, toText: () => `The record holds this result as entry ${entry.sequence}.\n` };
}

/** Wraps a subcommand with the output and the exit codes that all of them share. */
function asAction<Options>(run: (argument: string, options: Options) => Promise<SubcommandResult>) {
  return async (argument: string, options: Options & { format: "text" | "json"; key?: string }) => {
    ignoreHangUp();
    try {
      const { entry, succeeded, toText } = await run(argument, { ...options, onNote: printError });
      const formatter = await import("../formatters/upgrade.js");
      const head = options.key === undefined ? "" : formatter.describeHead(entry);
      await print([options.format === "json" ? safeJson(entry) : toText(formatter) + head]);
      process.exitCode = succeeded ? ExitCode.clear : ExitCode.blocked;
    } catch (error) {
      if (error instanceof UnrecordedResultError) throw withRecoverySteps(error);
      if (!(error instanceof RefusalError))
        throw (await import("../../lib/client/explain-error.js")).toUsageError(error);
      console.error(`plimsoll: refused. ${printable(error.message)}`);
      process.exitCode = ExitCode.blocked;
    }
  };
}

/** Also prints the signed result, unless it is saved and a person is watching. A pipeline's disk may soon be gone. */
function withRecoverySteps({ message, envelope, file }: UnrecordedResultError): UsageError {
  const isPrinted = file === undefined || !process.stderr.isTTY;
  if (isPrinted) printError(envelope);
  const lines = [
    message,
    file !== undefined && `The signed result is kept in ${file}.`,
    isPrinted && "The line of JSON above is the signed result. You can save it as a file.",
    `When the record can be written again, run this with the same key: plimsoll upgrade recover ${file ?? "FILE"}`,
  ];
  return new UsageError(lines.filter(Boolean).join("\n"));
}

function addStackOptions(command: Command): Command {
  return addProjectOptions(command).addOption(
    new Option("--plans <folder>", "where Pulumi's saved plans are kept")
      .env("PLIMSOLL_PLANS")
      .default(".plimsoll/plans"),
  );
}

function parseNonEmpty(text: string): string {
  if (text.trim() === "") throw new InvalidArgumentError("It must not be empty.");
  return text.trim();
}
