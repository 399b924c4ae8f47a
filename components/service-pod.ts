import * as k8s from "@pulumi/kubernetes";
import type * as pulumi from "@pulumi/pulumi";
import type { Cluster } from "./cluster";
import { Protocol } from "./network/rule-args";
import type { MountArgs } from "./pods/container-args";
import { selectorOf } from "./pods/pod";
import type { VolumeArgs } from "./pods/volume";
import { readServiceBundle, type Service } from "./service-bundle";

// What the pods of the programs under services/ have in common.

/** A Dockerfile puts the program here too. */
export const PROGRAM_FOLDER = "/opt/plimsoll";
export const SERVICE_ACCOUNT_FOLDER = "/var/run/secrets/kubernetes.io/serviceaccount";

const API_SERVER_PORTS = [443, 6443];

/** A workload, whose service account has its name too. */
export interface ServicePlace {
  readonly name: string;
  readonly namespace: pulumi.Input<string>;
}

/** Returns its name. It is not among the workload's own `files`, which would store the program in Pulumi's state once more. */
export function createProgram(service: Service, { name, namespace }: ServicePlace, parent: pulumi.Resource) {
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

/** From the user's own `image` if there is one, and otherwise from a ConfigMap on the stock `nodeImage`. */
export function programOf(
  service: Service,
  place: ServicePlace,
  { image, nodeImage }: { image?: pulumi.Input<string>; nodeImage: pulumi.Input<string> },
  parent: pulumi.Resource,
): Program {
  // By default V8 lets short-lived objects take half of the memory limit during a burst.
  const command = ["node", "--max-semi-space-size=8", `${PROGRAM_FOLDER}/${service}.js`];
  if (image !== undefined) return { container: { image, command, mounts: [] }, volumes: {} };
  return {
    container: { image: nodeImage, command, mounts: [{ volume: "program", path: PROGRAM_FOLDER }] },
    volumes: { program: { configMap: createProgram(service, place, parent) } },
  };
}

/** By port alone unless the cluster's `apiServers` are given: some network plugins cannot match their addresses. */
export function createApiEgress(
  { name, namespace }: ServicePlace,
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
  { name, namespace }: ServicePlace,
  rules: k8s.types.input.rbac.v1.PolicyRule[],
  parent: pulumi.Resource,
): pulumi.Resource {
  const metadata = { name: `plimsoll:${name}`, namespace };
  const role = new k8s.rbac.v1.Role(name, { metadata, rules }, { parent });
  const roleRef = { apiGroup: "rbac.authorization.k8s.io", kind: "Role", name: metadata.name };
  const subjects = [{ kind: "ServiceAccount", name, namespace }];
  return new k8s.rbac.v1.RoleBinding(name, { metadata, roleRef, subjects }, { parent, dependsOn: role });
}

/** For the paths that every service's status server has. */
export function statusProbes(port: number) {
  const probe = (path: string) => ({ http: { path, port }, timeoutSeconds: 5 });
  return {
    startupProbe: { ...probe("/healthz"), periodSeconds: 2, failureThreshold: 90 },
    readinessProbe: { ...probe("/readyz"), periodSeconds: 5 },
    livenessProbe: { ...probe("/healthz"), failureThreshold: 6 },
  };
}
