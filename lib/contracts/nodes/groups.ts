import type { InventoriedNode } from "../inventory";
import { Multimap } from "../../util/multimap";

export const NODE_FACTS = ["role", "pool", "kubelet", "runtime", "kernel", "image", "cgroup", "proxyMode"] as const;

export type NodeGroup = Pick<InventoriedNode, (typeof NODE_FACTS)[number]> & {
  readonly count: number;
  readonly ready: number;
};

/** Groups nodes that have the same versions and settings, so that a report needs one line for each group. */
export function groupNodesByFacts(nodes: readonly InventoriedNode[]): NodeGroup[] {
  const groups = new Multimap<InventoriedNode>();
  for (const node of nodes) groups.add(JSON.stringify(NODE_FACTS.map((fact) => node[fact])), node);
  return [...groups.entries()].flatMap(([, alike]) =>
    alike
      .slice(0, 1)
      .map((first) => ({ ...first, count: alike.length, ready: alike.filter(({ ready }) => ready).length })),
  );
}
