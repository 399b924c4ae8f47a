import { execFile } from "node:child_process";
import { promisify } from "node:util";
import { BUILT_IN_APIS, existsIn } from "../kubernetes/facts/apis";
import { formatMinor, type Minor } from "../kubernetes/version";
import { Limit } from "../kubernetes/yaml/limits";

const TIME_LIMIT_MS = 120_000;

export type ProgramResult =
  | { readonly status: "done"; readonly stdout: string }
  | { readonly status: "missing" }
  /** `stderr` may quote the program's input, secrets included. */
  | { readonly status: "failed"; readonly stderr: string; readonly exitCode?: number };

export async function runProgram(program: string, args: readonly string[], cwd?: string): Promise<ProgramResult> {
  try {
    const options = { cwd, timeout: TIME_LIMIT_MS, maxBuffer: Limit.fileBytes };
    const running = promisify(execFile)(program, args, options);
    running.child.stdin?.end();
    return { status: "done", stdout: (await running).stdout };
  } catch (error) {
    const { code, stderr, message } = error as Error & { code?: string | number; stderr?: string };
    if (code === "ENOENT") return { status: "missing" };
    return {
      status: "failed",
      stderr: (stderr || message).trim(),
      exitCode: typeof code === "number" ? code : undefined,
    };
  }
}

export interface ChartRequest {
  readonly chart: string;
  readonly release: string;
  readonly target: Minor;
  readonly valueFiles: readonly string[];
  readonly namespace?: string;
  readonly version?: string;
  readonly repository?: string;
  readonly cwd?: string;
}

/** Renders a chart as Helm would for a cluster at the target, since charts pick API versions by what the cluster has. */
export function renderChart({
  chart,
  release,
  target,
  valueFiles,
  cwd,
  ...rest
}: ChartRequest): Promise<ProgramResult> {
  const served = BUILT_IN_APIS.filter((api) => api.servedByDefault && !api.configFile && existsIn(api, target));
  const options = {
    "kube-version": `${formatMinor(target)}.0`,
    "api-versions": served.flatMap(({ apiVersion, kind }) => [apiVersion, `${apiVersion}/${kind}`]).join(","),
    namespace: rest.namespace,
    version: rest.version,
    repo: rest.repository,
  };
  const flags = Object.entries(options).flatMap(([name, value]) => (value ? [`--${name}=${value}`] : []));
  const values = valueFiles.map((file) => `--values=${file}`);
  return runProgram(
    "helm",
    ["template", "--include-crds", "--skip-tests", ...flags, ...values, "--", release, chart],
    cwd,
  );
}

export async function renderKustomization(folder: string): Promise<ProgramResult> {
  const result = await runProgram("kustomize", ["build", "--", folder]);
  return result.status === "missing" ? runProgram("kubectl", ["kustomize", "--", folder]) : result;
}
