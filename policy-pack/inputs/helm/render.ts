import { devNull } from "node:os";
import { apiLifecycle, BUILT_IN_APIS, existsIn } from "../../../lib/kubernetes/releases/apis";
import { Field } from "../../../lib/util/field";
import { formatMinor, type Minor } from "../../../lib/kubernetes/version";
import { readDocuments } from "../../../lib/util/yaml/documents";
import type { Api } from "./discovery-server";
import { runProgram, type ProgramResult } from "../../../lib/util/run-program";

export interface ChartRequest {
  readonly chart: string;
  readonly release: string;
  readonly namespace: string;
  readonly target: Minor;
  readonly valueFiles: readonly string[];
  /** Further flags of `helm template`, by name. */
  readonly flags?: Readonly<Record<string, string | boolean | undefined>>;
  readonly cwd?: string;
}

/** Renders a chart as Helm would for a cluster at the target, since charts pick API versions by what the cluster has. */
export async function renderChart(request: ChartRequest): Promise<ProgramResult> {
  const { target } = request;
  const served = BUILT_IN_APIS.filter((api) => api.servedByDefault && !api.configFile && existsIn(api, target));
  const offline = await helmTemplate(request, {
    "kube-version": `${formatMinor(target)}.0`,
    "api-versions": [
      ...new Set(served.flatMap(({ apiVersion, kind }) => [apiVersion, `${apiVersion}/${kind}`])),
    ].join(),
  });
  if (offline.status !== "done") return offline;

  const used = apisIn(offline.stdout);
  const custom = used.filter(({ apiVersion, kind }) => !apiLifecycle(apiVersion, kind));
  const available = [...served, ...custom];
  const isAvailable = (api: Api) =>
    available.some(({ apiVersion, kind }) => apiVersion === api.apiVersion && kind === api.kind);
  if (used.every(isAvailable)) return offline;

  // Offline, Helm also reports every API that it was compiled with, such as policy/v1beta1, and only a discovery server
  // can override that. If the chart still uses such an API, Helm fails, and the offline result is used.
  const online = await helmTemplateAgainst(available, request);
  return online.status === "done" ? online : offline;
}

async function helmTemplateAgainst(apis: readonly Api[], request: ChartRequest): Promise<ProgramResult> {
  // eslint-disable-next-line @typescript-eslint/no-require-imports -- Few runs need an HTTP server.
  const { withDiscoveryServer } = require("./discovery-server") as typeof import("./discovery-server");
  const withoutCluster = Object.entries(process.env).filter(([name]) => !/^(?:HELM_KUBE|KUBERNETES_)/.test(name));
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

function helmTemplate(request: ChartRequest, cluster: ChartRequest["flags"], env?: NodeJS.ProcessEnv) {
  const { chart, release, namespace, valueFiles, cwd } = request;
  const flags = Object.entries({ "include-crds": true, "skip-tests": true, namespace, ...request.flags, ...cluster })
    .filter(([, value]: [string, unknown]) => value !== undefined && value !== "")
    .map(([name, value]) => `--${name}=${String(value)}`);
  // Helm reads this flag as a line of CSV.
  const values = valueFiles.map((file) => `--values="${file.replaceAll('"', '""')}"`);
  return runProgram("helm", ["template", ...flags, ...values, "--", release, chart], { cwd, env });
}

function apisIn(text: string): Api[] {
  return [...readDocuments(text)].flatMap((document) => {
    const root = Field.root("value" in document ? document.value : undefined);
    const [apiVersion, kind] = [root.get("apiVersion").text(), root.get("kind").text()];
    return apiVersion && kind ? [{ apiVersion, kind }] : [];
  });
}
