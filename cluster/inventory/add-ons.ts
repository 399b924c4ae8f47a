import { ADD_ON_CATEGORIES, addOnIn, type AddOnCategory } from "../../kubernetes/facts/add-ons";
import { parseImageReference } from "../../kubernetes/image-reference";
import type { AddOn } from "../../kubernetes/inventory";
import { Multimap } from "../../kubernetes/multimap";
import { someOf } from "../../kubernetes/wording";
import { byName, distinct, labelOf, listAll, listEach, nameOf, namespaceOf } from "../list";
import type { Survey } from "./survey";

/** A cluster can do without a mesh or GPUs, but not without these. They may run outside it, or be unknown to us. */
const EXPECTED: Partial<Record<AddOnCategory, string>> = {
  cni: "network plugin",
  backup: "backup tool",
  observability: "monitoring or logging tool",
};

interface Sighting {
  readonly category: AddOnCategory;
  readonly version: string | undefined;
  readonly namespace: string;
}

export async function readAddOns(survey: Survey): Promise<AddOn[]> {
  const [sightings, ingressClasses] = await Promise.all([
    sightingsInPods(survey),
    survey.attempt("add-ons", ({ client }) => listAll(client, "/apis/networking.k8s.io/v1/ingressclasses")),
  ]);
  const addOns = [...sightings.entries()].map(([name, seen]) => ({
    category: seen[0]?.category ?? "other",
    name,
    versions: distinct(seen.map(({ version }) => version)),
    namespaces: distinct(seen.map(({ namespace }) => namespace)),
  }));
  const rank = ({ category }: AddOn) => ADD_ON_CATEGORIES.indexOf(category);
  addOns.sort((a, b) => rank(a) - rank(b) || byName(a.name, b.name));

  const controllers = distinct(ingressClasses?.map((one) => one.get("spec", "controller").text()) ?? []);
  const expected = { ...EXPECTED, ...(controllers.length > 0 && { ingress: `controller for ${someOf(controllers)}` }) };
  for (const [category, noun] of Object.entries(expected)) {
    if (!addOns.some((addOn) => addOn.category === category))
      survey.gap("add-ons", `No pod runs a ${noun} that Plimsoll knows.`);
  }
  for (const [name, seen] of sightings.entries()) {
    if (seen.some(({ version }) => !version))
      survey.gap("add-ons", `A pod of ${name} shows no version, by tag or by label.`);
  }
  return addOns;
}

async function sightingsInPods({ client }: Survey): Promise<Multimap<Sighting>> {
  const sightings = new Multimap<Sighting>();
  const known = new Map<string, ReturnType<typeof recognise>>();
  const alive = { fieldSelector: "status.phase!=Succeeded,status.phase!=Failed" };
  for await (const pod of listEach(client, "/api/v1/pods", alive)) {
    for (const container of pod.get("spec", "containers").items()) {
      const image = container.get("image").text() ?? "";
      if (!known.has(image)) known.set(image, recognise(image));
      const addOn = known.get(image);
      if (!addOn) continue;
      const version = addOn.tag ?? labelOf(pod, "app.kubernetes.io/version");
      sightings.add(addOn.name, { category: addOn.category, version, namespace: namespaceOf(pod) });
    }
  }
  return sightings;
}

function recognise(image: string) {
  const { repository = "", tag } = parseImageReference(image) ?? {};
  const addOn = addOnIn(repository);
  return addOn && { ...addOn, tag: /\d/.test(tag ?? "") ? tag : undefined };
}

export async function readCsiDrivers({ client }: Survey): Promise<string[]> {
  return (await listAll(client, "/apis/storage.k8s.io/v1/csidrivers")).map(nameOf);
}
