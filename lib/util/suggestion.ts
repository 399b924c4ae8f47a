import { distance } from "fastest-levenshtein";

/** The number of edits between two words, ignoring case and punctuation. */
export function editDistance(one: string, other: string): number {
  return distance(normalize(one), normalize(other));
}

/** The known word that `word` most likely misspells, if any is near enough. The first wins a tie. */
export function nearestTo(word: string, known: readonly string[]): string | undefined {
  const distances = known.map((candidate) => editDistance(word, candidate));
  const least = distances.reduce((a, b) => Math.min(a, b), Infinity);
  return least <= Math.max(2, word.length / 4) ? known[distances.indexOf(least)] : undefined;
}

/** A sentence that offers the nearest known word. If none is near, it is `otherwise`, or a list of all of them. */
export function suggest(word: string, known: readonly string[], otherwise?: string): string {
  const nearest = nearestTo(word, known);
  if (nearest !== undefined) return `Did you mean "${nearest}"?`;
  return otherwise ?? `Use one of: ${known.join(", ")}.`;
}

function normalize(word: string): string {
  return word
    .normalize("NFKC")
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]/gu, "");
}
