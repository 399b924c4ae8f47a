import { isNodeAgent } from "../../../../lib/kubernetes/node-agents";
import type { Pod } from "../../../../lib/kubernetes/pods";
import type { PartOf } from "../../../engine/finding";

/** The rules that report a node agent's privileges. The first that has a finding names the combined one. */
const RULES = ["pod-security", "host-path", "user-namespace"] as const;

/** Undefined for a pod that is not a node agent. */
export function nodeAgentAt(pod: Pod): NodeAgent | undefined {
  if (!isNodeAgent(pod)) return undefined;
  const template = pod.spec.parent?.path;
  // An operator's fields may belong to several workloads, so their findings stay apart.
  return { path: pod.fieldsRead ? undefined : `${template ? `${template}.` : ""}*` };
}

export interface NodeAgent {
  /** A pattern for the paths in its pod template, as an exception's scope takes it. */
  readonly path: string | undefined;
}

/** Makes a problem a part of the agent's one finding. `item` is the privilege, as that finding lists it. */
export function partOfAgent({ path }: NodeAgent, rule: (typeof RULES)[number], item: string): PartOf | undefined {
  return path === undefined ? undefined : { path, summary: "This node agent needs", item, rank: RULES.indexOf(rule) };
}
