import { memoizer } from "../../../lib/util/memoize";
import { truncatedList } from "../../../lib/util/wording";
import type { RenderSettings } from "../../config/render-settings";
import type { Need } from "../input-error";
import { CannotRender } from "../renderer-errors";
import type { ChartReference } from "./chart";
import type { ChartSource } from "./chart-files";
import { localCopies } from "./chart-folders";
import { downloadChart } from "./download";
import { bestVersion } from "./versions";

/** Takes the chart's name and version from the name that Helm gives an archive. */
export function parseArchiveAddress(archive: string): ChartReference {
  const [, repository = archive, file = ""] = /^([^?#]*)\/([^?#]*)/.exec(archive) ?? [];
  const [, name = file, version] = /^(.+?)-(v?\d+\.\d+\.\d+.*)\.tgz$/.exec(file.replace(/%2B/gi, "+")) ?? [];
  return { repository, name, version, archive };
}

/** Reads `oci://host/path/name:tag@digest`, in which the tag and the digest are optional. */
export function parseOciReference(reference: string): ChartReference {
  const [, repository = reference, name = "", tag, digest] =
    /^(oci:\/\/[^@]+)\/([^/:@]+)(?::([^/@]+))?(?:@(.+))?\/?$/.exec(reference) ?? [];
  // A tag cannot hold a plus sign, so Helm writes an underscore for it.
  return { repository, name, version: tag?.replaceAll("_", "+"), digest };
}

const downloaded = memoizer<Promise<Buffer>>();

/** Takes a remote chart from `helm.chartFolders`, or else downloads it if the settings allow that. */
export async function findRemoteChart(
  chart: ChartReference,
  settings: RenderSettings,
  { isDependency = false } = {},
): Promise<ChartSource> {
  const { name, version, digest } = chart;
  const copies = copiesOf(chart, settings);
  const best = bestVersion([...copies.keys()], version);
  const copy = best === undefined ? undefined : copies.get(best);
  if (copy !== undefined) return copy;

  // The name becomes part of an address, where it must not lead out of the registry.
  if (!/^\w[\w.+-]*(?:\/\w[\w.+-]*)*$/.test(name)) throw new CannotRender({ cause: "a chart's name is not valid" });
  const address = addressOf(chart);
  if ((isDependency && settings.buildDependencies) || settings.registries?.some((entry) => allows(entry, address)))
    return downloaded(settings, JSON.stringify(chart), () => downloadChart(chart));

  const named = [name, version].filter(Boolean).join(" ");
  const others = copies.size > 0 ? `, and \`helm.chartFolders\` has only ${truncatedList([...copies.keys()])}` : "";
  const orCopy = digest === undefined ? ", or put a copy in a folder that `helm.chartFolders` names" : "";
  throw new CannotRender({
    isUnavailable: true,
    ...(isDependency
      ? {
          cause: `the dependency ${named} is missing in charts/${others}`,
          fix: `Set \`helm.buildDependencies: true\` in plimsoll.yaml to download it${orCopy}.`,
          setting: "helm.buildDependencies",
          needs: [{ setting: "helm.buildDependencies" }],
        }
      : {
          cause: `the chart ${named} is in a remote repository${others}`,
          fix: `Add ${originOf(address) ?? "its repository"} to \`helm.registries\` in plimsoll.yaml to download it${orCopy}.`,
          setting: "helm.registries",
          needs: needsToDownload(chart, settings),
        }),
  });
}

/** Empty if the chart has a local copy, or may be downloaded already. */
export function needsToDownload(chart: ChartReference, settings: RenderSettings): Need[] {
  const address = addressOf(chart);
  const entry = originOf(address);
  const isAvailable =
    bestVersion([...copiesOf(chart, settings).keys()], chart.version) !== undefined ||
    settings.registries?.some((one) => allows(one, address));
  return isAvailable || entry === undefined ? [] : [{ setting: "helm.registries", entry }];
}

const addressOf = ({ repository, name }: ChartReference) => `${repository.replace(/\/+$/, "")}/${name}`;

/** Nothing in a local copy shows which digest it had. */
const copiesOf = ({ name, digest }: ChartReference, settings: RenderSettings) =>
  digest === undefined ? localCopies(name, settings) : new Map<string, string>();

/** The scheme and the host. The rest of an address may hold a token. */
function originOf(address: string): string | undefined {
  const url = URL.parse(address);
  return url?.host ? `${url.protocol}//${url.host.toLowerCase()}` : undefined;
}

function allows(entry: string, address: string): boolean {
  if (entry === "*") return true;
  const pathOf = (text: string) => `${URL.parse(text)?.pathname ?? ""}/`.replace(/\/+$/, "/");
  // Go and Node.js disagree on where the host ends in an address with a backslash.
  if (address.includes("\\") || originOf(address) === undefined) return false;
  return originOf(entry) === originOf(address) && pathOf(address).startsWith(pathOf(entry));
}
