import type { Minor } from "../version";
import type { ApiLifecycle } from "./api-lifecycle";
import servedApis from "./apis.generated.json";
import { CONFIG_FILE_APIS } from "./config-file-apis";

export type { ApiLifecycle };

export interface BuiltInApi extends ApiLifecycle {
  apiVersion: string;
  kind: string;
}

export const BUILT_IN_APIS: readonly BuiltInApi[] = [
  ...Object.entries<ApiLifecycle>(servedApis).map(([api, lifecycle]) => {
    const [apiVersion = "", kind = ""] = api.split(" ");
    return { apiVersion, kind, ...lifecycle };
  }),
  ...CONFIG_FILE_APIS.flatMap(([apiVersion, kinds, lifecycle]) =>
    kinds.map((kind) => ({ apiVersion, kind, ...lifecycle, servedByDefault: true, configFile: true as const })),
  ),
];

const versionsByKind = new Map<string, Map<string, BuiltInApi>>();
for (const api of BUILT_IN_APIS) {
  const versions = versionsByKind.get(api.kind) ?? new Map<string, BuiltInApi>();
  versionsByKind.set(api.kind, versions.set(api.apiVersion, api));
}

/** Undefined unless the group, version and kind are all built in, since custom resources use k8s.io groups too. */
export function apiLifecycle(apiVersion: string, kind: string): ApiLifecycle | undefined {
  return versionsByKind.get(kind)?.get(apiVersion);
}

/** Whether the minor has the API, even if it is off by default. */
export function existsIn(
  { introduced = 0, removed = Infinity }: Pick<ApiLifecycle, "introduced" | "removed">,
  minor: Minor,
): boolean {
  return introduced <= minor && minor < removed;
}

/** The most stable apiVersion that the target has for this kind, which may be the one given. */
export function replacementApi(apiVersion: string, kind: string, target: Minor): string | undefined {
  const lifecycle = apiLifecycle(apiVersion, kind);
  if (lifecycle === undefined) return undefined;
  const groups = [groupOf(apiVersion), lifecycle.movedToGroup];
  return [...(versionsByKind.get(lifecycle.renamedToKind ?? kind)?.values() ?? [])]
    .filter((api) => groups.includes(groupOf(api.apiVersion)) && existsIn(api, target))
    .sort((a, b) => maturity(b.apiVersion) - maturity(a.apiVersion))[0]?.apiVersion;
}

/** Empty for the core group. */
export function groupOf(apiVersion: string): string {
  return apiVersion.slice(0, Math.max(0, apiVersion.indexOf("/")));
}

/** Kubernetes' own order: v2, v1, v2beta1, v1beta2, v1beta1, v1alpha1. */
export function maturity(apiVersion: string): number {
  const [, major, stage, revision = 0] = /v(\d+)(?:(alpha|beta)(\d+))?$/.exec(apiVersion) ?? [];
  const stability = stage === undefined ? 2 : stage === "beta" ? 1 : 0;
  return stability * 10_000 + Number(major) * 100 + Number(revision);
}
