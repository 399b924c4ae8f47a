import { parseDuration } from "../duration";
import { isMap, type Field } from "../../util/field";
import { parseQuantity } from "../quantity";

/** The kubelet replaces 0 or "" in these settings by its default, and /configz shows that default. */
export const DEFAULTED_WHEN_ZERO: ReadonlySet<string> = new Set([
  "address",
  "authentication.webhook.cacheTTL",
  "authorization.mode",
  "authorization.webhook.cacheAuthorizedTTL",
  "authorization.webhook.cacheUnauthorizedTTL",
  "cgroupDriver",
  "configMapAndSecretChangeDetectionStrategy",
  "containerLogMaxSize",
  "containerRuntimeEndpoint",
  "contentType",
  "cpuManagerPolicy",
  "cpuManagerReconcilePeriod",
  "eventBurst",
  "evictionPressureTransitionPeriod",
  "fileCheckFrequency",
  "hairpinMode",
  "healthzBindAddress",
  "httpCheckFrequency",
  "imageMinimumGCAge",
  "imagePullCredentialsVerificationPolicy",
  "kubeAPIBurst",
  "logging.flushFrequency",
  "logging.format",
  "maxOpenFiles",
  "maxPods",
  "memoryManagerPolicy",
  "memoryReservationPolicy",
  "nodeLeaseDurationSeconds",
  "nodeStatusReportFrequency",
  "nodeStatusUpdateFrequency",
  "podLogsDir",
  "port",
  "registryBurst",
  "runtimeRequestTimeout",
  "streamingConnectionIdleTimeout",
  "syncFrequency",
  "topologyManagerPolicy",
  "topologyManagerScope",
  "volumePluginDir",
  "volumeStatsAggPeriod",
]);

const MAY_BE_SECRET = /^staticPodURL/;

/** Describes each setting of a drop-in that the running kubelet lacks. `live` comes from `parseConfigz`. */
export function unappliedSettings(dropIn: Field, live: Field): string[] {
  return dropIn.entries().flatMap((wanted) => {
    const { key, path, raw } = wanted;
    const actual = live.get(key);
    // A drop-in is a merge patch: maps are merged, lists are replaced, and null asks for the default.
    if (isMap(raw)) return unappliedSettings(wanted, actual);
    const asksForDefault = raw === null || (isZero(raw) && DEFAULTED_WHEN_ZERO.has(path));
    if (path === "apiVersion" || path === "kind" || asksForDefault || isSame(raw, actual.raw)) return [];
    if (MAY_BE_SECRET.test(path)) return `${path} differs from the record.`;
    const found = actual.isPresent ? JSON.stringify(actual.raw) : raw === true ? "false" : "not set";
    return `${path} is ${found}, and should be ${JSON.stringify(raw)}.`;
  });
}

/** The kubelet leaves out most zero values, and writes durations and quantities in their canonical form. */
function isSame(wanted: unknown, actual: unknown): boolean {
  if (actual === undefined || actual === null) return isZero(wanted);
  if (Array.isArray(wanted))
    return Array.isArray(actual) && actual.length === wanted.length && wanted.every((x, at) => isSame(x, actual[at]));
  if (isMap(wanted))
    return isMap(actual) && Object.keys({ ...wanted, ...actual }).every((key) => isSame(wanted[key], actual[key]));
  return wanted === actual || [durationOf, quantityOf].some((read) => (read(wanted) ?? NaN) === read(actual));
}

function isZero(value: unknown): boolean {
  return !value || durationOf(value) === 0 || (Array.isArray(value) && value.length === 0);
}

function durationOf(value: unknown): number | undefined {
  return typeof value === "string" ? parseDuration(value) : typeof value === "number" ? value : undefined;
}

function quantityOf(value: unknown): number | undefined {
  return typeof value === "string" || typeof value === "number" ? parseQuantity(value) : undefined;
}
