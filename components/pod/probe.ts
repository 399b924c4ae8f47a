import type { types } from "@pulumi/kubernetes";
import * as pulumi from "@pulumi/pulumi";
import { z } from "zod";
import { clearInput, exactlyOneOf, input, objectOf } from "../core/arguments/schema";
import { port, text } from "../core/arguments/values";

/** A health check. Give exactly one of `http`, `tcpPort`, `grpcPort` and `command`. */
export interface ProbeArgs {
  /** Passes when a GET request succeeds. */
  readonly http?: HttpProbeArgs;
  /** Passes when this port accepts a connection. */
  readonly tcpPort?: pulumi.Input<number>;
  /** Passes when the gRPC health service on this port reports that it is serving. */
  readonly grpcPort?: pulumi.Input<number>;
  /** Passes when this command, run in the container with no shell, exits with 0. */
  readonly command?: pulumi.Input<string>[];
  /** Seconds before the first check. Defaults to 0, as in Kubernetes. */
  readonly initialDelaySeconds?: pulumi.Input<number>;
  /** Seconds between checks. Defaults to 10, as in Kubernetes. */
  readonly periodSeconds?: pulumi.Input<number>;
  /** Seconds that one check may take. Defaults to 1, as in Kubernetes. */
  readonly timeoutSeconds?: pulumi.Input<number>;
  /** Failures in a row that count as unhealthy. Defaults to 3, as in Kubernetes. */
  readonly failureThreshold?: pulumi.Input<number>;
}

/** The request that an HTTP probe makes. */
export interface HttpProbeArgs {
  /** Such as "/healthz". */
  readonly path: pulumi.Input<string>;
  /** The port's number. It need not be among the container's `ports`. */
  readonly port: pulumi.Input<number>;
  /** Whether to use TLS. The kubelet does not verify the certificate. Defaults to false. */
  readonly tls?: boolean;
}

const positive = input(z.int().min(1)).optional();

export const probe = objectOf<ProbeArgs>()({
  http: objectOf<HttpProbeArgs>()({
    path: input(text((path) => path.startsWith("/"), 'a path that starts with "/"')),
    port: input(port),
    tls: z.boolean().optional(),
  }).optional(),
  tcpPort: input(port).optional(),
  grpcPort: input(port).optional(),
  command: z
    .array(clearInput(z.string(), "put the secret in secretEnv, and have the command read that variable"))
    .min(1)
    .optional(),
  initialDelaySeconds: input(z.int().min(0)).optional(),
  periodSeconds: positive,
  timeoutSeconds: positive,
  failureThreshold: positive,
}).superRefine(exactlyOneOf("http", "tcpPort", "grpcPort", "command"));

export function buildProbe(given: ProbeArgs | pulumi.Output<ProbeArgs>): pulumi.Input<types.input.core.v1.Probe> {
  return pulumi.Output.isInstance<ProbeArgs>(given) ? given.apply(toSpec) : toSpec(given);
}

function toSpec({ http, tcpPort, grpcPort, command, ...timing }: ProbeArgs): types.input.core.v1.Probe {
  return {
    httpGet: http && { path: http.path, port: http.port, scheme: http.tls ? "HTTPS" : "HTTP" },
    tcpSocket: tcpPort === undefined ? undefined : { port: tcpPort },
    grpc: grpcPort === undefined ? undefined : { port: grpcPort },
    exec: command && { command },
    ...timing,
  };
}
