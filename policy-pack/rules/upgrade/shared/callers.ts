import type { ApiCaller } from "../../../../lib/kubernetes/api-callers";
import { plural } from "../../../../lib/util/wording";

/** Any client can choose its user agent, so only plain characters are shown, and as code. */
const asCode = (text: string) => `\`${text.replace(/[^\p{L}\p{N} _.,:;/@#+=()-]/gu, "?")}\``;

/** Leaves out the counts, the times and the client's version, which change from log to log. */
export const callerValue = ({ apiVersion, kind, impersonated, userAgent }: ApiCaller) => ({
  apiVersion,
  kind,
  client: userAgent.split("/")[0],
  ...(impersonated !== "" && { impersonated }),
});

export function describeCalls({ user, impersonated, userAgent, resource, calls, lastCall }: ApiCaller): string {
  const client = userAgent === "" ? "no user agent" : `the user agent ${asCode(userAgent)}`;
  const actingAs = impersonated === "" ? "" : `, acting as ${asCode(impersonated)},`;
  return `${asCode(user)}${actingAs} made ${plural(calls, "call")} to its ${resource} with ${client}, the last at ${lastCall}.`;
}
