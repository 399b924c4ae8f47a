import type * as pulumi from "@pulumi/pulumi";
import { z } from "zod";
import { input, objectOf, refuse } from "../../arguments/schema";
import { port, text } from "../../arguments/values";
import { caller, type CallerArgs } from "../../identity/sidecar/args";
import { allowTo, networkPeer, type AllowToArgs, type NetworkPeerArgs } from "../../network/rule-args";
import { commonShape, type SecretKeyArgs } from "../../pods/container-args";
import { requirePodCertificates } from "../../pods/identity";
import { podShape } from "../../pods/pod-args";
import { resources, type ResourcesArgs } from "../../resources";
import {
  partShape,
  placementShape,
  requireNarrow,
  workloadReference,
  type PartArgs,
  type PlacementArgs,
  type WorkloadReferenceArgs,
} from "../shared/args";
import { AGENT_ENV, VECTOR_ENV } from "./environment";

/** An agent's own program. */
export interface AgentProgramArgs extends PlacementArgs {
  /** Any image. */
  readonly image: pulumi.Input<string>;
  /** Replaces the image's entry point. Defaults to the image's own. */
  readonly command?: pulumi.Input<string>[];
  /** Arguments to the entry point. Defaults to the image's own. */
  readonly args?: pulumi.Input<string>[];
  /** Environment variables, readable by anyone who can read the pod. Defaults to none. */
  readonly env?: Record<string, pulumi.Input<string>>;
  /** Environment variables whose values are kept in a generated Secret, such as a database's address. Defaults to none. */
  readonly secretEnv?: Record<string, pulumi.Input<string>>;
  /** Environment variables read from Secrets that already exist. Defaults to none. */
  readonly envFromSecrets?: Record<string, SecretKeyArgs>;
  /** Of each pod. Defaults to requests of 250m and 512Mi, and limits of 1 and 1Gi. */
  readonly resources?: ResourcesArgs;
  /** The user id of the process. Defaults to 65532. */
  readonly runAsUser?: pulumi.Input<number>;
  /** How many pods. More than one needs a checkpointer in a database. Defaults to 1. */
  readonly replicas?: pulumi.Input<number>;
  /** The port that it serves. Defaults to none. */
  readonly port?: pulumi.Input<number>;
  /** A path on that port that shows it to be ready, such as "/ok". Defaults to a connection. */
  readonly healthPath?: pulumi.Input<string>;
  /** Who may call that port over mutual TLS. The agent must then listen on 127.0.0.1. Defaults to nobody. */
  readonly callers?: CallerArgs[];
  /** Or who may connect to it as it is. Defaults to nobody. */
  readonly allowFrom?: NetworkPeerArgs[];
  /** Its checkpointer's databases, which are all that it may reach besides DNS and its grants. Defaults to none. */
  readonly databases?: AllowToArgs[];
}

export interface AgentRuntimeArgs extends AgentProgramArgs, PartArgs {
  /** An InferenceGateway that lists this agent among its `callers`. */
  readonly gateway: WorkloadReferenceArgs;
  /** A QdrantCluster that does too. Defaults to none. */
  readonly vectorStore?: WorkloadReferenceArgs;
}

const { image, command, args, env, secretEnv, envFromSecrets } = commonShape;

export const programShape = {
  ...placementShape,
  ...{ image, command, args, env, secretEnv, envFromSecrets },
  resources: resources.prefault({ requests: { cpu: "250m", memory: "512Mi" }, limits: { cpu: "1", memory: "1Gi" } }),
  runAsUser: podShape.runAsUser,
  replicas: input(z.int().min(0)).prefault(1),
  port: input(port).optional(),
  healthPath: input(text((path) => path.startsWith("/"), 'a path that starts with "/"')).optional(),
  callers: z.array(caller).optional(),
  allowFrom: z.array(networkPeer).optional(),
  databases: z.array(allowTo).prefault([]),
};

export function checkProgram(agent: z.output<z.ZodObject<typeof programShape>>, context: z.RefinementCtx): void {
  for (const key of agent.port === undefined ? (["healthPath", "callers", "allowFrom"] as const) : []) {
    if (agent[key] !== undefined) refuse(context, ["port"], `is required with ${key}`);
  }
  if (agent.callers && agent.allowFrom)
    refuse(context, ["allowFrom"], "cannot be set with callers: the port has TLS, or it has not");
  for (const source of ["env", "secretEnv", "envFromSecrets"] as const) {
    const taken = Object.keys(agent[source]).filter((name) => name in AGENT_ENV || name in VECTOR_ENV);
    if (taken.length > 0) refuse(context, [source], `must leave ${taken.join(" and ")} to the component`);
  }
  requireNarrow(agent.databases, 16, "databases", context);
  agent.databases.forEach(({ namespace, workload, podLabels, cidr }, index) => {
    if (namespace === undefined || [workload, podLabels, cidr].some((part) => part !== undefined)) return;
    refuse(context, ["databases", index], "would open a whole namespace: name the database's workload or podLabels");
  });
}

export const agentRuntimeArgs = objectOf<AgentRuntimeArgs>()({
  ...programShape,
  ...partShape,
  gateway: workloadReference,
  vectorStore: workloadReference.optional(),
})
  .superRefine(checkProgram)
  .superRefine(requirePodCertificates);
