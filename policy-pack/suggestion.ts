import { closest, distance } from "fastest-levenshtein";

/** The known word that `word` is most likely a slip for, if any is near enough. */
export function nearestTo(word: string, known: readonly string[]): string | undefined {
  if (known.length === 0) return undefined;
  const plain = (text: string) => text.toLowerCase().replace(/[-_]/g, "");
  const nearest = known.find((candidate) => plain(candidate) === plain(word)) ?? closest(word, known);
  return distance(plain(word), plain(nearest)) <= Math.max(2, word.length / 4) ? nearest : undefined;
}

/** A sentence that offers the nearest known word, or else lists them all. */
export function suggest(word: string, known: readonly string[]): string {
  const nearest = nearestTo(word, known);
  return nearest === undefined ? `Use one of: ${known.join(", ")}.` : `Did you mean "${nearest}"?`;
}
