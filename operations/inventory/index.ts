import pMap from "p-map";
import { contextsIn } from "../../lib/client/kubeconfig";
import { tryInventory } from "./cluster";
import type { Inventory } from "../../lib/contracts/inventory";
import { UsageError } from "../../lib/util/errors";
import { toUsageError } from "../../lib/client/explain-error";

export interface InventoryOptions {
  readonly kubeconfig?: string;
  readonly context?: readonly string[];
  readonly allContexts?: boolean;
}

const CONCURRENT_CLUSTERS = 6;

export async function takeInventories({ kubeconfig, context, allContexts }: InventoryOptions): Promise<Inventory[]> {
  const { all, current } = await contextsIn(kubeconfig).catch((error: unknown) => {
    throw toUsageError(error);
  });
  if (all.length === 0) throw new UsageError("The kubeconfig has no context. Name another with --kubeconfig.");
  const chosen = new Set(allContexts ? all : (context ?? [current]));
  return pMap(chosen, (name) => tryInventory({ kubeconfig, context: name }), { concurrency: CONCURRENT_CLUSTERS });
}
