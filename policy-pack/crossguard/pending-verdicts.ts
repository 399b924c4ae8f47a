import { blocks, type Finding } from "../finding";
import type { Account, Undecided } from "../ledger";
import { readNotes, writeNotes } from "./preview-notes";

/**
 * The verdicts that another resource could change.
 *
 * A preview can wait for the whole stack. An update cannot, because it shows the pack the stack only after everything
 * is applied. So it decides each one on arrival, unless the preview saw the resource that answers it.
 */
export interface PendingVerdicts {
  /** Takes a resource's accounts, and returns the earlier ones that may have new findings because of it. */
  onResource(accounts: readonly Account[]): readonly Account[];
  onStack(late: readonly Finding[]): void;
}

export class PendingInPreview implements PendingVerdicts {
  private readonly waiting = new Set<string>();

  constructor(private readonly stackId: string) {}

  onResource(accounts: readonly Account[]): Account[] {
    for (const { identity, undecided } of accounts)
      for (const verdict of undecided) this.waiting.add(keyOf(identity, verdict));
    return [];
  }

  onStack(late: readonly Finding[]): void {
    const keysOf = (findings: readonly Finding[]) => findings.map((finding) => keyOf(finding, finding));
    const open = keysOf(late.filter(({ verdict }) => verdict === "undetermined"));
    for (const key of [...open, ...keysOf(late.filter(blocks))]) this.waiting.delete(key);
    writeNotes(this.stackId, { cleared: [...this.waiting], open });
  }
}

const JUDGED_EARLY =
  "This was judged before the rest of the program was seen: if a later resource answers it, add that one to dependsOn.";

export class PendingInUpdate implements PendingVerdicts {
  private readonly cleared: ReadonlySet<string>;
  private readonly open: ReadonlySet<string>;
  /** Each of these waits for a value of some other resource, which may be any that is still to come. */
  private readonly watched: Account[] = [];

  constructor(stackId: string) {
    const { cleared, open } = readNotes(stackId);
    this.cleared = new Set(cleared);
    this.open = new Set(open);
  }

  onResource(accounts: readonly Account[]): Account[] {
    if (accounts.length === 0) return [];
    const earlier = [...this.watched];
    for (const account of [...earlier, ...accounts])
      account.hurry((verdict) => this.cleared.has(keyOf(account.identity, verdict)), JUDGED_EARLY);
    this.watched.push(
      ...accounts.filter(({ identity, undecided }) =>
        undecided.some((verdict) => this.open.has(keyOf(identity, verdict))),
      ),
    );
    return earlier;
  }

  onStack(): void {
    // Nothing follows an update.
  }
}

function keyOf({ urn = "" }: { readonly urn?: string }, { rule, path }: Undecided): string {
  return `${urn} ${rule} ${path}`;
}
