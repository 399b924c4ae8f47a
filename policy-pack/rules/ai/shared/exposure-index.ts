import { holdsUnknown, isMap, textOf, type Field } from "../../../../lib/util/field";
import { Kind } from "../../../../lib/kubernetes/kinds";
import { labelsOf, type Labels } from "../../../../lib/kubernetes/label-selector";
import { isKind, namespaceOf, type Manifest, type GroupKind } from "../../../../lib/kubernetes/manifest";
import type { Pod } from "../../../../lib/kubernetes/pods";
import { asWritten } from "../../../../lib/util/written-value";
import { Multimap, SetMultimap } from "../../../../lib/util/multimap";

/** The places from which a pod can be reached, from the widest to the narrowest. */
const EXPOSURES = ["outside", "internal-balancer", "ingress", "cluster"] as const;
export type Exposure = (typeof EXPOSURES)[number];

interface Service {
  readonly namespace: string;
  readonly name: unknown;
  readonly selector: Labels;
  readonly ports: unknown;
  readonly exposure: Exposure;
  readonly hasClusterIP: boolean;
}

/** The Services of one namespace that have one selector. */
class ServiceGroup {
  /** By the pod's port that they lead to, by name or number. */
  private readonly byTarget = new Multimap<{ readonly id: string; readonly exposure: Exposure }>();
  /** Many pods ask the same, so each answer is kept until there is a new Service or route. */
  private answers?: Map<string, { readonly inputs: number; readonly exposure: Exposure }>;

  add(id: string, exposure: Exposure, targets: readonly string[]): void {
    for (const target of targets) this.byTarget.add(target, { id, exposure });
  }

  exposureOf(target: string, routed: ReadonlySet<string>): Exposure {
    const services = this.byTarget.get(target);
    const inputs = services.length + routed.size;
    this.answers ??= new Map();
    let answer = this.answers.get(target);
    if (answer?.inputs !== inputs) {
      const exposures = services.flatMap(({ id, exposure }): Exposure[] =>
        routed.has(id) ? [exposure, "ingress"] : [exposure],
      );
      this.answers.set(target, (answer = { inputs, exposure: widestOf(exposures) }));
    }
    return answer.exposure;
  }
}

function widestOf(exposures: readonly Exposure[]): Exposure {
  return EXPOSURES.find((exposure) => exposures.includes(exposure)) ?? "cluster";
}

/** The target of a Service that lists no ports. */
const ANY_PORT = "*";

const ROUTES = /^(?:networking\.k8s\.io\/Ingress|gateway\.networking\.k8s\.io\/\w+Route|route\.openshift\.io\/Route)$/;

export function isRoute({ group, kind }: GroupKind): boolean {
  return /(?:Ingress|Route)$/.test(kind) && ROUTES.test(`${group}/${kind}`);
}

export const exposes = (type: GroupKind) => isKind(type, Kind.Service) || isRoute(type);

/**
 * Indexes what the input's Services and routes expose. It does not report unknown values, because few Services lead to
 * a pod that a rule asks about.
 */
export class ExposureIndex {
  private readonly groups = new Map<string, ServiceGroup>();
  /** By namespace, each list of label keys that a selector has, as JSON. There are few, however many the Services. */
  private readonly selectorKeys = new SetMultimap<string>();
  private readonly linked = new Set<string>();
  private readonly routed = new Set<string>();
  /** Most inputs have no AI server, so Services are indexed only when a rule first asks about one. */
  private readonly unindexed: Service[] = [];
  private isUncertain = false;

  add(manifest: Manifest): void {
    const isService = isKind(manifest, Kind.Service);
    if (!isService && !isRoute(manifest)) return;
    const { root } = manifest;
    const metadata = root.get("metadata");
    const spec = root.get("spec");
    const selector = spec.get("selector").raw;
    const ports = spec.get("ports").raw;
    const exposure = isService ? exposureOf(root) : "ingress";
    const hidesPods = isService ? holdsUnknown([selector, spec.get("type").raw, ports]) : hidesBackend(spec);
    if (hidesPods || holdsUnknown(metadata.get("namespace").raw)) {
      this.isUncertain ||= exposure !== "cluster" || spec.get("type").isUnknown;
      return;
    }
    const namespace = textOf(metadata.get("namespace").raw) || "default";
    if (!isService) {
      for (const backend of backendsIn(spec.raw)) this.routed.add(`${namespace}/${backend}`);
      return;
    }
    const name = metadata.get("name").raw;
    if (!isMap(selector) || Object.keys(selector).length === 0) return;
    const clusterIP = spec.get("clusterIP");
    const hasClusterIP = clusterIP.raw !== "None" && !clusterIP.isUnknown;
    this.unindexed.push({ namespace, name, selector, ports, exposure, hasClusterIP });
  }

  /** The exposure of a server on these ports and its declared ones. Call the result after all objects are added. */
  exposureOf(
    container: Field,
    pod: Pod,
    usualPorts: readonly (string | number | undefined)[],
  ): () => Exposure | undefined {
    const declared = container.get("ports").items();
    if (pod.spec.get("hostNetwork").boolean() || declared.some((port) => port.get("hostPort").number()))
      return () => "outside";
    const ports = [
      ...usualPorts,
      ...declared.flatMap((port) => [port.get("name").raw, port.get("containerPort").raw]),
    ].map(textOf);
    return this.widestExposure.bind(this, namespaceOf(pod.owner), labelsOf(pod.metadata), ports);
  }

  /** Whether the kubelet would give the namespace's pods environment variables for a Service with this name. */
  hasServiceLink(namespace: string, name: string): boolean {
    this.indexServices();
    return this.linked.has(`${namespace}/${name}`);
  }

  private indexServices(): void {
    for (const { namespace, name, selector, ports, exposure, hasClusterIP } of this.unindexed.splice(0)) {
      const id = `${namespace}/${textOf(name)}`;
      if (hasClusterIP) this.linked.add(id);
      const keys = Object.keys(selector).sort();
      this.selectorKeys.add(namespace, JSON.stringify(keys));
      const groupId = groupIdOf(namespace, keys, selector);
      const group = this.groups.get(groupId) ?? new ServiceGroup();
      this.groups.set(groupId, group);
      group.add(id, exposure, targetsOf(ports));
    }
  }

  private widestExposure(
    namespace: string | undefined,
    labels: Labels | undefined,
    ports: string[],
  ): Exposure | undefined {
    if (namespace === undefined || !labels) return undefined;
    this.indexServices();
    const widest = widestOf(
      [...this.selectorKeys.get(namespace)]
        .flatMap((keys) => this.groups.get(groupIdOf(namespace, JSON.parse(keys) as string[], labels)) ?? [])
        .flatMap((group) => [ANY_PORT, ...ports].map((port) => group.exposureOf(port, this.routed))),
    );
    return this.isUncertain && widest !== "outside" ? undefined : widest;
  }
}

function groupIdOf(namespace: string, keys: readonly string[], labels: Labels): string {
  return JSON.stringify([namespace, keys, keys.map((key) => textOf(labels[key]))]);
}

function targetsOf(ports: unknown): string[] {
  return Array.isArray(ports)
    ? ports.filter(isMap).map(({ port, targetPort }) => textOf(targetPort ?? port))
    : [ANY_PORT];
}

function exposureOf(service: Field): Exposure {
  const spec = service.get("spec");
  const type = spec.get("type").raw;
  const externalIPs = spec.get("externalIPs").raw;
  if (type === "NodePort" || (Array.isArray(externalIPs) ? externalIPs.length > 0 : externalIPs != null))
    return "outside";
  if (type !== "LoadBalancer") return "cluster";
  const annotations = asWritten(service.get("metadata", "annotations").raw);
  const ranges = [spec.get("loadBalancerSourceRanges").raw ?? []].flat();
  const isInternal =
    holdsUnknown(annotations) ||
    (ranges.length > 0 && !ranges.some((range) => textOf(range).endsWith("/0"))) ||
    Object.entries(isMap(annotations) ? annotations : {}).some(
      ([key, value]) => /^internal$/i.test(textOf(value)) || (/internal/i.test(key) && textOf(value) !== "false"),
    );
  return isInternal ? "internal-balancer" : "outside";
}

/** A variable in a route's host leaves its backends known. */
function hidesBackend({ raw }: Field): boolean {
  if (!holdsUnknown(raw)) return false;
  const backends = backendsIn(raw);
  return backends.length === 0 || backends.includes("") || holdsUnknown(asWritten(raw));
}

/** The Services named under `service`, `backendRefs` or `to`, as Ingress, the Gateway API and OpenShift do. */
function backendsIn(value: unknown, isBackend = false): string[] {
  if (Array.isArray(value)) return value.flatMap((item) => backendsIn(item, isBackend));
  if (!isMap(value)) return [];
  if (isBackend) return [textOf(value.name)];
  return Object.entries(value).flatMap(([key, child]) =>
    backendsIn(child, ["service", "backendRefs", "to"].includes(key)),
  );
}
