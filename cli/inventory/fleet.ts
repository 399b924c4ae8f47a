import pMap from "p-map";
import { contextsIn } from "../../cluster/client";
import { tryInventory } from "../../cluster/inventory";
import type { Inventory } from "../../kubernetes/inventory";
import { CannotRun } from "../../policy-pack/cannot-run";
import { explained } from "../cluster-error";

export interface FleetOptions {
  readonly kubeconfig?: string;
  readonly context?: readonly string[];
  readonly allContexts?: boolean;
}

const CLUSTERS_AT_ONCE = 6;

export async function surveyFleet({ kubeconfig, context, allContexts }: FleetOptions): Promise<Inventory[]> {
  const { all, current } = await contextsIn(kubeconfig).catch((error: unknown) => {
    throw explained(error);
  });
  if (all.length === 0) throw new CannotRun("The kubeconfig has no context. Name another with --kubeconfig.");
  const chosen = new Set(allContexts ? all : (context ?? [current]));
  return pMap(chosen, (name) => tryInventory({ kubeconfig, context: name }), { concurrency: CLUSTERS_AT_ONCE });
}
