/** The parts of Pulumi's event log that tell why a preview failed. */
export interface EngineEvent {
  readonly policyEvent?: { readonly enforcementLevel: string; readonly message: string };
  readonly diagnosticEvent?: { readonly severity: string; readonly message: string };
}

/** Throws unless the pack, and nothing else, failed the preview, and it reported each of these rules. */
export function requireRefusal(exitCode: number, events: readonly EngineEvent[], rules: readonly string[]): void {
  if (exitCode === 0) throw new Error("The legacy stack passed its preview, but the policy pack must refuse it.");

  const errors = events
    .flatMap(({ diagnosticEvent }) => (diagnosticEvent?.severity === "error" ? [diagnosticEvent.message.trim()] : []))
    .filter((message) => !/preview failed/.test(message));
  const findings = events.flatMap(({ policyEvent }) => policyEvent ?? []);
  if (errors.length > 0 || !findings.some(({ enforcementLevel }) => enforcementLevel === "mandatory")) {
    throw new Error("The legacy stack's preview broke, which is not a refusal by the pack. Pulumi's error is above.");
  }
  const missed = rules.filter((rule) => !findings.some(({ message }) => message.includes(`[${rule}]`)));
  if (missed.length > 0) {
    throw new Error(`The pack refused the legacy stack, but missed its planted faults under ${missed.join(", ")}.`);
  }
}
