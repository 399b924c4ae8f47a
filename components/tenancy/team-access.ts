import type * as pulumi from "@pulumi/pulumi";
import { z } from "zod";
import { fault, input, objectOf } from "../core/arguments/schema";
import { nonEmptyText, objectName } from "../core/arguments/values";
import type { PolicyRule } from "../core/rbac";

/** Who may work in a namespace, by the group names that the cluster's authenticator reports. */
export interface TeamAccessArgs {
  /** Groups that read workloads, logs and policies, but no Secrets. Defaults to none. */
  readonly viewers?: pulumi.Input<string>[];
  /** Groups that also scale workloads, and delete, evict and resize pods, but cannot change what runs. Defaults to none. */
  readonly operators?: pulumi.Input<string>[];
  /** Groups that also write workloads, their configuration and Secrets. Defaults to none. */
  readonly deployers?: pulumi.Input<string>[];
  /** NetworkPolicies, by name, that deployers may change; a HardenedWorkload's has the workload's name. Naming any lets deployers open the namespace's network. Defaults to none. */
  readonly networkPolicies?: pulumi.Input<string>[];
  /** Whether the roles also cover resource claims and gangs, as a workload with `gpus` or `gang` needs. Defaults to false. */
  readonly gpus?: boolean;
}

/** The NetworkPolicies that belong to the namespace itself. */
export const NamespacePolicy = { defaultDeny: "default-deny", allowDns: "allow-dns" } as const;

const group = nonEmptyText.refine(
  (name) => !name.startsWith("system:"),
  fault("unsafe", 'must be a group of people: "system:" groups take in every user or every service account'),
);
export const groups = z.array(input(group)).prefault([]);

const delegatedPolicy = objectName.refine(
  (name) => !Object.values<string>(NamespacePolicy).includes(name),
  fault("reserved", "must not be one of the namespace's own policies"),
);

export const teamAccess = objectOf<TeamAccessArgs>()({
  viewers: groups,
  operators: groups,
  deployers: groups,
  networkPolicies: z.array(input(delegatedPolicy)).prefault([]),
  gpus: z.boolean().optional(),
});

export interface TeamRole {
  readonly name: string;
  readonly groups: pulumi.Input<string>[];
  readonly rules: PolicyRule[];
}

function allow(verbs: string[], resourcesByGroup: Record<string, string[]>): PolicyRule[] {
  return Object.entries(resourcesByGroup).map(([apiGroup, resources]) => ({ apiGroups: [apiGroup], resources, verbs }));
}

const READ = ["get", "list", "watch"];
const CHANGE = ["update", "patch", "delete"];

const WORKLOADS = {
  "": ["configmaps", "persistentvolumeclaims", "pods", "serviceaccounts", "services"],
  apps: ["deployments", "replicasets", "statefulsets"],
  autoscaling: ["horizontalpodautoscalers"],
  batch: ["cronjobs", "jobs"],
  "networking.k8s.io": ["ingresses"],
  policy: ["poddisruptionbudgets"],
};

const CLAIMS_AND_GANGS = {
  "resource.k8s.io": ["resourceclaims", "resourceclaimtemplates"],
  "scheduling.k8s.io": ["podgroups", "workloads"],
};

const VIEW = [
  ...allow(READ, WORKLOADS),
  ...allow(READ, {
    "": ["endpoints", "events", "limitranges", "pods/log", "resourcequotas"],
    apps: ["controllerrevisions"],
    "discovery.k8s.io": ["endpointslices"],
    "events.k8s.io": ["events"],
    "metrics.k8s.io": ["pods"],
    "networking.k8s.io": ["networkpolicies"],
  }),
];

const OPERATE = [
  ...VIEW,
  ...allow(["delete"], { "": ["pods"] }),
  ...allow(["create"], { "": ["pods/eviction"] }),
  ...allow(["get", "update", "patch"], { "": ["pods/resize"], apps: ["deployments/scale", "statefulsets/scale"] }),
];

const DEPLOY = [
  ...OPERATE,
  ...allow(["create", ...CHANGE], WORKLOADS),
  ...allow([...READ, "create", ...CHANGE], { "": ["secrets"] }),
];

/**
 * Returns the roles that have members. They do not use the built-in `edit` role, because it may delete any
 * NetworkPolicy and add-ons can aggregate further rules into it.
 */
export function teamRoles(access: z.output<typeof teamAccess>): TeamRole[] {
  const { viewers, operators, deployers, networkPolicies, gpus } = access;
  const gpuRules = (...verbs: string[]) => (gpus ? allow([...READ, ...verbs], CLAIMS_AND_GANGS) : []);
  const policies = { apiGroups: ["networking.k8s.io"], resources: ["networkpolicies"] };
  // RBAC cannot limit `create` by name.
  const delegated = [
    { ...policies, verbs: ["create"] },
    { ...policies, verbs: CHANGE, resourceNames: networkPolicies },
  ];
  return [
    { name: "viewers", groups: viewers, rules: [...VIEW, ...gpuRules()] },
    { name: "operators", groups: operators, rules: [...OPERATE, ...gpuRules()] },
    {
      name: "deployers",
      groups: deployers,
      rules: [...DEPLOY, ...(networkPolicies.length > 0 ? delegated : []), ...gpuRules("create", ...CHANGE)],
    },
  ].filter((role) => role.groups.length > 0);
}
