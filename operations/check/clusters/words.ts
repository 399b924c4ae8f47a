// A cluster is known by the words of a path that tell it from its rivals, such as "prod" in apps/web/overlays/prod.
import { environmentOf } from "../../../policy-pack/inputs/gitops/environment";

/** The names of the folders in a path, and that of the file without its extension. */
export function wordsOf(path: string): string[] {
  return path
    .replace(/\.(?:ya?ml|json)$/i, "")
    .split(/[\\/]/)
    .filter(Boolean);
}

/** A few of a path's words, in their order, that no rival has all of. */
export function distinctiveWords(path: string, rivals: readonly ReadonlySet<string>[]): string[] {
  const words = wordsOf(path);
  const preferred = [environmentOf(path)?.name ?? [], words.toReversed()].flat();
  const chosen = new Set<string>();
  for (let left = rivals; left.length > 0;) {
    const options = preferred.map((word) => ({ word, alike: left.filter((rival) => rival.has(word)) }));
    const [best] = options.sort((a, b) => a.alike.length - b.alike.length);
    // A rival is in a folder below this one.
    if (!best || best.alike.length === left.length) return words.length > 0 ? words : ["."];
    chosen.add(best.word);
    left = best.alike;
  }
  return [...new Set(words.filter((word) => chosen.has(word)))];
}

/** The folder that all of a cluster's roots are in, such as clusters/prod, or else its words. */
export function nameOf(words: readonly string[], paths: readonly string[]): string {
  const folders = new Set(
    paths.map(wordsOf).map((all) => all.slice(0, all.findLastIndex((word) => words.includes(word)) + 1).join("/")),
  );
  const [folder] = folders;
  return (folders.size === 1 && folder) || words.join("/");
}
