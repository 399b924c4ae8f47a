import { textOf } from "../../../lib/util/field";

/** The kinds that are followed to what they deploy, with their API groups. */
const Deployer = {
  Kustomization: "kustomize.toolkit.fluxcd.io",
  HelmRelease: "helm.toolkit.fluxcd.io",
  Application: "argoproj.io",
  ApplicationSet: "argoproj.io",
  HelmChart: "helm.cattle.io",
  HelmChartConfig: "helm.cattle.io",
} as const;

export type DeployerKind = keyof typeof Deployer;

/** An object of this rank or higher is followed only after every kustomization and chart has been read. */
export const AFTER_ALL_INPUT = 100;

export function deployerKindOf({ apiVersion, kind }: Record<string, unknown>): DeployerKind | undefined {
  const known = typeof kind === "string" && Object.hasOwn(Deployer, kind) ? (kind as DeployerKind) : undefined;
  return known && textOf(apiVersion).startsWith(`${Deployer[known]}/`) ? known : undefined;
}

/** A quick test that rules out nearly every other text. */
export function mayHoldDeployers(text: string): boolean {
  return /(?:toolkit\.fluxcd|argoproj|helm\.cattle)\.io\\?\/v\d/.test(text);
}

/** Whether a text may deploy other folders, or say which repository or cluster is meant. */
export function mayDeployFolders(text: string): boolean {
  return /kustomize\.toolkit\.fluxcd\.io\/v\d|argoproj\.io\/secret-type|\bkind["']?: *["']?(?:Application|GitRepository|ArtifactGenerator)/.test(
    text,
  );
}

export function holdsFluxKustomization(text: string): boolean {
  return /^apiVersion: *["']?kustomize\.toolkit\.fluxcd\.io\/v\d/m.test(text);
}
