import { isMap } from "../../../lib/util/field";

export type Fields = Readonly<Record<string, unknown>>;

/** `kustomize edit set` keeps one entry for each name in these. */
const BY_NAME = ["images", "replicas"];

/** Adds fields to a kustomization as Flux and Argo CD do. They edit the file, and build no overlay on top of it. */
export function withOverlay(kustomization: Fields, overlay: Fields): Fields {
  const merged = { ...kustomization };
  for (const [key, value] of Object.entries(overlay)) {
    const own = merged[key];
    if (Array.isArray(value) && Array.isArray(own)) merged[key] = [...kept(key, own, value), ...(value as unknown[])];
    else if (isMap(value) && isMap(own)) merged[key] = { ...own, ...value };
    else if (!isEmpty(value)) merged[key] = value;
  }
  return merged;
}

export function isEmpty(value: unknown): boolean {
  return value == null || value === "" || (typeof value === "object" && Object.keys(value).length === 0);
}

function kept(key: string, own: readonly unknown[], added: readonly unknown[]): unknown[] {
  const identityOf = (entry: unknown) => (BY_NAME.includes(key) && isMap(entry) ? entry.name : entry);
  const replaced = new Set(added.map(identityOf));
  return own.filter((entry) => !replaced.has(identityOf(entry)));
}
