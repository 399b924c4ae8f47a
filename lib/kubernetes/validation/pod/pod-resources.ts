import { itemsOf } from "../../../util/raw-values";
import { format } from "../checks/formats";
import { exceeds, isHugePages, quantityOf, requestsWithinLimits, resourceList } from "../checks/resources";
import { fields } from "../checks/structure";
import type { Check, Relation } from "../checks/validation";
import { child, isSet } from "../checks/values";

const sharedResource = format(
  (name) => name === "cpu" || name === "memory" || isHugePages(name),
  "a resource that a whole pod can have",
  "Use cpu, memory or hugepages-SIZE, or move it to a container.",
);

const GATED_RESOURCES = new Map<unknown, string>([
  ["swap", "WorkloadControlledSwap"],
  ["pids", "PerPodPIDLimit"],
]);

const amounts = resourceList((name, run) => {
  const gate = GATED_RESOURCES.get(name);
  if (gate === undefined || !run.context.isGateOn(gate)) sharedResource(name, run);
});

const ownFields: Check = fields({ requests: amounts, limits: amounts }, requestsWithinLimits, ({ claims }, run) => {
  if (isSet(claims)) run.fail(["claims"], "Only a container's resources can have claims.", "Move them to a container.");
});

const amountIn = (owner: unknown, list: string, name: string) =>
  quantityOf(child(child(child(owner, "resources"), list), name));

/** The resources of a whole pod, which must cover those of its containers. */
export const podResources: Relation = (spec, run) => {
  if (!spec.resources || !run.context.isGateOn("PodLevelResources")) return;
  run.at("resources", spec.resources, ownFields);
  const containers = itemsOf(spec.containers);
  const initContainers = itemsOf(spec.initContainers);
  const running = [...containers, ...initContainers.filter((one) => child(one, "restartPolicy") === "Always")];
  for (const name of ["cpu", "memory"]) {
    const requestOf = (container: unknown) => amountIn(container, "requests", name) || 0;
    const together = running.reduce((sum: number, container) => sum + requestOf(container), 0);
    const request = amountIn(spec, "requests", name);
    if (exceeds(together, request) || initContainers.some((container) => exceeds(requestOf(container), request)))
      run.fail(["resources", "requests", name], "The pod requests less than its containers do.", "Raise this request.");
    if (containers.some((container) => exceeds(amountIn(container, "limits", name), amountIn(spec, "limits", name))))
      run.fail(["resources", "limits", name], "The pod's limit is below that of a container.", "Raise this limit.");
  }
};
