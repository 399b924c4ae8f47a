import { writeFileSync } from "node:fs";
import { shortDigest } from "../evidence/record/digest";
import { RefusalError } from "../evidence/record/errors";
import { assessment as recorded, type End, type Entry, type Plan } from "../evidence/record/schema";
import { truncatedList } from "../../lib/util/wording";
import { withEngine, type EngineControls } from "../pulumi/engine";
import { withScratchFile } from "../../lib/util/scratch-file";
import { requireDefaultProviderAt } from "./stack/providers";
import { openWriterWithPending, recordResult } from "../evidence/record/pending-results";
import { SavedPlans } from "./stack/saved-plans";
import { fingerprintStack, type StackSnapshot, type StackOptions } from "./stack/fingerprint";

export interface ApplyOptions extends StackOptions, EngineControls {
  /** The reason that the change cannot wait for an approval or for its window. */
  readonly emergency?: string;
}

export async function applyPlan(id: string, options: ApplyOptions): Promise<Entry<End>> {
  const writer = openWriterWithPending(options);
  const change = writer.read().change(id);
  const plan = change.plan.content;
  const start = { kind: "start", plan: change.id, emergency: options.emergency } as const;
  writer.check(start);

  const saved = new SavedPlans(options.plans);
  const savedPlan = saved.read(plan.fingerprint.savedPlan);
  const now = await fingerprintStack(plan.stack, options);
  const changes = changesSince(plan, now, saved);
  if (changes.length > 0)
    throw new RefusalError(`Since this plan was made, ${changes.join(", and ")}. Make a new plan.`);
  if (plan.inventory && plan.byDefaultProvider) await requireDefaultProviderAt(now, plan.inventory);

  return withScratchFile(async (file) => {
    // Pulumi reads a copy of the bytes that were checked.
    writeFileSync(file, savedPlan);
    return withEngine(now.project, options, async (engine) => {
      const started = writer.append(now.secrets.redact(start));
      // The update's message stores the record's head in the stack's history, where someone who truncates the record
      // cannot change it.
      const message = `Plimsoll plan ${shortDigest(change.id)}, record head ${started.digest}`;
      const run = now.secrets.redactResult(await engine.update(file, message));
      const assessment = recorded.safeParse(run.assessment).data;
      const { succeeded, steps: done, failed } = run;
      const end: End = { kind: "end", plan: change.id, succeeded, done, failed, assessment };
      return recordResult(writer, now.secrets.redact(end));
    });
  });
}

function changesSince({ fingerprint: then, tests }: Plan, snapshot: StackSnapshot, saved: SavedPlans): string[] {
  const { fingerprint: now, files } = snapshot.withoutAttachments(tests);
  const named = truncatedList(saved.changedFiles(then.savedPlan, files));
  return [
    now.code !== then.code && `the code has changed${named && ` (${named})`}`,
    now.configuration !== then.configuration && "the configuration of the stack or of the pack has changed",
    now.state !== then.state && "the stack's state has changed",
    now.plimsoll !== then.plimsoll && `Plimsoll has gone from ${then.plimsoll} to ${now.plimsoll}`,
  ].filter((change) => change !== false);
}
