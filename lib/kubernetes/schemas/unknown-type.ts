import { editDistance } from "../../util/suggestion";
import { apiLifecycle, BUILT_IN_APIS, existsIn, groupOf, maturity, type BuiltInApi } from "../releases/apis";
import { CONFIG_FORMATS } from "../releases/config-formats";
import type { Minor } from "../version";
import { invalid, type Fault } from "./fault";

/** Files that say `apiVersion: v1` and are not for the API server, and the kinds that OpenShift's `oc` converts. */
const NOT_CORE_KINDS = new Set([
  ...["Config", "Policy", "EncryptionConfig", "Template", "Route", "DeploymentConfig", "BuildConfig", "Build"],
  ...["ImageStream", "ImageStreamTag", "Project", "ProjectRequest", "SecurityContextConstraints", "OAuthClient"],
  ...["User", "Group", "Identity"],
]);

const CONFIG_GROUPS = new Set(CONFIG_FORMATS.map(({ apiVersion }) => groupOf(apiVersion)));

/**
 * The fault for a type that is not built in, if it is in a built-in group or misspells one. Undefined for what may be a
 * custom resource or another program's file.
 */
export function unknownTypeFault(apiVersion: string, kind: string, minor: Minor): Fault | undefined {
  if (kind.endsWith("List") || (apiVersion === "v1" && NOT_CORE_KINDS.has(kind))) return undefined;
  const group = groupOf(apiVersion);
  const builtIn = BUILT_IN_APIS.filter(({ configFile }) => !configFile);
  const ofFormat = CONFIG_GROUPS.has(group) ? unknownFormatFault(apiVersion, kind, minor) : undefined;
  if (ofFormat) return ofFormat;
  const isBuiltInGroup =
    apiVersion === "v1" || (group !== "" && builtIn.some((api) => groupOf(api.apiVersion) === group));

  const distanceOf = (api: BuiltInApi) => editDistance(api.kind, kind);
  const candidates = builtIn.filter((api) => {
    if (!existsIn(api, minor)) return false;
    if (isBuiltInGroup) return distanceOf(api) <= (kind.length > 6 ? 2 : 1);
    return (
      api.servedByDefault && api.kind.toLowerCase() === kind.toLowerCase() && mayMean(group, groupOf(api.apiVersion))
    );
  });
  const [meant] = candidates.sort(
    (a, b) =>
      distanceOf(a) - distanceOf(b) ||
      Number(groupOf(b.apiVersion) === group) - Number(groupOf(a.apiVersion) === group) ||
      maturity(b.apiVersion) - maturity(a.apiVersion),
  );
  if (!meant && !isBuiltInGroup) return undefined;
  return invalid(
    [meant?.kind === kind ? "apiVersion" : "kind"],
    "Kubernetes has no such kind in this apiVersion.",
    meant ? `Did you mean ${meant.apiVersion} ${meant.kind}?` : "Check both against `kubectl api-resources`.",
  );
}

/** Whether a group that is not built in is a mistake for one that is, such as `batch.k8s.io` for `batch`. */
function mayMean(group: string, builtIn: string): boolean {
  // A custom resource's group has a dot, and x-k8s.io is the domain of Kubernetes' side projects.
  if (!group.includes(".")) return true;
  if (group.endsWith(".x-k8s.io")) return false;
  const [label] = (builtIn || "core").split(".");
  return editDistance(group, builtIn) <= 2 || group.replace(/\.(?:k8s|kubernetes)\.io$/, "") === label;
}

/** The fault for a configuration file with a misspelt kind, another program's group, or a version that never was. */
function unknownFormatFault(apiVersion: string, kind: string, minor: Minor): Fault | undefined {
  const meant = CONFIG_FORMATS.flatMap((format) => format.kinds.map((known) => ({ ...format, kind: known })))
    .filter((format) => existsIn(apiLifecycle(format.apiVersion, format.kind) ?? {}, minor))
    .findLast((format) => editDistance(format.kind, kind) <= 2 || format.kind === `${kind}uration`);
  return (
    meant &&
    invalid(
      [meant.kind === kind ? "apiVersion" : "kind"],
      `This is not a kind and version that ${meant.program} reads.`,
      `Did you mean ${meant.apiVersion} ${meant.kind}?`,
    )
  );
}
