import { isMap, textOf, valueAt } from "../../../lib/util/field";

/** The parts of an audit event that say who called what. */
export interface AuditEvent {
  readonly time: number;
  readonly stage: string;
  readonly verb: string;
  readonly user: string;
  readonly userAgent: string;
  /** Empty for a path that is no resource, such as /version. */
  readonly apiVersion: string;
  readonly resource: string;
  /** Undefined before the response. */
  readonly isRefused: boolean | undefined;
}

/** Where EventList, CloudWatch, Azure Monitor and log shippers keep events, as objects or as JSON text. */
const ENVELOPES = ["items", "logEvents", "events", "records", "properties", "message", "log"];
const MAX_DEPTH = 8;

/** Calls `take` with each event in a line. Returns false if anything in the line is not an audit event. */
export function readLine(line: string, take: (event: AuditEvent) => void): boolean {
  // CloudWatch's export puts a timestamp before each event.
  return readValue(line.replace(/^\d{4}-\d\d-\d\dT[\d:.]+Z /, ""), take, 0);
}

function readValue(value: unknown, take: (event: AuditEvent) => void, depth: number): boolean {
  if (depth > MAX_DEPTH) return false;
  if (typeof value === "string") return readValue(parse(value), take, depth + 1);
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

function parse(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

const textAt = (value: unknown, ...keys: string[]) => textOf(valueAt(value, keys));

function fromKubernetes(event: Record<string, unknown>): AuditEvent {
  const { objectRef, annotations, responseStatus, requestURI } = event;
  const [group, version] = [textAt(objectRef, "apiGroup"), textAt(objectRef, "apiVersion")];
  const code = valueAt(responseStatus, ["code"]);
  // A server that serves a deprecated API marks the call, even if the object is not found.
  const isUnserved = code === 404 && textAt(annotations, "k8s.io/deprecated") !== "true";
  return {
    time: Date.parse(textOf(event.stageTimestamp ?? event.requestReceivedTimestamp)),
    stage: textOf(event.stage),
    verb: textOf(event.verb),
    user: textAt(event, "user", "username"),
    userAgent: textOf(event.userAgent),
    ...(version === ""
      ? apiIn(
          textOf(requestURI)
            .replace(/^\/api\//, "core/")
            .replace(/^\/apis\//, ""),
        )
      : { apiVersion: group ? `${group}/${version}` : version, resource: textAt(objectRef, "resource") }),
    isRefused: code === undefined ? undefined : code === 401 || code === 403 || isUnserved,
  };
}

/** GKE rewrites each event as an entry of Cloud Audit Logs. */
function fromGke({ protoPayload: payload, timestamp }: Record<string, unknown>): AuditEvent | undefined {
  if (textAt(payload, "serviceName") !== "k8s.io") return undefined;
  return {
    time: Date.parse(textOf(timestamp)),
    stage: "",
    verb: textAt(payload, "methodName").split(".").at(-1) ?? "",
    user: textAt(payload, "authenticationInfo", "principalEmail"),
    userAgent: textAt(payload, "requestMetadata", "callerSuppliedUserAgent"),
    ...apiIn(textAt(payload, "resourceName")),
    isRefused: undefined,
  };
}

/** Reads a path such as `apps/v1/namespaces/shop/deployments/web`. */
function apiIn(path: string): Pick<AuditEvent, "apiVersion" | "resource"> {
  const match = /^([^/]+)\/([^/]+)\/(?:watch\/)?(?:namespaces\/[^/]+\/)?([^/?]+)/.exec(path);
  const [, group = "", version = "", resource = ""] = match ?? [];
  return { apiVersion: group === "core" || !match ? version : `${group}/${version}`, resource };
}
