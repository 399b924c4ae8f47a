import { isMap } from "../../../util/field";
import { itemsOf } from "../../../util/raw-values";
import type { Validation } from "../checks/validation";
import { byName, child, type Values } from "../checks/values";

const LISTS = ["containers", "initContainers"];

/** Visits the containers and init containers of the pod spec at the current path, each at its own path. */
export function eachContainer(spec: Values, run: Validation, visit: (container: Values, list: string) => void): void {
  const visitList = (list: string) => {
    const containers = itemsOf(spec[list]);
    for (let at = 0; at < containers.length; at++) {
      const container = containers[at];
      if (!isMap(container)) continue;
      run.path.push(list, at);
      visit(container, list);
      run.path.length -= 2;
    }
  };
  LISTS.forEach(visitList);
}

/** The names of a pod's containers of every kind, or undefined if any cannot be known. */
export function containerNamesOf(spec: unknown): Set<string> | undefined {
  const lists = [...LISTS, "ephemeralContainers"].map((list) => byName(child(spec, list)));
  return lists.includes(undefined) ? undefined : new Set(lists.flatMap((named) => [...(named?.keys() ?? [])]));
}
