import pMap from "p-map";
import { contextsIn } from "../../lib/client/kubeconfig";
import { tryInventory } from "./cluster";
import type { Inventory } from "../../lib/contracts/inventory";
import { UsageError } from "../../lib/util/errors";
import { toUsageError } from "../../lib/client/explain-error";
import { openProject } from "../../policy-pack/config/project";

export interface InventoryOptions {
  readonly config?: string;
  readonly kubeconfig?: string;
  readonly context?: readonly string[];
  readonly allContexts?: boolean;
}

const CONCURRENT_CLUSTERS = 6;

export async function takeInventories(options: InventoryOptions): Promise<Inventory[]> {
  const { kubeconfig, context, allContexts, config = process.env.PLIMSOLL_CONFIG || undefined } = options;
  const { addOns } = openProject(process.cwd(), { configFile: config }).settings;
  const { all, current } = await contextsIn(kubeconfig).catch((error: unknown) => {
    throw toUsageError(error);
  });
  if (all.length === 0) throw new UsageError("The kubeconfig has no context. Name another with --kubeconfig.");
  const chosen = new Set(allContexts ? all : (context ?? [current]));
  return pMap(chosen, (name) => tryInventory({ kubeconfig, context: name }, { addOns }), {
    concurrency: CONCURRENT_CLUSTERS,
  });
}
