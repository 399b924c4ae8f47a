/** These are far above any real manifest. A file that would exhaust memory or the stack is refused quickly. */
export const Limit = {
  fileBytes: 128 * 2 ** 20,
  documentBytes: 64 * 2 ** 20,
  depth: 100,
  valuesFromAliases: 1_000_000,
} as const;

export const TOO_DEEP = `nesting is past the limit of ${Limit.depth} levels`;

export function isTooDeep(value: unknown, depth = 0): boolean {
  if (typeof value !== "object" || value === null) return false;
  return depth >= Limit.depth || Object.values(value).some((child) => isTooDeep(child, depth + 1));
}
