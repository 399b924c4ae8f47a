/** The values of the criticality label, from the lowest to the highest. */
export const CRITICALITIES: readonly string[] = ["standard", "important", "critical"];
