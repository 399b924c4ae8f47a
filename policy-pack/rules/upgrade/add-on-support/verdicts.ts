import type { AddOnCategory, AddOnDefinition, ReleaseSupport } from "../../../../lib/kubernetes/add-ons/definition";
import type { Recognised } from "../../../../lib/kubernetes/add-ons/recogniser";
import {
  describeEndOfLife,
  describeTesting,
  isPlanned,
  oldestTestedOn,
  supportOf,
  tablesOf,
} from "../../../../lib/kubernetes/add-ons/support";
import { formatMinor } from "../../../../lib/kubernetes/version";
import { Multimap } from "../../../../lib/util/multimap";
import type { Problem } from "../../../engine/rule";
import type { Settings } from "../../../engine/settings";

/** One place in the input that shows an add-on. */
export interface Sighting {
  /** Decides which of several places gets the finding, whatever the order of the input. */
  readonly place: string;
  readonly recognise: () => Recognised | undefined;
}

export interface Judged extends Recognised {
  readonly support: ReleaseSupport;
  readonly problem: Problem | undefined;
}

const BEST_FIRST = ["image", "label", "chart"];

/** Without these, pods cannot start or be reached. Any other add-on with no table is listed, and gets no finding. */
const ESSENTIAL: readonly AddOnCategory[] = ["cni", "csi", "ingress", "gpu", "mesh"];

/** Judges each release of each add-on once, at the place that shows it best. */
export function judge(sightings: readonly Sighting[], settings: Settings): Map<Sighting, Judged> {
  const rank = ({ by }: Recognised) => BEST_FIRST.indexOf(by);
  const all = sightings
    .flatMap((sighting) => [sighting.recognise() ?? []].flat().map((found) => ({ sighting, found })))
    .sort(
      (a, b) =>
        rank(a.found) - rank(b.found) ||
        Number(!a.found.version) - Number(!b.found.version) ||
        compare(a.sighting.place, b.sighting.place),
    );

  const judged = new Map<Sighting, Judged>();
  const byAddOn = new Multimap<ReleaseSupport>();
  for (const { sighting, found } of all) {
    const { addOn, by, version } = found;
    const support = supportOf(addOn, version, settings.target, settings.today);
    // Two patches of one release may differ in their verdict. A chart or a label counts only if it adds a release.
    const isRepeated = ({ release, verdict }: ReleaseSupport) =>
      by === "image"
        ? release === support.release && verdict === support.verdict
        : !version || release === support.release;
    if (byAddOn.get(addOn.name).some(isRepeated)) continue;
    byAddOn.add(addOn.name, support);
    judged.set(sighting, { ...found, support, problem: problemOf(found, support, settings) });
  }
  return judged;
}

const compare = (a: string, b: string) => (a < b ? -1 : Number(a > b));

function problemOf(found: Recognised, support: ReleaseSupport, settings: Settings): Problem | undefined {
  const { addOn, by, isManaged, lacksOwner } = found;
  const { release, verdict } = support;
  const value = { addOn: addOn.name, release };
  const testing = describeTesting(addOn.name, support, settings.target);
  if (addOn.isRetired) {
    // The rule retired-addon reports the image.
    if (by === "image") return undefined;
    const message = `${testing} Its makers have retired it, so it has reached its end of life.`;
    return { severity: "notice", message, fix: "Replace it: `plimsoll explain retired-addon` says with what.", value };
  }

  const end = support.endOfLife?.reached ? support.endOfLife : undefined;
  const isOnlyListed = !ESSENTIAL.includes(addOn.category) && tablesOf(addOn).length === 0;
  if (!end && (verdict === "tested" || isOnlyListed)) return undefined;
  // Only a fact about the image that runs, and about those who support it, can block.
  const isOwnFact = addOn.tables?.some(({ source }) => source === end?.source) ?? false;
  // Nearly any product has a version that is older than the add-on's oldest.
  const mayBeOtherProduct = lacksOwner === true && end?.olderThan !== undefined;
  const isCertain =
    end !== undefined && by === "image" && (isOwnFact || (!isManaged && !isPlanned(end) && !mayBeOtherProduct));
  return {
    severity: isCertain ? "practice" : "notice",
    message: end ? `${testing} ${describeEndOfLife(end)}` : testing,
    fix: isManaged ? MANAGED : release === undefined ? NAME_VERSION[by] : upgradeAdvice(addOn, settings),
    value,
  };
}

const MANAGED = "Your cloud provider builds it, so check which of its builds the provider supports on the target.";

const CHECK_BY_HAND = "check with its makers that the version that runs supports the target.";
const NAME_VERSION = {
  image: `Give the image a tag with upstream's version, which may stand beside a digest, or ${CHECK_BY_HAND}`,
  label: `List its image under \`addOns\` in plimsoll.yaml, or ${CHECK_BY_HAND}`,
  chart: `Let Plimsoll render the chart, so that it sees the image, or ${CHECK_BY_HAND}`,
};

function upgradeAdvice(addOn: AddOnDefinition, { target, today }: Settings): string {
  const [release, kubernetes] = [oldestTestedOn(addOn, target, today), formatMinor(target)];
  return release === undefined
    ? `Plimsoll knows of no maintained release that is tested on ${kubernetes}. Look for a newer one or test it yourself, and record the result under \`addOns\` in plimsoll.yaml.`
    : `Use ${addOn.name} ${release}, the oldest maintained release that is known to be tested on ${kubernetes}.`;
}
