import * as k8s from "@pulumi/kubernetes";
import type * as pulumi from "@pulumi/pulumi";
import type { Cluster } from "../core/cluster";
import { createRole, type PolicyRule } from "../core/rbac";
import { Protocol } from "../pod/network-args";
import type { MountArgs } from "../pod/container-args";
import { selectorOf } from "../pod/pod";
import type { VolumeArgs } from "../pod/volume";
import { readServiceBundle, type Service } from "../core/service-bundle";

// This file holds what the pods of all programs under services/ have in common.

/** The folder of the program in a container, whether a ConfigMap or the service's Dockerfile put it there. */
const PROGRAM_FOLDER = "/opt/plimsoll";
export const SERVICE_ACCOUNT_FOLDER = "/var/run/secrets/kubernetes.io/serviceaccount";

const API_SERVER_PORTS = [443, 6443];

/** The name and namespace of a workload, which are also those of its service account. */
export interface WorkloadLocation {
  readonly name: string;
  readonly namespace: pulumi.Input<string>;
}

/** Returns the ConfigMap's name. As one of the workload's `files`, the bundle would be stored in Pulumi's state twice. */
function createProgram(service: Service, { name, namespace }: WorkloadLocation, parent: pulumi.Resource) {
  return new k8s.core.v1.ConfigMap(
    `${name}.program`,
    { metadata: { namespace }, immutable: true, data: { [`${service}.js`]: readServiceBundle(service) } },
    { parent, replaceOnChanges: ["data"] },
  ).metadata.name;
}

/** What a container needs to run one of our programs. */
export interface Program {
  readonly container: { image: pulumi.Input<string>; command: string[]; mounts: MountArgs[] };
  readonly volumes: Record<string, VolumeArgs>;
}

/** Runs the program from the user's own `image` if there is one, and otherwise from a ConfigMap on `nodeImage`. */
export function programOf(
  service: Service,
  location: WorkloadLocation,
  { image, nodeImage }: { image?: pulumi.Input<string>; nodeImage: pulumi.Input<string> },
  parent: pulumi.Resource,
): Program {
  // By default V8 lets short-lived objects take half of the memory limit in a burst of requests. The meter gets none.
  const flags = service === "gpu-meter" ? [] : ["--max-semi-space-size=8"];
  const command = ["node", ...flags, `${PROGRAM_FOLDER}/${service}.js`];
  if (image !== undefined) return { container: { image, command, mounts: [] }, volumes: {} };
  return {
    container: { image: nodeImage, command, mounts: [{ volume: "program", path: PROGRAM_FOLDER }] },
    volumes: { program: { configMap: createProgram(service, location, parent) } },
  };
}

/** Allows the API servers by port alone unless `apiServers` is given: some network plugins cannot match their addresses. */
export function createApiEgress(
  { name, namespace }: WorkloadLocation,
  { apiServers }: Cluster,
  parent: pulumi.Resource,
  otherPorts: pulumi.Input<number>[] = [],
): pulumi.Resource {
  const tcp = (ports: pulumi.Input<number>[]) => ports.map((port) => ({ port, protocol: Protocol.Tcp }));
  const egress = apiServers
    ? [
        { to: apiServers.map((cidr) => ({ ipBlock: { cidr } })), ports: tcp(API_SERVER_PORTS) },
        ...(otherPorts.length > 0 ? [{ ports: tcp(otherPorts) }] : []),
      ]
    : [{ ports: tcp([...API_SERVER_PORTS, ...otherPorts]) }];
  return new k8s.networking.v1.NetworkPolicy(
    `${name}-egress`,
    {
      metadata: { name: `${name}-egress`, namespace },
      spec: { podSelector: { matchLabels: selectorOf(name) }, policyTypes: ["Egress"], egress },
    },
    { parent },
  );
}

/** Gives the workload's service account these rights in its own namespace. Returns the binding. */
export function grantInNamespace(
  { name, namespace }: WorkloadLocation,
  rules: PolicyRule[],
  parent: pulumi.Resource,
): pulumi.Resource {
  const subjects = [{ kind: "ServiceAccount", name, namespace }];
  return createRole(name, { name: `plimsoll:${name}`, namespace, rules, subjects }, { parent });
}

/** Returns probes for the paths that every service's status server has. */
export function statusProbes(port: number) {
  const probe = (path: string) => ({ http: { path, port }, timeoutSeconds: 5 });
  return {
    startupProbe: { ...probe("/healthz"), periodSeconds: 2, failureThreshold: 90 },
    readinessProbe: { ...probe("/readyz"), periodSeconds: 5 },
    livenessProbe: { ...probe("/healthz"), failureThreshold: 6 },
  };
}
