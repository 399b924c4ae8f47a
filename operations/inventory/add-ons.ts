import { ADD_ON_CATEGORIES, type AddOnCategory, type AddOnDefinition } from "../../lib/kubernetes/add-ons/definition";
import { AddOnRecogniser, type Recognised } from "../../lib/kubernetes/add-ons/recogniser";
import { supportOf } from "../../lib/kubernetes/add-ons/support";
import { mayBeAddOn, UnrecognisedImages } from "../../lib/kubernetes/add-ons/unrecognised";
import type { Minor } from "../../lib/kubernetes/version";
import type { AddOn, Inventory } from "../../lib/contracts/inventory";
import { Multimap } from "../../lib/util/multimap";
import { truncatedList } from "../../lib/util/wording";
import { listAll } from "../../lib/client/fields";
import { nameOf, namespaceOf } from "../../lib/kubernetes/metadata";
import { byName, distinct } from "../../lib/util/natural-order";
import { addOnsInPod, listLivePods, ProxyReplacement } from "../nodes/proxy-replacement";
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

export interface AddOnOptions {
  /** The definitions in plimsoll.yaml. */
  readonly addOns?: readonly AddOnDefinition[];
  /** The version of Kubernetes to judge add-ons on. Default: the cluster's own. */
  readonly target?: Minor;
}

export interface FoundAddOns extends Required<Pick<Inventory, "addOns" | "unrecognisedImages">> {
  readonly proxyReplacement: ProxyReplacement;
}

type AddOnContainer = Recognised & { readonly namespace: string };

export async function readAddOns(reader: InventoryReader, options: AddOnOptions, today: string): Promise<FoundAddOns> {
  const [{ containers, unrecognised, proxyReplacement }, ingressClasses] = await Promise.all([
    readPods(reader, AddOnRecogniser.of(options.addOns)),
    reader.readOrAddGap("add-ons", ({ client }) => listAll(client, "/apis/networking.k8s.io/v1/ingressclasses")),
  ]);
  const addOns = [...containers.entries()].map(([name, seen]) => summarise(name, seen, options.target, today));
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
    if (seen.some(({ writtenVersion }) => !writtenVersion))
      reader.addGap("add-ons", `A pod of ${name} shows no version, by tag or by label.`);
  }
  const recognised = [...containers.entries()].flatMap(([, [first]]) => first?.addOn ?? []);
  return { addOns, unrecognisedImages: unrecognised.list(recognised), proxyReplacement };
}

function summarise(name: string, seen: readonly AddOnContainer[], target: Minor | undefined, today: string): AddOn {
  const oneOfEach = new Map(seen.map((one) => [JSON.stringify(one.version), one])).values();
  const all = [...oneOfEach].map(({ addOn, version }) => supportOf(addOn, version, target, today));
  const support = [...new Map(all.map((one) => [`${one.release ?? ""} ${one.verdict}`, one])).values()];
  return {
    category: seen[0]?.addOn.category ?? "other",
    name,
    versions: distinct(seen.map(({ writtenVersion }) => writtenVersion)),
    namespaces: distinct(seen.map(({ namespace }) => namespace)),
    support: support.sort((a, b) => byName(a.release ?? "", b.release ?? "")),
    retired: seen[0]?.addOn.isRetired,
  };
}

async function readPods({ client }: InventoryReader, recogniser: AddOnRecogniser) {
  const [containers, unrecognised] = [new Multimap<AddOnContainer>(), new UnrecognisedImages()];
  const proxyReplacement = new ProxyReplacement();
  for await (const pod of listLivePods(client)) {
    const [namespace, inPod] = [namespaceOf(pod), addOnsInPod(pod, recogniser)];
    const { raw, found } = inPod;
    for (const [, recognised] of found) containers.add(recognised.addOn.name, { ...recognised, namespace });
    proxyReplacement.add(pod, inPod);

    const isOnEveryNode = pod.get("metadata", "ownerReferences", 0, "kind").raw === "DaemonSet";
    if (found.length === 0 && mayBeAddOn(namespace, isOnEveryNode, pod.get("spec", "priorityClassName").raw))
      unrecognised.add(raw, namespace);
  }
  return { containers, unrecognised, proxyReplacement };
}

export async function readCsiDrivers({ client }: InventoryReader): Promise<string[]> {
  return (await listAll(client, "/apis/storage.k8s.io/v1/csidrivers")).map(nameOf);
}
