import { devNull } from "node:os";
import { apiLifecycle, BUILT_IN_APIS } from "../../../lib/kubernetes/releases/apis";
import { formatMinor, type Minor } from "../../../lib/kubernetes/version";
import { runProgram, type ProgramResult } from "../../../lib/util/run-program";
import { validDocuments } from "../../../lib/util/yaml/valid-documents";
import { rendererEnvironment } from "../renderer-process";
import {
  apiNamed,
  covered,
  customApisAsked,
  definedByOwnCrds,
  namesOf,
  readsApiVersions,
  servedApis,
} from "./capabilities";
import { refersElsewhere, type Chart } from "./chart";
import type { Api } from "./discovery-server";
import { flagsOf, type Flags } from "./flags";
import type { ReleaseRequest } from "./release-request";
import { addsToCheck } from "./skipped-branches";

export interface ChartRequest extends Pick<ReleaseRequest, "kubeVersion" | "isTemplated"> {
  /** The absolute path of a folder or an archive. */
  readonly path: string;
  /** That chart and all of its subcharts. */
  readonly charts: readonly Chart[];
  readonly release: string;
  readonly namespace: string;
  readonly target: Minor;
  /** Absolute paths. Helm would take "-" for its standard input, and download an address. */
  readonly valueFiles: readonly string[];
  /** The custom APIs that the cluster is known to serve. */
  readonly apiVersions: readonly string[];
  /** Whether the cluster is known to serve no others. */
  readonly isListComplete: boolean;
  /** Further flags of `helm template`. */
  readonly flags?: Flags;
}

export type ChartResult = ProgramResult & {
  /** The APIs that the cluster may or may not serve, if the chart renders other objects with them. */
  readonly undecidedApis?: readonly string[];
};

/** Renders a chart as Helm would for a cluster at the target, since charts pick API versions by what the cluster has. */
export async function renderChart(request: ChartRequest): Promise<ChartResult> {
  if (!readsApiVersions(request.charts)) return renderOffline(request, []);
  const asked = customApisAsked(request.charts);
  let offered = [...request.apiVersions, ...covered(asked, request.apiVersions)];
  const notOffered = () => asked.filter((name) => !offered.includes(name));

  let offline = await renderOffline(request, offered);
  // A chart may refuse to render without a CRD that it installs itself.
  const crds = offline.status === "failed" && notOffered().length > 0 ? await showCrds(request) : offline;
  const own = crds.status === "done" ? definedByOwnCrds(notOffered(), crds.stdout) : [];
  if (own.length > 0) offline = await renderOffline(request, (offered = [...offered, ...own]));

  const open = request.isListComplete ? [] : notOffered();
  const other = open.length > 0 ? await renderOffline(request, [...offered, ...open]) : undefined;
  if (offline.status !== "done") return { ...offline, undecidedApis: other?.status === "done" ? open : undefined };
  const isUndecided = other && (other.status !== "done" || addsToCheck(offline.stdout, other.stdout));
  const online = request.isTemplated ? undefined : await renderWithoutRemovedApis(request, offered, offline.stdout);
  return { ...(online ?? offline), undecidedApis: isUndecided ? open : undefined };
}

function renderOffline(request: ChartRequest, custom: readonly string[]): Promise<ProgramResult> {
  return helmTemplate(request, {
    "kube-version": request.kubeVersion ?? `${formatMinor(request.target)}.0`,
    "api-versions": [namesOf(servedApis(request.target)).join(), ...namesOf(custom.map(apiNamed))],
  });
}

/** Prints the files in crds/ under one comment of the form that `helm template` uses. */
async function showCrds({ path }: ChartRequest): Promise<ProgramResult> {
  const result = await runProgram("helm", ["show", "crds", "--", path], { env: rendererEnvironment() });
  return result.status === "done" ? { ...result, stdout: `# Source: chart/crds/all\n${result.stdout}` } : result;
}

/**
 * Offline, Helm also reports every API that it was compiled with, such as policy/v1beta1, and only a discovery server
 * can override that. If the chart still uses such an API, Helm fails, and this returns undefined.
 */
async function renderWithoutRemovedApis(request: ChartRequest, offered: readonly string[], output: string) {
  const served = servedApis(request.target);
  const names = new Set(namesOf(served));
  const isServed = ({ apiVersion, kind }: Api) => names.has(`${apiVersion}/${kind}`);
  // Most output names no such API, which is much quicker to see in the text than to parse.
  const words = new Set(Array.from(output.matchAll(/\b(?:apiVersion|kind)"?: *["']?([\w./]+)/g), ([, word]) => word));
  if (!BUILT_IN_APIS.some((api) => words.has(api.apiVersion) && words.has(api.kind) && !isServed(api)))
    return undefined;

  const used = validDocuments(output).flatMap((object) => {
    const [apiVersion, kind] = [object.get("apiVersion").text(), object.get("kind").text()];
    return apiVersion && kind ? [{ apiVersion, kind }] : [];
  });
  const custom = used.filter(({ apiVersion, kind }) => !apiLifecycle(apiVersion, kind));
  if (used.every((api) => isServed(api) || custom.includes(api))) return undefined;
  const online = await helmTemplateAgainst([...served, ...custom, ...offered.map(apiNamed)], request);
  return online.status === "done" ? online : undefined;
}

async function helmTemplateAgainst(apis: readonly Api[], request: ChartRequest): Promise<ProgramResult> {
  // eslint-disable-next-line @typescript-eslint/no-require-imports -- Few runs need an HTTP server.
  const { withDiscoveryServer } = require("./discovery-server") as typeof import("./discovery-server");
  const withoutCluster = Object.entries(rendererEnvironment()).filter(
    ([name]) => !/^(?:HELM_KUBE|KUBERNETES_)/.test(name),
  );
  // Nothing may lead Helm to the user's own cluster, or to a database of releases.
  const env = {
    ...Object.fromEntries(withoutCluster),
    KUBECONFIG: devNull,
    KUBECACHEDIR: devNull,
    HELM_DRIVER: "secret",
  };
  return withDiscoveryServer(request.target, apis, (url) =>
    helmTemplate(request, { "kube-apiserver": url, validate: true, "disable-openapi-validation": true }, env),
  );
}

function helmTemplate(request: ChartRequest, cluster: Flags, env = rendererEnvironment()) {
  const { path, charts, release, namespace, valueFiles } = request;
  const flags = flagsOf({
    "include-crds": true,
    "skip-tests": true,
    "skip-schema-validation": charts.some(({ schema }) => refersElsewhere(schema)) || undefined,
    namespace,
    // Helm reads this flag as a line of CSV.
    values: valueFiles.map((file) => `"${file.replaceAll('"', '""')}"`),
    ...request.flags,
    ...cluster,
  });
  return runProgram("helm", ["template", ...flags, "--", release, path], { env });
}
