import type { Field } from "../../lib/util/field";
import type { BusinessService, Inventory } from "../../lib/contracts/inventory";
import { Label } from "../../lib/contracts/labels";
import { isSystemNamespace } from "../../lib/kubernetes/manifest";
import { Multimap } from "../../lib/util/multimap";
import { truncatedList } from "../../lib/util/wording";
import { listAll } from "../../lib/client/fields";
import { labelOf, nameOf } from "../../lib/kubernetes/metadata";
import { byName, distinct } from "../../lib/util/natural-order";
import { CRITICALITIES } from "../criticality";
import type { InventoryReader } from "./reader";

const kubeSystemAmong = (namespaces: readonly Field[]) => namespaces.find((one) => nameOf(one) === "kube-system");

/** A cluster has no id, so the UID of kube-system stands for one. */
export const clusterIdFrom = (namespaces: readonly Field[]) =>
  kubeSystemAmong(namespaces)?.get("metadata", "uid").text();

export async function readOwnership(
  reader: InventoryReader,
): Promise<Pick<Inventory, "id" | "owner" | "businessServices">> {
  const namespaces = await listAll(reader.client, "/api/v1/namespaces");
  const system = kubeSystemAmong(namespaces);
  const owner = system && labelOf(system, Label.owner);
  if (!owner)
    reader.addGap("ownership", `The cluster has no owner. Label the namespace kube-system with ${Label.owner}.`);

  const isBuiltIn = (name: string) => name === "default" || isSystemNamespace(name);
  for (const label of [Label.owner, Label.businessService]) {
    const lacking = namespaces.filter((one) => !labelOf(one, label) && !isBuiltIn(nameOf(one))).map(nameOf);
    if (lacking.length > 0) reader.addGap("ownership", `These namespaces have no ${label}: ${truncatedList(lacking)}.`);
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
    criticality: CRITICALITIES.findLast((level) => valuesOf(Label.criticality).includes(level)),
    namespaces: namespaces.map(nameOf),
  };
}
