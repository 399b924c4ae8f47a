import { isMap } from "../../../util/field";
import { isQualifiedName } from "../../names";
import { parseQuantity } from "../../quantity";
import { format } from "./formats";
import { fields } from "./structure";
import type { Check, Relation } from "./validation";
import { child, isAbsent, valuesOf } from "./values";

/** The same few quantities recur in most pods. */
const amounts = new Map<string, number>();

/** A quantity's amount, or NaN if it is unknown or malformed. The schema reports the latter. */
export function quantityOf(value: unknown): number {
  if (typeof value === "number") return value;
  if (typeof value !== "string") return NaN;
  let amount = amounts.get(value);
  if (amount === undefined) amounts.set(value, (amount = parseQuantity(value.trim()) ?? NaN));
  return amount;
}

/** The API server rounds the amounts of resources up to thousandths. */
const thousandths = (amount: number) => Math.ceil(Number((amount * 1000).toPrecision(15)));

export const exceeds = (amount: number, limit: number) => amount > limit && thousandths(amount) > thousandths(limit);

export const nonNegativeQuantity: Check = (value, run) => {
  if (quantityOf(value) < 0) run.fail([], "This quantity is negative.", "Give 0 or more.");
};

export const positiveQuantity: Check = (value, run) => {
  if (quantityOf(value) <= 0) run.fail([], "This quantity is not above 0.", "Give more than 0.");
};

export const isHugePages = (name: string) => name.startsWith("hugepages-");
const isNative = (name: string) => !name.includes("/") || name.includes("kubernetes.io/");

export function isExtendedResource(name: string): boolean {
  return !isNative(name) && !name.startsWith("requests.") && isQualifiedName(`requests.${name}`);
}

/** Whether a request may be below its limit. */
export const isOvercommitted = (name: string) => isNative(name) && !isHugePages(name);

export const OBJECT_COUNTS = [
  ...["pods", "services", "services.nodeports", "services.loadbalancers", "secrets", "configmaps"],
  ...["persistentvolumeclaims", "replicationcontrollers", "resourcequotas"],
];

const isCompute = (name: string) => name === "cpu" || name === "memory";

function isContainerResource(name: string): boolean {
  if (isCompute(name) || name === "ephemeral-storage") return true;
  if (!isNative(name)) return isExtendedResource(name);
  return isQualifiedName(name) && (name.includes("/") || isHugePages(name));
}

const knownResource = format(
  isContainerResource,
  "a resource that a container can have",
  'Use cpu, memory, ephemeral-storage, hugepages-SIZE, or a name with a domain, such as "nvidia.com/gpu".',
);

export const containerResourceName: Check = (name, run) => {
  if (name !== "swap" || !run.context.isGateOn("WorkloadControlledSwap")) knownResource(name, run);
};

/** A map from the names of resources to their amounts. Every such map takes cpu and memory. */
export function resourceList(nameCheck: Check): Check {
  return (list, run) => {
    if (!isMap(list)) return;
    for (const name in list) {
      const value = list[name];
      if (isAbsent(value)) continue;
      if (quantityOf(value) < 0) run.at(name, value, nonNegativeQuantity);
      if (isCompute(name)) continue;
      run.at(name, name, nameCheck);
      if (!(isExtendedResource(name) || OBJECT_COUNTS.includes(name))) continue;
      if (thousandths(quantityOf(value)) % 1000 > 0)
        run.fail([name], "This resource comes only in whole units.", "Give a whole number.");
    }
  };
}

export const requestsWithinLimits: Relation = ({ requests, limits }, run) => {
  if (!isMap(requests)) return;
  for (const name in requests) {
    const request = quantityOf(requests[name]);
    const limit = child(limits, name);
    if (limit === null && request > 0)
      run.fail(
        ["limits", name],
        "This limit reads as 0, which is below its request.",
        "Give it a value, or remove it.",
        { isOfNull: true },
      );
    if (exceeds(request, quantityOf(limit)))
      run.fail(["requests", name], "The request is greater than its limit.", "Lower the request, or raise the limit.");
  }
};

const exactRequests: Relation = ({ requests, limits }, run) => {
  if (!isMap(requests)) return;
  for (const name in requests) {
    const [request, limit] = [requests[name], child(limits, name)];
    if (isOvercommitted(name) || Number.isNaN(quantityOf(request))) continue;
    if (limit === undefined || exceeds(quantityOf(limit), quantityOf(request))) {
      const message = "This resource cannot be overcommitted, so its request needs an equal limit.";
      run.fail(["requests", name], message, "Give the same amount under limits.");
    }
  }
};

const hugePagesFit: Relation = (resources, run) => {
  for (const key of ["limits", "requests"]) {
    const list = resources[key];
    if (!isMap(list)) continue;
    for (const name in list) {
      if (!isHugePages(name) || isAbsent(list[name])) continue;
      const pageSize = quantityOf(name.slice("hugepages-".length));
      if (!(pageSize > 0 && Number.isInteger(pageSize)) || Math.ceil(quantityOf(list[name])) % pageSize > 0)
        run.fail([key, name], "This is not a whole number of huge pages.", "Give a multiple of the page size.");
      const lists = [valuesOf(resources.limits), valuesOf(resources.requests)];
      if (lists.every((one) => one && !Object.keys(one).some(isCompute)))
        run.fail([key, name], "Huge pages need a request or a limit for cpu or memory.", "Add one.");
    }
  }
};

function isOnlyCompute(list: unknown): boolean {
  if (isMap(list)) for (const name in list) if (!isCompute(name)) return false;
  return true;
}

export const containerResourceList = resourceList(containerResourceName);

export const containerResources = fields(
  { requests: containerResourceList, limits: containerResourceList },
  requestsWithinLimits,
  (resources, run) => {
    if (isOnlyCompute(resources.requests) && isOnlyCompute(resources.limits)) return;
    exactRequests(resources, run);
    hugePagesFit(resources, run);
  },
);
