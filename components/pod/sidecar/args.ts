import type * as pulumi from "@pulumi/pulumi";
import { z } from "zod";
import { input, objectOf } from "../../core/arguments/schema";
import { dnsLabel, image, port, text } from "../../core/arguments/values";
import { resources, type ResourcesArgs } from "../resources";
import { isRoutePath, LONGEST_ROUTE } from "./routes";

/** A workload that may call this one over mutual TLS. */
export interface CallerArgs {
  /** The caller's name, which is also that of its ServiceAccount. */
  readonly workload: pulumi.Input<string>;
  /** Where the caller runs. Defaults to this workload's namespace. */
  readonly namespace?: pulumi.Input<string>;
  /** Names of the ports that it may call. Defaults to all that are behind the sidecar. */
  readonly ports?: string[];
  /** The only requests that it may make. Defaults to any request. */
  readonly routes?: RouteArgs[];
}

/** The method of an HTTP request. Every gRPC call is a POST. */
export const HttpMethod = {
  Get: "GET",
  Head: "HEAD",
  Post: "POST",
  Put: "PUT",
  Patch: "PATCH",
  Delete: "DELETE",
  Options: "OPTIONS",
} as const;
export type HttpMethod = (typeof HttpMethod)[keyof typeof HttpMethod];

/** Requests that a caller may make. */
export interface RouteArgs {
  /** The methods that it may use. GET does not imply HEAD. */
  readonly methods: HttpMethod[];
  /** The whole path, without a query. A name in braces stands for any one segment, as in "/accounts/{id}/balance". */
  readonly path: pulumi.Input<string>;
}

/** A workload that this one calls over mutual TLS. */
export interface CallArgs {
  /** The peer's name, which is also that of its Service. */
  readonly workload: pulumi.Input<string>;
  /** Where the peer runs. Defaults to this workload's namespace. */
  readonly namespace?: pulumi.Input<string>;
  /** The number of the peer's port. */
  readonly port: pulumi.Input<number>;
  /** The port on 127.0.0.1 to which the application sends plain HTTP or gRPC for this peer. Defaults to `port`. */
  readonly localPort?: pulumi.Input<number>;
}

/** The sidecar that implements `callers` and `calls`. */
export interface MutualTlsArgs {
  /** An image with nginx 1.27.4 or later, its stream module built in, and a POSIX shell. Defaults to the official one, by tag. */
  readonly image?: pulumi.Input<string>;
  /** CPU and memory. Defaults to requests of 50m and 64Mi, and limits of 1 and 256Mi. */
  readonly resources?: ResourcesArgs;
}

const route = objectOf<RouteArgs>()({
  methods: z.array(z.enum(HttpMethod)).min(1),
  path: input(
    text(
      isRoutePath,
      `a path such as "/accounts/{id}/balance", with no wildcard or query: at most ${LONGEST_ROUTE} characters, ` +
        'in segments that are each a {name} or made of letters, digits and "-._~:@"',
    ),
  ),
});

export const caller = objectOf<CallerArgs>()({
  workload: input(dnsLabel),
  namespace: input(dnsLabel).optional(),
  ports: z.array(z.string()).min(1).optional(),
  routes: z
    .array(route)
    .min(1, "must not be empty: leave it out to allow any request, or remove the caller")
    .optional(),
});

export const call = objectOf<CallArgs>()({
  workload: input(dnsLabel),
  namespace: input(dnsLabel).optional(),
  port: input(port),
  localPort: input(port).optional(),
});

export const mutualTls = objectOf<MutualTlsArgs>()({ image: input(image).optional(), resources: resources.optional() });
