import type { AddOnCategory, ReleaseSupport, UnrecognisedImage } from "../../lib/kubernetes/add-ons/definition";
import { truncatedList } from "../../lib/util/wording";

/** These field names are the JSON output's, and so are API. */
export interface ListedAddOn extends ReleaseSupport {
  readonly name: string;
  readonly category: AddOnCategory;
  readonly recognisedBy: "image" | "label" | "chart";
  readonly retired?: boolean;
}

/** Every add-on in the input, whether or not it has a finding. */
export interface AddOnListing {
  readonly addOns: readonly ListedAddOn[];
  readonly unrecognisedImages: readonly UnrecognisedImage[];
}

/** Lists what several clusters have in common once. */
export function mergeListings(listings: readonly AddOnListing[]): AddOnListing {
  const addOns = new Map(listings.flatMap((one) => one.addOns).map((addOn) => [JSON.stringify(addOn), addOn]));
  const images = new Map<string, Set<string>>();
  for (const { image, namespaces } of listings.flatMap((one) => one.unrecognisedImages)) {
    const all = images.get(image) ?? new Set<string>();
    for (const namespace of namespaces) all.add(namespace);
    images.set(image, all);
  }
  const byKey = ([a]: [string, unknown], [b]: [string, unknown]) => (a < b ? -1 : 1);
  return {
    addOns: [...addOns].sort(byKey).map(([, addOn]) => addOn),
    unrecognisedImages: [...images].sort(byKey).map(([image, all]) => ({ image, namespaces: [...all].sort() })),
  };
}

const ADD_ONS_SHOWN = 20;
const IMAGES_SHOWN = 10;

/** A line for each verdict that some add-on has, and one for the images that were not recognised. */
export function describeAddOns({ addOns, unrecognisedImages }: AddOnListing): string[] {
  const line = (title: string, names: readonly string[], shown: number) =>
    names.length === 0 ? [] : [`${title}: ${truncatedList([...new Set(names)], shown)}.`];
  const withVerdict = (title: string, wanted: ListedAddOn["verdict"]) =>
    line(title, addOns.filter(({ verdict }) => verdict === wanted).map(describeAddOn), ADD_ONS_SHOWN);
  return [
    ...withVerdict("Add-ons tested on the target", "tested"),
    ...withVerdict("Add-ons untested on the target", "untested"),
    ...withVerdict("Add-ons whose support is unknown", "unknown"),
    ...line(
      "Images that may be add-ons, and were not recognised",
      unrecognisedImages.map(({ image }) => `\`${image.replaceAll("`", "")}\``),
      IMAGES_SHOWN,
    ),
  ];
}

function describeAddOn({ name, release, endOfLife, retired, verdict, tested }: ListedAddOn): string {
  const notes = [
    ...(verdict === "tested" && tested ? [`${tested.source}, as of ${tested.date}`] : []),
    ...(retired || endOfLife?.reached ? ["end of life"] : []),
  ];
  return [name, release, notes.length > 0 && `(${notes.join("; ")})`].filter(Boolean).join(" ");
}
