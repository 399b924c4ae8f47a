import * as k8s from "@pulumi/kubernetes";
import type * as pulumi from "@pulumi/pulumi";
import { Protocol } from "./network/rule-args";
import { selectorOf } from "./pods/pod";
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

/** By port alone, because the API server's address is not known here, and some network plugins cannot match it. */
export function createApiEgress(
  { name, namespace }: ServicePlace,
  parent: pulumi.Resource,
  otherPorts: pulumi.Input<number>[] = [],
): pulumi.Resource {
  const ports = [...API_SERVER_PORTS, ...otherPorts].map((port) => ({ port, protocol: Protocol.Tcp }));
  return new k8s.networking.v1.NetworkPolicy(
    `${name}-egress`,
    {
      metadata: { name: `${name}-egress`, namespace },
      spec: { podSelector: { matchLabels: selectorOf(name) }, policyTypes: ["Egress"], egress: [{ ports }] },
    },
    { parent },
  );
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
