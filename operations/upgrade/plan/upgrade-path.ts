import coerce from "semver/functions/coerce";
import satisfies from "semver/functions/satisfies";
import type { Plan } from "../../evidence/record/schema";
import { BUILT_IN_APIS } from "../../../lib/kubernetes/releases/apis";
import { endOfSupport } from "../../../lib/kubernetes/releases/support";
import { describeEndOfLife, describeTesting } from "../../../lib/kubernetes/add-ons/support";
import { NO_KUBE_PROXY, type AddOn, type Inventory } from "../../../lib/contracts/inventory";
import type { Risk } from "../../../lib/contracts/upgrade-checks";
import { formatMinor, type Minor } from "../../../lib/kubernetes/version";
import { truncatedList } from "../../../lib/util/wording";
import { nearestTo } from "../../../lib/util/suggestion";

/**
 * Lists every minor version that the control plane must pass through. If `from` is unknown, it lists only the target.
 */
export function pathBetween(from: Minor | undefined, to: Minor): Plan["path"] {
  const first = from === undefined ? to : from + 1;
  return {
    from: from === undefined ? undefined : formatMinor(from),
    through: Array.from({ length: to - first + 1 }, (_, index) => first + index).map((minor) => ({
      version: formatMinor(minor),
      removedApis: BUILT_IN_APIS.flatMap(({ apiVersion, kind, removed }) =>
        removed === minor ? `${apiVersion} ${kind}` : [],
      ),
      endOfSupport: endOfSupport(minor),
    })),
  };
}

/** A cluster that has no kube-proxy before the change is expected to have none after it. */
export function defaultProxyMode({ nodes }: Pick<Inventory, "nodes"> = { nodes: [] }): string {
  return nodes.length > 0 && nodes.every(({ proxyMode }) => proxyMode === NO_KUBE_PROXY) ? NO_KUBE_PROXY : "nftables";
}

/** `ranges` has, for some add-ons, the versions that their makers support on the target. The tables decide the rest. */
export function risksInAddOns(
  addOns: readonly AddOn[],
  ranges: Readonly<Record<string, string>>,
  target: Minor,
): Risk[] {
  const names = addOns.map(({ name }) => name);
  const risks = Object.entries(ranges).flatMap(([name, range]): Risk[] => {
    const addOn = addOns.find((one) => one.name === name);
    const nearest = nearestTo(name, names);
    const detail = addOn
      ? describeUnsupportedVersion(addOn, range)
      : `The inventory has no add-on of this name.${nearest ? ` Did you mean ${nearest}?` : ""}`;
    return detail === undefined ? [] : [{ kind: "add-on", subject: name, detail }];
  });
  const others = addOns.filter(({ name }) => !Object.hasOwn(ranges, name));
  risks.push(...others.flatMap((addOn) => risksInReleases(addOn, target)));
  const unrated = others.flatMap(({ name, support }) =>
    support?.every(({ verdict }) => verdict !== "unknown") ? [] : name,
  );
  if (unrated.length === 0) return risks;
  return [
    ...risks,
    {
      kind: "not-inspected",
      subject: truncatedList(unrated, 12),
      detail: "The change gives no range of supported versions for these add-ons.",
    },
  ];
}

function risksInReleases({ name, support = [] }: AddOn, target: Minor): Risk[] {
  return support.flatMap((release) => {
    const ended = release.endOfLife?.reached ? [describeEndOfLife(release.endOfLife)] : [];
    if (release.verdict !== "untested" && ended.length === 0) return [];
    return { kind: "add-on", subject: name, detail: [describeTesting(name, release, target), ...ended].join(" ") };
  });
}

/** A tag's suffix, as in v1.19.2-eksbuild.1, names a build and not a pre-release. */
function describeUnsupportedVersion({ versions }: AddOn, range: string): string | undefined {
  if (versions.length === 0) return `Its version is not known, and must be ${range}.`;
  const outside = versions.filter((tag) => !satisfies(coerce(tag, { loose: true }) ?? "", range));
  return outside.length === 0 ? undefined : `It runs ${outside.join(" and ")}, outside the supported ${range}.`;
}
