import { followApplication } from "./argo/application";
import { followApplicationSet, selectsClusters } from "./argo/application-set";
import type { Deployment } from "./deployment";
import { followHelmRelease } from "./flux/helm-release";
import { followKustomization, missingReferences } from "./flux/kustomization";
import { followHelmChart, followHelmChartConfig } from "./k3s";
import { AFTER_ALL_INPUT, type DeployerKind } from "./kinds";

export interface Follower {
  follow(deployment: Deployment): Promise<void> | void;
  /** Objects of a lower rank are followed first, since they may deploy what this one refers to. */
  rank(deployment: Deployment): number;
}

export const FOLLOWERS: Readonly<Record<DeployerKind, Follower>> = {
  Kustomization: {
    follow: followKustomization,
    rank: (deployment) => Math.min(missingReferences(deployment), AFTER_ALL_INPUT - 1),
  },
  Application: { follow: followApplication, rank: () => 0 },
  ApplicationSet: {
    follow: followApplicationSet,
    rank: ({ spec }) => (selectsClusters(spec.generators) ? AFTER_ALL_INPUT : 0),
  },
  HelmRelease: { follow: followHelmRelease, rank: () => AFTER_ALL_INPUT + 1 },
  HelmChart: { follow: followHelmChart, rank: () => AFTER_ALL_INPUT + 1 },
  HelmChartConfig: { follow: followHelmChartConfig, rank: () => AFTER_ALL_INPUT + 2 },
};
