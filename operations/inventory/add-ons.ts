import { ADD_ON_CATEGORIES, addOnIn, type AddOnCategory } from "../../lib/kubernetes/releases/add-ons";
import { parseImageReference } from "../../lib/kubernetes/image-reference";
import type { AddOn } from "../../lib/contracts/inventory";
import { Multimap } from "../../lib/util/multimap";
import { truncatedList } from "../../lib/util/wording";
import { listAll, listEach } from "../../lib/client/fields";
import { labelOf, nameOf, namespaceOf } from "../../lib/kubernetes/metadata";
import { byName, distinct } from "../../lib/util/natural-order";
import type { InventoryReader } from "./reader";

/**
 * Every cluster needs these add-ons, so a missing one is reported as a gap. It may run outside the cluster, or be
 * unknown to Plimsoll.
 */
const EXPECTED: Partial<Record<AddOnCategory, string>> = {
  cni: "network plugin",
  backup: "backup tool",
  observability: "monitoring or logging tool",
};

interface AddOnContainer {
  readonly category: AddOnCategory;
  readonly version: string | undefined;
  readonly namespace: string;
}

export async function readAddOns(reader: InventoryReader): Promise<AddOn[]> {
  const [containers, ingressClasses] = await Promise.all([
    findAddOnContainers(reader),
    reader.readOrAddGap("add-ons", ({ client }) => listAll(client, "/apis/networking.k8s.io/v1/ingressclasses")),
  ]);
  const addOns = [...containers.entries()].map(([name, seen]) => ({
    category: seen[0]?.category ?? "other",
    name,
    versions: distinct(seen.map(({ version }) => version)),
    namespaces: distinct(seen.map(({ namespace }) => namespace)),
  }));
  const rank = ({ category }: AddOn) => ADD_ON_CATEGORIES.indexOf(category);
  addOns.sort((a, b) => rank(a) - rank(b) || byName(a.name, b.name));

  const controllers = distinct(ingressClasses?.map((one) => one.get("spec", "controller").text()) ?? []);
  const expected = {
    ...EXPECTED,
    ...(controllers.length > 0 && { ingress: `controller for ${truncatedList(controllers)}` }),
  };
  for (const [category, noun] of Object.entries(expected)) {
    if (!addOns.some((addOn) => addOn.category === category))
      reader.addGap("add-ons", `No pod runs a ${noun} that Plimsoll knows.`);
  }
  for (const [name, seen] of containers.entries()) {
    if (seen.some(({ version }) => !version))
      reader.addGap("add-ons", `A pod of ${name} shows no version, by tag or by label.`);
  }
  return addOns;
}

async function findAddOnContainers({ client }: InventoryReader): Promise<Multimap<AddOnContainer>> {
  const containers = new Multimap<AddOnContainer>();
  const known = new Map<string, ReturnType<typeof recognise>>();
  const alive = { fieldSelector: "status.phase!=Succeeded,status.phase!=Failed" };
  for await (const pod of listEach(client, "/api/v1/pods", alive)) {
    for (const container of pod.get("spec", "containers").items()) {
      const image = container.get("image").text() ?? "";
      if (!known.has(image)) known.set(image, recognise(image));
      const addOn = known.get(image);
      if (!addOn) continue;
      const version = addOn.tag ?? labelOf(pod, "app.kubernetes.io/version");
      containers.add(addOn.name, { category: addOn.category, version, namespace: namespaceOf(pod) });
    }
  }
  return containers;
}

function recognise(image: string) {
  const { repository = "", tag } = parseImageReference(image) ?? {};
  const addOn = addOnIn(repository);
  return addOn && { ...addOn, tag: /\d/.test(tag ?? "") ? tag : undefined };
}

export async function readCsiDrivers({ client }: InventoryReader): Promise<string[]> {
  return (await listAll(client, "/apis/storage.k8s.io/v1/csidrivers")).map(nameOf);
}
