import { editDistance } from "../../util/suggestion";
import { BUILT_IN_APIS, existsIn, groupOf, maturity, type BuiltInApi } from "../releases/apis";
import type { Minor } from "../version";
import { invalid, type Fault } from "./fault";

/** Files that say `apiVersion: v1` and are not for the API server, and the kinds that OpenShift's `oc` converts. */
const NOT_CORE_KINDS = new Set([
  ...["Config", "Policy", "EncryptionConfig", "Template", "Route", "DeploymentConfig", "BuildConfig", "Build"],
  ...["ImageStream", "ImageStreamTag", "Project", "ProjectRequest", "SecurityContextConstraints", "OAuthClient"],
  ...["User", "Group", "Identity"],
]);

/**
 * The fault for a type that is not built in, if it is in a built-in group or misspells one. Undefined for what may be a
 * custom resource or another program's file.
 */
export function unknownTypeFault(apiVersion: string, kind: string, minor: Minor): Fault | undefined {
  if (kind.endsWith("List") || (apiVersion === "v1" && NOT_CORE_KINDS.has(kind))) return undefined;
  const group = groupOf(apiVersion);
  const builtIn = BUILT_IN_APIS.filter(({ configFile }) => !configFile);
  const isBuiltInGroup =
    apiVersion === "v1" || (group !== "" && builtIn.some((api) => groupOf(api.apiVersion) === group));

  const distanceOf = (api: BuiltInApi) => editDistance(api.kind, kind);
  const candidates = builtIn.filter((api) => {
    if (!existsIn(api, minor)) return false;
    if (isBuiltInGroup) return distanceOf(api) <= (kind.length > 6 ? 2 : 1);
    // A custom resource's group has a dot, and x-k8s.io is the domain of Kubernetes' side projects.
    if (api.kind !== kind || !api.servedByDefault || group.endsWith(".x-k8s.io")) return false;
    return !group.includes(".") || editDistance(group, groupOf(api.apiVersion)) <= 2;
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
