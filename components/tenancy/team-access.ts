import type { types } from "@pulumi/kubernetes";
import type * as pulumi from "@pulumi/pulumi";
import { z } from "zod";
import { input, objectOf } from "../arguments/schema";
import { nonEmptyText, objectName } from "../arguments/values";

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
  'must be a group of people: "system:" groups take in every user or every service account',
);
export const groups = z.array(input(group)).prefault([]);

const delegatedPolicy = objectName.refine(
  (name) => !Object.values<string>(NamespacePolicy).includes(name),
  "must not be one of the namespace's own policies",
);

export const teamAccess = objectOf<TeamAccessArgs>()({
  viewers: groups,
  operators: groups,
  deployers: groups,
  networkPolicies: z.array(input(delegatedPolicy)).prefault([]),
  gpus: z.boolean().optional(),
});

type PolicyRule = types.input.rbac.v1.PolicyRule;

export interface TeamRole {
  readonly name: string;
  readonly groups: pulumi.Input<string>[];
  readonly rules: PolicyRule[];
}

function grant(verbs: string[], resourcesByGroup: Record<string, string[]>): PolicyRule[] {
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
  ...grant(READ, WORKLOADS),
  ...grant(READ, {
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
  ...grant(["delete"], { "": ["pods"] }),
  ...grant(["create"], { "": ["pods/eviction"] }),
  ...grant(["get", "update", "patch"], { "": ["pods/resize"], apps: ["deployments/scale", "statefulsets/scale"] }),
];

const DEPLOY = [
  ...OPERATE,
  ...grant(["create", ...CHANGE], WORKLOADS),
  ...grant([...READ, "create", ...CHANGE], { "": ["secrets"] }),
];

/**
 * The roles that have members. They are spelled out because the built-in `edit` role may delete any NetworkPolicy,
 * and grows with whatever an add-on aggregates into it.
 */
export function teamRoles(access: z.output<typeof teamAccess>): TeamRole[] {
  const { viewers, operators, deployers, networkPolicies, gpus } = access;
  const onClaims = (...verbs: string[]) => (gpus ? grant([...READ, ...verbs], CLAIMS_AND_GANGS) : []);
  const policies = { apiGroups: ["networking.k8s.io"], resources: ["networkpolicies"] };
  // RBAC cannot limit `create` by name.
  const delegated = [
    { ...policies, verbs: ["create"] },
    { ...policies, verbs: CHANGE, resourceNames: networkPolicies },
  ];
  return [
    { name: "viewers", groups: viewers, rules: [...VIEW, ...onClaims()] },
    { name: "operators", groups: operators, rules: [...OPERATE, ...onClaims()] },
    {
      name: "deployers",
      groups: deployers,
      rules: [...DEPLOY, ...(networkPolicies.length > 0 ? delegated : []), ...onClaims("create", ...CHANGE)],
    },
  ].filter((role) => role.groups.length > 0);
}
