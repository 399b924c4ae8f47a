import { RE2JS, RE2JSException } from "re2js";

export interface GlobOptions {
  /** Whether `*` and `?` also match a slash. */
  readonly crossesFolders?: boolean;
  /** Whether `{a,b}` matches either text. */
  readonly hasAlternatives?: boolean;
  /** Whether two asterisks before a slash match any number of folders, or none. */
  readonly hasGlobstar?: boolean;
}

/**
 * Compiles a glob as Go programs read it. RE2 matches in linear time, whatever the pattern. A malformed pattern matches
 * nothing.
 */
export function glob(
  pattern: string,
  { crossesFolders, hasAlternatives, hasGlobstar }: GlobOptions = {},
): (text: string) => boolean {
  const any = crossesFolders ? "." : "[^/]";
  let depth = 0;
  const source = pattern.replace(/\\.|\[[!^]?[^[\]]+\]|\*\*\/|\*+|./gsu, (token) => {
    if (token === "**/") return hasGlobstar ? "(?:.*/)?" : `${any}*/`;
    if (token.startsWith("*")) return `${any}*`;
    if (token === "?") return any;
    if (token.startsWith("[") && token !== "[") return token.replace("[!", "[^");
    if (hasAlternatives && token === "{") return (depth++, "(?:");
    if (depth > 0 && token === "}") return (depth--, ")");
    return depth > 0 && token === "," ? "|" : RE2JS.quote(token.replace(/^\\(?=.)/s, ""));
  });
  try {
    const compiled = RE2JS.compile(source, RE2JS.DOTALL);
    return (text) => compiled.matches(text);
  } catch (error) {
    if (error instanceof RE2JSException) return () => false;
    throw error;
  }
}
