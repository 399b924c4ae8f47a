import { holdsUnknown, isMap, textOf, type Field } from "../kubernetes/field";
import { Kind } from "../kubernetes/kinds";
import { labelsOf, type Labels } from "../kubernetes/label-selector";
import { isKind, namespaceOf, type Manifest } from "../kubernetes/manifest";
import type { Pod } from "../kubernetes/pods";
import { Multimap } from "../kubernetes/multimap";

/** How far a pod can be reached, from the widest. */
const REACHES = ["outside", "internal-balancer", "ingress", "cluster"] as const;
export type Reach = (typeof REACHES)[number];

interface Service {
  readonly name: string;
  readonly selector: Labels;
  readonly reach: Reach;
  /** The pods' ports that it leads to, by name or number. Undefined if it does not say. */
  readonly targets: readonly string[] | undefined;
  readonly isHeadless: boolean;
}

const ROUTES = /^(?:networking\.k8s\.io\/Ingress|gateway\.networking\.k8s\.io\/\w+Route|route\.openshift\.io\/Route)$/;

/** What the input's Services and routes publish. It reads unknowns silently: few Services lead to a pod that is asked about. */
export class Exposure {
  private readonly services = new Multimap<Service>();
  private readonly routed = new Set<string>();
  private isUncertain = false;

  add(manifest: Manifest): void {
    const isService = isKind(manifest, Kind.Service);
    if (!isService && !(/(?:Ingress|Route)$/.test(manifest.kind) && ROUTES.test(`${manifest.group}/${manifest.kind}`)))
      return;
    const { root } = manifest;
    const [metadata, spec] = [root.get("metadata"), root.get("spec")];
    const reach = isService ? reachOf(root) : "ingress";
    const deciding = [
      metadata.get("namespace"),
      ...(isService ? [spec.get("selector"), spec.get("type"), spec.get("ports")] : [spec]),
    ];
    if (deciding.some(({ raw }) => holdsUnknown(raw))) {
      this.isUncertain ||= reach !== "cluster" || spec.get("type").isUnknown;
      return;
    }
    const namespace = textOf(metadata.get("namespace").raw) || "default";
    const selector = spec.get("selector").raw;
    if (!isService) for (const backend of backendsIn(spec.raw)) this.routed.add(`${namespace}/${backend}`);
    else if (isMap(selector) && Object.keys(selector).length > 0) {
      const [name, isHeadless] = [
        textOf(metadata.get("name").raw),
        spec.get("clusterIP").raw === "None" || spec.get("clusterIP").isUnknown,
      ];
      this.services.add(namespace, { name, selector, reach, isHeadless, targets: targetsOf(spec.get("ports").raw) });
    }
  }

  /** For a server on these ports, or on any that its container declares. Answers once every object has been added. */
  reachOf(container: Field, pod: Pod, usualPorts: readonly (string | number | undefined)[]): () => Reach | undefined {
    const declared = container.get("ports").items();
    if (pod.spec.get("hostNetwork").boolean() || declared.some((port) => port.get("hostPort").number()))
      return () => "outside";
    const ports = [
      ...usualPorts,
      ...declared.flatMap((port) => [port.get("name").raw, port.get("containerPort").raw]),
    ].map(textOf);
    return this.widestReach.bind(this, namespaceOf(pod.owner), labelsOf(pod.metadata), ports);
  }

  /** Whether the kubelet would tell the namespace's pods of a Service with this name. */
  hasLinkTo(namespace: string, name: string): boolean {
    return this.services.get(namespace).some((service) => service.name === name && !service.isHeadless);
  }

  private widestReach(namespace: string | undefined, labels: Labels | undefined, ports: string[]): Reach | undefined {
    if (namespace === undefined || !labels) return undefined;
    const reaches = this.services
      .get(namespace)
      .filter(({ selector }) => Object.entries(selector).every(([key, value]) => textOf(labels[key]) === textOf(value)))
      .filter(({ targets }) => targets?.some((target) => ports.includes(target)) ?? true)
      .flatMap(({ name, reach }) => [reach, ...(this.routed.has(`${namespace}/${name}`) ? ["ingress"] : [])]);
    const widest = REACHES.find((reach) => reaches.includes(reach)) ?? "cluster";
    return this.isUncertain && widest !== "outside" ? undefined : widest;
  }
}

function targetsOf(ports: unknown): string[] | undefined {
  return Array.isArray(ports)
    ? ports.filter(isMap).map(({ port, targetPort }) => textOf(targetPort ?? port))
    : undefined;
}

function reachOf(service: Field): Reach {
  const spec = service.get("spec");
  const type = spec.get("type").raw;
  if (type === "NodePort" || [spec.get("externalIPs").raw ?? []].flat().length > 0) return "outside";
  if (type !== "LoadBalancer") return "cluster";
  const annotations = service.get("metadata", "annotations").raw;
  const ranges = [spec.get("loadBalancerSourceRanges").raw ?? []].flat();
  const isInternal =
    holdsUnknown(annotations) ||
    (ranges.length > 0 && !ranges.some((range) => textOf(range).endsWith("/0"))) ||
    Object.entries(isMap(annotations) ? annotations : {}).some(
      ([key, value]) => /^internal$/i.test(textOf(value)) || (/internal/i.test(key) && textOf(value) !== "false"),
    );
  return isInternal ? "internal-balancer" : "outside";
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
