import { isMap, textOf, valueAt } from "../../../lib/util/field";
import { parseJson } from "../../../lib/util/json";
import { textAt } from "../../../lib/util/raw-values";

/** The parts of an audit event that say who called what. */
export interface AuditEvent {
  readonly time: number;
  readonly stage: string;
  readonly verb: string;
  readonly user: string;
  /** The user that the caller acted as, or empty. */
  readonly impersonated: string;
  readonly userAgent: string;
  /** Empty for a path that is no resource, such as /version. */
  readonly apiVersion: string;
  readonly resource: string;
  /** Such as `exec` or `status`, or empty. */
  readonly subresource: string;
  /** Undefined before the response. */
  readonly isRefused: boolean | undefined;
}

/** Where EventList, CloudWatch, Azure Monitor and log shippers keep events, as objects or as JSON text. */
const ENVELOPES = ["items", "logEvents", "events", "records", "properties", "message", "log"];
const MAX_DEPTH = 8;

/** Calls `take` with each event in a line. Returns false if anything in the line is not an audit event. */
export function readLine(line: string, take: (event: AuditEvent) => void): boolean {
  // CloudWatch's export and `aws logs tail` put a timestamp, and perhaps a stream's name, before each event.
  return readValue(line.replace(/^\d{4}-\d\d-\d\dT[^{]{1,300} (?=\{)/, ""), take, 0);
}

function readValue(value: unknown, take: (event: AuditEvent) => void, depth: number): boolean {
  if (depth > MAX_DEPTH) return false;
  if (typeof value === "string") return readValue(parseJson(value), take, depth + 1);
  if (Array.isArray(value)) return !value.map((item) => readValue(item, take, depth + 1)).includes(false);
  if (!isMap(value)) return false;
  const event = "auditID" in value || "stage" in value || "verb" in value ? fromKubernetes(value) : fromGke(value);
  if (event) {
    const isWhole = !Number.isNaN(event.time) && event.verb !== "";
    if (isWhole) take(event);
    return isWhole;
  }
  const envelope = ENVELOPES.find((key) => key in value);
  return envelope !== undefined && readValue(value[envelope], take, depth + 1);
}

function fromKubernetes(event: Record<string, unknown>): AuditEvent {
  const { objectRef, annotations, responseStatus, requestURI } = event;
  const [group, version] = [textAt(objectRef, "apiGroup"), textAt(objectRef, "apiVersion")];
  const code = valueAt(responseStatus, ["code"]);
  // A server that serves the API names the object that it did not find, and marks the call if the API is deprecated.
  const isUnserved =
    code === 404 &&
    textAt(responseStatus, "details", "name") === "" &&
    textAt(annotations, "k8s.io/deprecated") !== "true";
  return {
    time: Date.parse(textOf(event.stageTimestamp ?? event.requestReceivedTimestamp)),
    stage: textOf(event.stage),
    verb: textOf(event.verb),
    user: textAt(event, "user", "username"),
    impersonated: textAt(event, "impersonatedUser", "username"),
    userAgent: textOf(event.userAgent),
    ...(version === ""
      ? apiIn(
          textOf(requestURI)
            .replace(/^\/api\//, "core/")
            .replace(/^\/apis\//, ""),
        )
      : {
          apiVersion: group ? `${group}/${version}` : version,
          resource: textAt(objectRef, "resource"),
          subresource: textAt(objectRef, "subresource"),
        }),
    isRefused: code === undefined ? undefined : code === 401 || code === 403 || isUnserved,
  };
}

/** GKE rewrites each event as an entry of Cloud Audit Logs. */
function fromGke({ protoPayload: payload, timestamp }: Record<string, unknown>): AuditEvent | undefined {
  if (textAt(payload, "serviceName") !== "k8s.io") return undefined;
  const [method, path] = [textAt(payload, "methodName").split("."), textAt(payload, "resourceName")];
  // An export may leave the field out. The method for a path that is no resource is such as io.k8s.get.
  if (path === "" && method.length > 3) return undefined;
  return {
    time: Date.parse(textOf(timestamp)),
    stage: "",
    verb: method.at(-1) ?? "",
    user: textAt(payload, "authenticationInfo", "principalEmail"),
    impersonated: "",
    userAgent: textAt(payload, "requestMetadata", "callerSuppliedUserAgent"),
    ...apiIn(path),
    isRefused: undefined,
  };
}

/** Reads a path such as `apps/v1/namespaces/shop/deployments/web`. */
function apiIn(path: string): Pick<AuditEvent, "apiVersion" | "resource" | "subresource"> {
  const match = /^([^/]+)\/([^/]+)\/(?:watch\/)?(?:namespaces\/[^/]+\/)?([^/?]+)(?:\/[^/?]+\/([^/?]+))?/.exec(path);
  const [, group = "", version = "", resource = "", subresource = ""] = match ?? [];
  return { apiVersion: group === "core" || !match ? version : `${group}/${version}`, resource, subresource };
}
