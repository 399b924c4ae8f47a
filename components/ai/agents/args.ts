import type * as pulumi from "@pulumi/pulumi";
import { z } from "zod";
import { input, objectOf, refuse } from "../../core/arguments/schema";
import { port, text } from "../../core/arguments/values";
import { caller, type CallerArgs } from "../../pod/sidecar/args";
import { allowTo, networkPeer, type AllowToArgs, type NetworkPeerArgs } from "../../pod/network-args";
import { commonContainerShape, type SecretKeyArgs } from "../../pod/container-args";
import { requirePodCertificates } from "../../pod/identity";
import { podArgsShape } from "../../pod/pod-args";
import { resources, type ResourcesArgs } from "../../pod/resources";
import { placementShape, type PlacementArgs } from "../../pod/placement";
import { partShape, workloadReference, type PartArgs, type WorkloadReferenceArgs } from "../shared/args";
import { requireMinPrefixLength } from "../shared/checks";
import { RESERVED_VARIABLES } from "./environment";

/** An agent's own program. */
export interface AgentProgramArgs extends PlacementArgs {
  /** The agent's container image. */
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
  /** The CPU and memory of each pod. Defaults to requests of 250m and 512Mi, and limits of 1 and 1Gi. */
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
  /** Who may connect to that port without TLS, instead of `callers`. Defaults to nobody. */
  readonly allowFrom?: NetworkPeerArgs[];
  /** The databases of its checkpointer. It may connect to nothing else but DNS, its gateway and its vector store. Defaults to none. */
  readonly databases?: AllowToArgs[];
}

export interface AgentRuntimeArgs extends AgentProgramArgs, PartArgs {
  /** An InferenceGateway that lists this agent among its `callers`. */
  readonly gateway: WorkloadReferenceArgs;
  /** A QdrantCluster that lists this agent among its `callers`. Defaults to none. */
  readonly vectorStore?: WorkloadReferenceArgs;
}

const { image, command, args, env, secretEnv, envFromSecrets } = commonContainerShape;

export const agentProgramShape = {
  ...placementShape,
  ...{ image, command, args, env, secretEnv, envFromSecrets },
  resources: resources.prefault({ requests: { cpu: "250m", memory: "512Mi" }, limits: { cpu: "1", memory: "1Gi" } }),
  runAsUser: podArgsShape.runAsUser,
  replicas: input(z.int().min(0)).prefault(1),
  port: input(port).optional(),
  healthPath: input(text((path) => path.startsWith("/"), 'a path that starts with "/"')).optional(),
  callers: z.array(caller).optional(),
  allowFrom: z.array(networkPeer).optional(),
  databases: z.array(allowTo).prefault([]),
};

export function checkAgentProgram(
  agent: z.output<z.ZodObject<typeof agentProgramShape>>,
  context: z.RefinementCtx,
): void {
  for (const key of agent.port === undefined ? (["healthPath", "callers", "allowFrom"] as const) : []) {
    if (agent[key] !== undefined) refuse(context, "required", ["port"], `is required with ${key}`);
  }
  if (agent.callers && agent.allowFrom)
    refuse(context, "conflict", ["allowFrom"], "cannot be set with callers: the port has TLS, or it has not");
  for (const source of ["env", "secretEnv", "envFromSecrets"] as const) {
    const reserved = Object.keys(agent[source]).filter((name) => RESERVED_VARIABLES.includes(name));
    if (reserved.length > 0)
      refuse(context, "reserved", [source], `must leave ${reserved.join(" and ")} to the component`);
  }
  requireMinPrefixLength(agent.databases, 16, "databases", context);
  agent.databases.forEach(({ namespace, workload, podLabels, cidr }, index) => {
    if (namespace === undefined || [workload, podLabels, cidr].some((part) => part !== undefined)) return;
    refuse(
      context,
      "unsafe",
      ["databases", index],
      "would open a whole namespace: name the database's workload or podLabels",
    );
  });
}

export const agentRuntimeArgs = objectOf<AgentRuntimeArgs>()({
  ...agentProgramShape,
  ...partShape,
  gateway: workloadReference,
  vectorStore: workloadReference.optional(),
})
  .superRefine(checkAgentProgram)
  .superRefine(requirePodCertificates);
