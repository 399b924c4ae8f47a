import type * as pulumi from "@pulumi/pulumi";
import { z } from "zod";
import { GATEWAY_DEFAULTS, InferenceEngine } from "../../../lib/contracts/ai/gateway";
import { minMebibytesFor } from "../../../lib/contracts/ai/proxy-capacity";
import { parseQuantity } from "../../../lib/kubernetes/quantity";
import {
  exactlyOneOf,
  fault,
  input,
  known,
  objectOf,
  refuse,
  secretInput,
  Sensitive,
  type Path,
} from "../../core/arguments/schema";
import { dataKey, dnsLabel, nonEmptyText, objectName, port, text } from "../../core/arguments/values";
import { allowTo, networkPeer, type AllowToArgs, type NetworkPeerArgs } from "../../pod/network-args";
import { requirePodCertificates } from "../../pod/identity";
import { resources, type ResourcesArgs } from "../../pod/resources";
import { groups } from "../../tenancy/team-access";
import { placementShape, type PlacementArgs } from "../../pod/placement";
import {
  urlWithoutCredentials,
  caCertificate,
  metricsFrom,
  nodeImage,
  partShape,
  referenceShape,
  serviceImage,
  type KeyMakerImageArgs,
  type NodeImageArgs,
  type PartArgs,
  type ScrapedArgs,
  type WorkloadReferenceArgs,
} from "../shared/args";
import { refuseRepeatedCallers, requireKeysOf, requireMinPrefixLength } from "../shared/checks";
import { modelName } from "../shared/model-server";
import { refuseSharedCache } from "../shared/prompt-cache";

/** How a gateway runs, and who reaches it by key. */
export interface GatewayOptionsArgs extends PlacementArgs {
  /** Callers outside the cluster, by a name of your choice. They get models, and no tools. Defaults to none. */
  readonly keyHolders?: Record<string, KeyHolderArgs>;
  /** The internal ingress through which key holders come, such as an F5 or nginx. Required with `keyHolders`. */
  readonly ingress?: NetworkPeerArgs[];
  /** The largest body of a request. Defaults to 4194304. */
  readonly maxRequestBytes?: pulumi.Input<number>;
  /** How long a model or a tool may send nothing, or a caller read nothing. At most 3600. Defaults to 600. */
  readonly idleTimeoutSeconds?: pulumi.Input<number>;
  /** How long an approval can be given and used, counted from the agent's request. Defaults to 3600. */
  readonly approvalSeconds?: pulumi.Input<number>;
  /** Puts each prompt in its audit line, which makes the log as sensitive as they are. Defaults to false. */
  readonly auditPrompts?: pulumi.Input<boolean>;
  /** How many pods. Defaults to 2. */
  readonly replicas?: pulumi.Input<number>;
  /** The CPU and memory of each pod. The memory limit decides how many requests may be open at once. Defaults to requests of 250m and 256Mi, and limits of 1 and 512Mi. */
  readonly resources?: ResourcesArgs;
  /** Your own build of the package's services/gateway/Dockerfile. Defaults to the program on `nodeImage`. */
  readonly image?: pulumi.Input<string>;
}

/** The tools behind a gateway. */
export interface ToolingArgs {
  /** MCP servers, by the name in their route, `/mcp/<name>`. Defaults to none. */
  readonly toolServers?: Record<string, ToolServerArgs>;
  /** Groups of people who approve and deny the tool calls in the gateway's namespace. Defaults to none. */
  readonly approvers?: pulumi.Input<string>[];
}

export interface InferenceGatewayArgs
  extends GatewayOptionsArgs, ToolingArgs, PartArgs, ScrapedArgs, NodeImageArgs, KeyMakerImageArgs {
  /** The servers behind it, by the model's name in callers' requests. */
  readonly models: Record<string, GatewayModelArgs>;
  /** The workloads that may call it, each by its pod certificate. Defaults to none. */
  readonly callers?: GatewayCallerArgs[];
}

/** A VllmServer or an OllamaServer, which must list the gateway among its `callers`. */
export interface GatewayModelArgs extends WorkloadReferenceArgs {
  /** Whether the server is vLLM or Ollama. */
  readonly engine: InferenceEngine;
  /** The model's name on that server. Required for Ollama. Defaults to the server's name. */
  readonly servedAs?: pulumi.Input<string>;
  /** Why several callers may share Ollama's prompt cache, which can reveal how another's prompt began. Required for that. */
  readonly sharedCacheReason?: pulumi.Input<string>;
}

/** The models that a caller may use, and how much. */
export interface ModelGrantArgs {
  /** Keys of `models`. Defaults to none. */
  readonly models?: string[];
  /** The most requests a minute, to models and tools together. Defaults to 600. */
  readonly requestsPerMinute?: pulumi.Input<number>;
  /** The most tokens in a UTC day, in prompts and answers together. Defaults to no limit. */
  readonly tokensPerDay?: pulumi.Input<number>;
  /** The longest answer that it may ask for, and what it gets if it asks for none. Defaults to no limit. */
  readonly maxOutputTokens?: pulumi.Input<number>;
}

/** What a workload may use. */
export interface GrantArgs extends ModelGrantArgs {
  /** The only tools that it sees and may call. Defaults to none. */
  readonly tools?: ToolGrantArgs[];
}

/** A workload that may call the gateway. */
export interface GatewayCallerArgs extends WorkloadReferenceArgs, GrantArgs {}

/** A caller that has no pod certificate. */
export interface KeyHolderArgs extends ModelGrantArgs {
  /** Random keys of at minMebibytes 32 characters. Give two while you rotate a key. The cluster gets only their hashes. */
  readonly keys: pulumi.Input<string>[];
}

/** One tool. */
export interface ToolGrantArgs {
  /** A key of `toolServers`. */
  readonly server: string;
  /** The tool's name on that server. */
  readonly tool: string;
  /** Whether each call waits for a person. Defaults to true. */
  readonly needsApproval?: boolean;
  /** The most calls in each clock hour. Defaults to no limit. */
  readonly callsPerHour?: pulumi.Input<number>;
}

/** An MCP server on Streamable HTTP. Give exactly one of `workload` and `url`. */
export interface ToolServerArgs {
  /** A workload that lists the gateway among its `callers`. */
  readonly workload?: pulumi.Input<string>;
  /** Where that workload runs. Defaults to the gateway's namespace. */
  readonly namespace?: pulumi.Input<string>;
  /** That workload's port. Defaults to 8080, if there is a `workload`. */
  readonly port?: pulumi.Input<number>;
  /** The path of that workload's endpoint. Defaults to "/mcp", if there is a `workload`. */
  readonly path?: pulumi.Input<string>;
  /** The HTTPS address of any other server. */
  readonly url?: pulumi.Input<string>;
  /** Where that address is, for the network policy. Required with `url`. */
  readonly allowTo?: AllowToArgs[];
  /** The only roots that are trusted for that address, in PEM. Defaults to the public ones. */
  readonly caCertificate?: pulumi.Input<string>;
  /** The credential that the gateway sends to the server. No agent sees it. Defaults to nothing. */
  readonly credential?: ToolCredentialArgs;
}

/** One key of a Secret in the gateway's namespace. */
export interface ToolCredentialArgs {
  /** The Secret's name. */
  readonly secret: pulumi.Input<string>;
  /** The key within it. */
  readonly key: pulumi.Input<string>;
  /** The header that carries the credential as its whole value. Defaults to a bearer token in Authorization. */
  readonly header?: pulumi.Input<string>;
}

const count = input(z.int().min(1));

const modelGrantShape = {
  models: z.array(z.string()).prefault([]),
  requestsPerMinute: count.prefault(600),
  tokensPerDay: count.optional(),
  maxOutputTokens: count.optional(),
};

const toolGrant = objectOf<ToolGrantArgs>()({
  server: z.string(),
  tool: text((name) => /^[\w./-]{1,128}$/.test(name), "the whole name of one tool, with no wildcard"),
  needsApproval: z.boolean().prefault(true),
  callsPerHour: count.optional(),
});

export const grantShape = { ...modelGrantShape, tools: z.array(toolGrant).prefault([]) };
export type Grant = z.output<z.ZodObject<typeof grantShape>>;

const keyHolder = objectOf<KeyHolderArgs>()({
  ...modelGrantShape,
  keys: z
    .array(secretInput(text((key) => /^[!-~]{32,}$/.test(key), "at minMebibytes 32 random characters, with no space")))
    .min(1),
});

const toolServer = objectOf<ToolServerArgs>()({
  workload: input(dnsLabel).optional(),
  namespace: input(dnsLabel).optional(),
  port: input(port).optional(),
  path: input(text((path) => /^\/[\w./~-]*$/.test(path), 'a path such as "/mcp"')).optional(),
  url: input(urlWithoutCredentials(["https"], "https://tickets.example.com/mcp")).optional(),
  allowTo: z.array(allowTo).min(1).optional(),
  caCertificate,
  credential: objectOf<ToolCredentialArgs>()({
    secret: input(objectName),
    key: input(dataKey),
    header: input(
      text((name) => /^[A-Za-z][\w-]*$/.test(name), 'the name of a header, such as "X-Api-Key"'),
    ).optional(),
  }).optional(),
})
  .superRefine(exactlyOneOf("workload", "url"))
  .superRefine((server, context) => {
    const isExternal = server.url !== undefined;
    for (const key of isExternal ? (["namespace", "port", "path"] as const) : (["allowTo", "caCertificate"] as const)) {
      if (server[key] !== undefined)
        refuse(context, "conflict", [key], `is only for a server with ${isExternal ? "a workload" : "a url"}`);
    }
    if (isExternal && !server.allowTo)
      refuse(context, "required", ["allowTo"], "is required with url, or the gateway cannot reach it");
  });

const toolServerName = dnsLabel.refine(
  (name) => name.length <= 40,
  fault("out-of-range", "must be at most 40 characters long"),
);

export const toolingShape = { toolServers: z.record(toolServerName, toolServer).prefault({}), approvers: groups };

export const gatewayOptionsShape = {
  ...placementShape,
  keyHolders: z.record(dnsLabel, keyHolder).prefault({}),
  ingress: z.array(networkPeer).prefault([]),
  maxRequestBytes: input(
    z
      .int()
      .min(1024)
      .max(64 * 2 ** 20),
  ).prefault(4 * 2 ** 20),
  // The mutual-TLS sidecars close a connection that has been idle for an hour.
  idleTimeoutSeconds: input(z.int().min(1).max(3600)).prefault(GATEWAY_DEFAULTS.idleTimeoutSeconds),
  approvalSeconds: input(
    z
      .int()
      .min(1)
      .max(7 * 24 * 3600),
  ).prefault(3600),
  auditPrompts: input(z.boolean()).prefault(false),
  replicas: input(z.int().min(1)).prefault(2),
  resources: resources.prefault({ requests: { cpu: "250m", memory: "256Mi" }, limits: { cpu: "1", memory: "512Mi" } }),
  image: serviceImage,
};

type Options = z.output<z.ZodObject<typeof gatewayOptionsShape>>;

export function checkGatewayOptions(options: Options, context: z.RefinementCtx): void {
  checkIngress(options, context);
  refuseSharedKeys(options, context);
  const minMebibytes = minMebibytesFor(known(options.maxRequestBytes) ?? 0);
  if ((parseQuantity(known(options.resources.limits.memory) ?? "") ?? Infinity) >= minMebibytes * 2 ** 20) return;
  refuse(
    context,
    "out-of-range",
    ["resources", "limits", "memory"],
    `must be at minMebibytes ${minMebibytes}Mi for requests of maxRequestBytes`,
  );
}

function checkIngress({ keyHolders, ingress }: Options, context: z.RefinementCtx): void {
  const hasHolders = Object.keys(keyHolders).length > 0;
  if (hasHolders && ingress.length === 0)
    refuse(context, "required", ["ingress"], "is required with keyHolders: name what they come through");
  if (!hasHolders && ingress.length > 0)
    refuse(context, "conflict", ["ingress"], "has nobody to let in: add keyHolders, or remove it");
  requireMinPrefixLength(ingress, 8, "ingress", context);
}

/** The gateway identifies a holder by its key alone. The fault is at the holder's path, so that no message quotes a key. */
function refuseSharedKeys({ keyHolders }: Options, context: z.RefinementCtx): void {
  const holderByKey = new Map<string, string>();
  for (const [holder, { keys }] of Object.entries(keyHolders)) {
    for (const key of keys) {
      const value = key instanceof Sensitive ? key.value : undefined;
      if (typeof value !== "string") continue;
      const first = holderByKey.get(value) ?? holder;
      holderByKey.set(value, first);
      if (first !== holder)
        refuse(
          context,
          "duplicate",
          ["keyHolders", holder],
          `has a key that ${first} has too: give each holder its own`,
        );
    }
  }
}

/** Refuses a grant of a model or a tool server that is not declared, and a tool that is granted twice. */
export function checkGrant(
  { models, tools = [] }: Pick<Grant, "models"> & Partial<Grant>,
  path: Path,
  declared: { readonly models: object; readonly toolServers: object },
  context: z.RefinementCtx,
): void {
  requireKeysOf(
    models.map((name, index) => [name, [...path, "models", index]]),
    declared.models,
    "models",
    context,
  );
  requireKeysOf(
    tools.map(({ server }, index) => [server, [...path, "tools", index, "server"]]),
    declared.toolServers,
    "toolServers",
    context,
  );
  tools.forEach(({ server, tool }, index) => {
    if (tools.findIndex((other) => other.server === server && other.tool === tool) === index) return;
    refuse(context, "duplicate", [...path, "tools", index], "repeats a tool: give it one entry");
  });
}

const gatewayModel = objectOf<GatewayModelArgs>()({
  ...referenceShape,
  engine: z.enum(InferenceEngine),
  servedAs: input(modelName).optional(),
  sharedCacheReason: input(nonEmptyText).optional(),
}).superRefine(({ engine, servedAs }, context) => {
  if (engine === InferenceEngine.Ollama && servedAs === undefined)
    refuse(context, "required", ["servedAs"], "is required for Ollama: give one of its models");
});

export const inferenceGatewayArgs = objectOf<InferenceGatewayArgs>()({
  ...gatewayOptionsShape,
  ...toolingShape,
  ...partShape,
  metricsFrom,
  nodeImage,
  keyMakerImage: serviceImage,
  models: z.record(modelName, gatewayModel),
  callers: z.array(objectOf<GatewayCallerArgs>()({ ...referenceShape, ...grantShape })).prefault([]),
})
  .superRefine(requirePodCertificates)
  .superRefine(checkGatewayOptions)
  .superRefine(refuseRepeatedCallers)
  .superRefine((gateway, context) => {
    gateway.callers.forEach((caller, index) => checkGrant(caller, ["callers", index], gateway, context));
    for (const [name, holder] of Object.entries(gateway.keyHolders))
      checkGrant(holder, ["keyHolders", name], gateway, context);
  })
  .superRefine(({ models, callers, keyHolders, namespace: own }, context) => {
    const grants = [...callers, ...Object.values(keyHolders)];
    const ollamaModels = Object.entries(models).filter(([, { engine }]) => engine === InferenceEngine.Ollama);
    for (const [name, model] of ollamaModels) {
      // Two entries can name the same loaded model, and so share its cache. Outputs are compared again once they resolve.
      const aliases = ollamaModels
        .filter(
          ([, other]) => other.workload === model.workload && (other.namespace ?? own) === (model.namespace ?? own),
        )
        .filter(([, other]) => withoutLatest(other.servedAs) === withoutLatest(model.servedAs))
        .map(([alias]) => alias);
      const users = grants.filter((grant) => aliases.some((alias) => grant.models.includes(alias)));
      refuseSharedCache(users.length, model.sharedCacheReason, ["models", name], context);
    }
  });

function withoutLatest(model: pulumi.Input<string> | undefined) {
  return known(model)?.replace(/:latest$/, "") ?? model;
}

export type Gateway = z.output<typeof inferenceGatewayArgs>;
