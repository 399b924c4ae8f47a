/** Abbreviates a digest for display. Signatures always cover the whole digest. */
export const shortDigest = (digest: string): string => digest.slice(0, 12);
