import type { InventoriedNode } from "./inventory";
import { Multimap } from "./multimap";

export const NODE_FACTS = ["role", "pool", "kubelet", "runtime", "kernel", "image", "cgroup", "proxyMode"] as const;

export type NodeGroup = Pick<InventoriedNode, (typeof NODE_FACTS)[number]> & {
  readonly count: number;
  readonly ready: number;
};

/** Nodes that are built alike. A person learns more from five such lines than from a thousand nodes. */
export function groupAlike(nodes: readonly InventoriedNode[]): NodeGroup[] {
  const groups = new Multimap<InventoriedNode>();
  for (const node of nodes) groups.add(JSON.stringify(NODE_FACTS.map((fact) => node[fact])), node);
  return [...groups.entries()].flatMap(([, alike]) =>
    alike
      .slice(0, 1)
      .map((first) => ({ ...first, count: alike.length, ready: alike.filter(({ ready }) => ready).length })),
  );
}
