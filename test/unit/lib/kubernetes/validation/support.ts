import { FEATURE_GATES } from "../../../../../lib/kubernetes/releases/feature-gates";
import { validateObject } from "../../../../../lib/kubernetes/validation";

export function refusalsOf(object, target = 37, gates = {}) {
  const [version, group = ""] = object.apiVersion.split("/").reverse();
  const context = { target, isGateOn: (gate) => FEATURE_GATES.isEnabled(gate, target, gates) };
  const found = [];
  validateObject(object, { group, version, kind: object.kind }, context, (path, message, fix) =>
    found.push({ path: path.join("."), message, fix }),
  );
  return found;
}

export const pathsOf = (...args: Parameters<typeof refusalsOf>) => refusalsOf(...args).map(({ path }) => path);

export const objectOf = (apiVersion, kind, rest = {}, metadata = {}) => ({
  apiVersion,
  kind,
  metadata: { name: "api", ...metadata },
  ...rest,
});

export const podSpec = (spec = {}, container = {}) => ({
  containers: [{ name: "app", image: "app:1", ...container }],
  ...spec,
});

export const pod = (spec = {}, container = {}, metadata = {}) =>
  objectOf("v1", "Pod", { spec: podSpec(spec, container) }, metadata);

export function controller(kind, spec = {}, ofPod = podSpec()) {
  const template = { metadata: { labels: { app: "api" } }, spec: ofPod };
  return objectOf("apps/v1", kind, { spec: { selector: { matchLabels: { app: "api" } }, template, ...spec } });
}

export const job = (spec = {}, metadata = {}) =>
  objectOf("batch/v1", "Job", { spec: { template: { spec: podSpec({ restartPolicy: "Never" }) }, ...spec } }, metadata);

export const service = (spec = {}, metadata = {}) =>
  objectOf("v1", "Service", { spec: { ports: [{ port: 80 }], ...spec } }, metadata);
