import type { Field } from "../../kubernetes/field";
import type { BusinessService, Inventory } from "../../kubernetes/inventory";
import { Label } from "../../kubernetes/labels";
import { isSystemNamespace } from "../../kubernetes/manifest";
import { Multimap } from "../../kubernetes/multimap";
import { someOf } from "../../kubernetes/wording";
import { byName, distinct, labelOf, listAll, nameOf } from "../list";
import type { Survey } from "./survey";

const HIGHEST_FIRST = ["critical", "important", "standard"];

const kubeSystemAmong = (namespaces: readonly Field[]) => namespaces.find((one) => nameOf(one) === "kube-system");

/** A cluster has no id of its own, but this namespace lasts as long as it does. */
export const clusterIdFrom = (namespaces: readonly Field[]) =>
  kubeSystemAmong(namespaces)?.get("metadata", "uid").text();

export async function readOwnership(survey: Survey): Promise<Pick<Inventory, "id" | "owner" | "businessServices">> {
  const namespaces = await listAll(survey.client, "/api/v1/namespaces");
  const system = kubeSystemAmong(namespaces);
  const owner = system && labelOf(system, Label.owner);
  if (!owner) survey.gap("ownership", `The cluster has no owner. Label the namespace kube-system with ${Label.owner}.`);

  const isBuiltIn = (name: string) => name === "default" || isSystemNamespace(name);
  for (const label of [Label.owner, Label.businessService]) {
    const lacking = namespaces.filter((one) => !labelOf(one, label) && !isBuiltIn(nameOf(one))).map(nameOf);
    if (lacking.length > 0) survey.gap("ownership", `These namespaces have no ${label}: ${someOf(lacking)}.`);
  }

  const byService = new Multimap<Field>();
  for (const namespace of namespaces) {
    const service = labelOf(namespace, Label.businessService);
    if (service) byService.add(service, namespace);
  }
  const businessServices = [...byService.entries()].map(serviceOf).sort((a, b) => byName(a.name, b.name));
  return { id: clusterIdFrom(namespaces), owner, businessServices };
}

function serviceOf([name, namespaces]: readonly [string, readonly Field[]]): BusinessService {
  const valuesOf = (label: string) => distinct(namespaces.map((namespace) => labelOf(namespace, label)));
  return {
    name,
    owners: valuesOf(Label.owner),
    criticality: HIGHEST_FIRST.find((level) => valuesOf(Label.criticality).includes(level)),
    namespaces: namespaces.map(nameOf),
  };
}
