import type * as pulumi from "@pulumi/pulumi";
import type { WorkloadIdentity } from "../../../lib/contracts/identity";
import type { HttpMethod } from "./args";

/** The sidecar's configuration. Any single value in it may be an Output. */
export interface SidecarPlan {
  readonly inbound: InboundPort[];
  readonly outbound: OutboundPort[];
  /** A port on 127.0.0.1 whose `GET /metrics`, and nothing else, is offered on HEALTH_PORT. */
  readonly metricsPort?: number;
}

/** A port that the sidecar serves on the pod's addresses, and the application on 127.0.0.1. */
export interface InboundPort {
  readonly port: pulumi.Input<number>;
  readonly callers: AllowedCaller[];
  /** No client certificate is asked for, and no caller is named: the application checks a key. */
  readonly isAnonymous?: boolean;
  /** Only requests that fail are logged, on a port that carries heartbeats. */
  readonly isQuiet?: boolean;
  /** A port on 127.0.0.1 that answers each caller's name with an `api-key` header, which replaces the caller's own. */
  readonly tokenPort?: number;
}

export interface AllowedCaller {
  readonly identity: { readonly [K in keyof WorkloadIdentity]: pulumi.Input<string> };
  /** Undefined allows any request. */
  readonly routes?: { readonly methods: HttpMethod[]; readonly path: pulumi.Input<string> }[];
}

/** A port on 127.0.0.1 that is proxied to a peer. */
export interface OutboundPort {
  readonly localPort: pulumi.Input<number>;
  /** Another address on loopback, for peers that must all have the same port. */
  readonly localAddress?: string;
  readonly service: pulumi.Input<string>;
  readonly namespace: pulumi.Input<string>;
  readonly port: pulumi.Input<number>;
  readonly isQuiet?: boolean;
}

/** The port of the sidecar's own probes. */
export const HEALTH_PORT = 14140;
export const HEALTH_PATH = "/healthz";

/** The kubelet has no certificate, so each inbound port has a plain HTTP port that forwards only probes. */
export function probePortOf(inboundIndex: number): number {
  return HEALTH_PORT + 1 + inboundIndex;
}
