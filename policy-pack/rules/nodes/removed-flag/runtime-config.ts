import { FALSE_VALUE, TRUE_VALUE } from "../../../../lib/kubernetes/command-lines";
import { hasName, nameFacts, namesIn } from "../../../../lib/kubernetes/releases/component-names";
import { formatMinor, type Minor } from "../../../../lib/kubernetes/version";
import { nearestTo } from "../../../../lib/util/suggestion";
import type { Problem } from "../../../engine/rule";
import { refusal } from "./refusals";

const STAGES = /^api\/(?:all|ga|beta|alpha)$/;
const CORE = /^(?:api\/)?v1(?:\/|$)/;

const refused = (cause: string, fix: string) => refusal(`--runtime-config ${cause}`, "kube-apiserver", fix);

/**
 * What the API server has against one `key=value` of --runtime-config. It ignores a resource that it does not have, and
 * a version that it no longer serves while it still has the types.
 */
export function runtimeConfigProblem(item: string, target: Minor): Problem | undefined {
  const [, key = "", value] = /^([^=]*?)\s*(?:=\s*(.*))?$/s.exec(item) ?? [];
  if (key === "api/legacy") return undefined;
  if (STAGES.test(key)) {
    // A script's quotes end the value early.
    const isTaken = value === "true" || value === "false" || value === "";
    return isTaken ? undefined : refused(`takes only true or false for ${key}`, `Write ${key}=true or ${key}=false.`);
  }

  const [group = "", version, resource, ...more] = (CORE.test(key) ? "/v1" : key).split("/");
  if (version === undefined || more.length > 0)
    return refused("has a key in the wrong form", "Write group/version or group/version/resource.");
  if (!hasName("runtime-config", `${group}/${version}`, target)) return unknownVersion(group, version, target);
  if (resource !== resource?.toLowerCase())
    return refused("names a resource with a capital letter", "Give the resource's plural, in lower case.");
  const isBoolean = !value || TRUE_VALUE.test(value) || FALSE_VALUE.test(value);
  return isBoolean
    ? undefined
    : refused("has a value that is neither true nor false", "Set each key to true or false.");
}

function unknownVersion(group: string, version: string, target: Minor): Problem {
  const [apiVersion, release] = [`${group}/${version}`, formatMinor(target)];
  const known = namesIn("runtime-config", target);
  const { introduced = 0, removed } = nameFacts("runtime-config", apiVersion) ?? {};
  if (introduced > target)
    return refused(`names ${apiVersion}, which arrives in ${formatMinor(introduced)}`, "Remove it until then.");

  const others = known.filter((name) => name.startsWith(`${group}/`));
  const nearest = nearestTo(apiVersion, known);
  const fix =
    others.length > 0
      ? `Remove it, even if it is set to false. ${release} takes ${others.join(", ")}.`
      : `${nearest ? `Did you mean ${nearest}? If not, remove` : "Remove"} it. The flag is only for built-in groups.`;
  const what = removed === undefined ? "an API version that" : `${apiVersion}, which`;
  return refused(`names ${what} ${release} does not have`, fix);
}
