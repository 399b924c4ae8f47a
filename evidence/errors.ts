/** A key, a folder or a name that cannot be used. Its message names the cause and the fix. */
export class EvidenceError extends Error {}

/** The record was understood, and the answer is no. */
export class Refusal extends EvidenceError {}
