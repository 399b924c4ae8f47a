import { isMap, textOf } from "../util/field";
import { DEFAULT_CAPABILITIES } from "./pod-security/baseline";
import type { Pod } from "./pods";

const mapOf = (value: unknown) => (isMap(value) ? value : {});
const mapsIn = (value: unknown) => (Array.isArray(value) ? value.filter(isMap) : []);

/** Custom resources whose operators make a DaemonSet. */
const AGENT_KIND = /(?:DaemonSet|Daemon|NodeAgent)$|^(?:DatadogAgent|FluentBit|FluentbitAgent|HostTailer)$/;

/**
 * Whether the pod works on its node, as a network plugin, a CSI node plugin or a log shipper does, and asks for access
 * to it. Any author can make a pod look so. Use this only to choose advice, never to skip a check.
 */
export function isNodeAgent(pod: Pod): boolean {
  // Raw values, so that an unknown one here does not make a rule undetermined.
  const { raw } = pod.spec;
  return isMap(raw) && !pod.isStatic && servesNodes(pod, raw) && asksForNode(raw);
}

function servesNodes({ owner: { kind, root }, fieldsRead }: Pod, spec: Record<string, unknown>): boolean {
  const { priorityClassName, hostNetwork, tolerations, containers, volumes } = spec;
  if (kind === "DaemonSet") return true;
  if (priorityClassName === "system-node-critical" || priorityClassName === "system-cluster-critical") return true;
  // A network plugin's operator and a cloud's controller must start on nodes that have no pod network yet.
  const toleratesBootstrap = ({ key, operator }: Record<string, unknown>) =>
    key ? /\/(?:not-ready|network-unavailable|uninitialized)$/.test(textOf(key)) : operator === "Exists";
  if (
    hostNetwork === true &&
    mapsIn(tolerations).some((one) => one.tolerationSeconds == null && toleratesBootstrap(one))
  )
    return true;
  if (volumes != null && mapsIn(containers).some(({ image }) => textOf(image).includes("node-driver-registrar")))
    return true;
  if (kind === "Pod")
    return mapsIn(mapOf(mapOf(root.raw).metadata).ownerReferences).some((one) => one.kind === "DaemonSet");
  if (!fieldsRead && !kind.includes("Daemon")) return false;
  return AGENT_KIND.test(kind) || /^daemonset$/i.test(textOf(root.get("spec", "mode").raw));
}

function asksForNode(spec: Record<string, unknown>): boolean {
  if (spec.hostNetwork === true || spec.hostPID === true || spec.hostIPC === true) return true;
  if (mapsIn(spec.volumes).some(({ hostPath }) => hostPath != null)) return true;
  return [...mapsIn(spec.initContainers), ...mapsIn(spec.containers)].some(({ securityContext, ports }) => {
    const { privileged, capabilities } = mapOf(securityContext);
    const { add } = mapOf(capabilities);
    return (
      privileged === true ||
      (Array.isArray(add) && add.some((name) => !DEFAULT_CAPABILITIES.includes(textOf(name)))) ||
      mapsIn(ports).some(({ hostPort }) => Boolean(hostPort))
    );
  });
}
