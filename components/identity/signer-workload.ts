import * as pulumi from "@pulumi/pulumi";
import { DefaultImage } from "../../lib/contracts/images/defaults";
import { SETTINGS_FORMAT, SIGNER_PORT, type SignerSettings } from "../../lib/contracts/trust-domain";
import { skipSecretCheck } from "../core/arguments/parse";
import { toClusterArgs } from "../core/cluster";
import { sortedEntries } from "../../lib/util/collections";
import { placementOf } from "../pod/placement";
import { mountAll, type MountedVolume } from "../pod/volume";
import { createApiEgress, programOf, SERVICE_ACCOUNT_FOLDER, statusProbes } from "../workloads/service-pod";
import { HardenedWorkload } from "../workloads/hardened-workload";
import type { SignerAccount } from "./signer-access";
import { METRICS_PORT_NAME, type TrustDomainSettings } from "./trust-domain-args";

const Folder = { settings: "/etc/plimsoll", vaultTokens: "/var/run/secrets/vault" };

/** The signer's pods mount no pod certificate, so they can start when no signer is running. */
export function createSignerWorkload(
  account: SignerAccount,
  trust: TrustDomainSettings,
  parent: pulumi.Resource,
  dependsOn: pulumi.Resource[],
): HardenedWorkload {
  const mounted: MountedVolume[] = [
    { volume: "settings", path: Folder.settings, source: { files: { "signer.json": settingsOf(trust, account) } } },
    ...vaultsOf(trust).map(({ authority, audience }) => ({
      volume: `vault-${authority}`,
      path: `${Folder.vaultTokens}/${authority}`,
      source: { serviceAccountToken: { audience } },
    })),
  ];
  const { mounts, volumes } = mountAll(mounted);
  const program = programOf(
    "signer",
    account,
    { image: trust.image, nodeImage: trust.nodeImage ?? DefaultImage.node },
    parent,
  );
  const egress = trust.allowTo ? [] : [createApiEgress(account, trust.cluster, parent, vaultPortsOf(trust))];
  const { replicas, imagePullSecrets, allowFrom, allowTo, labels } = trust;

  return new HardenedWorkload(
    account.name,
    skipSecretCheck({
      namespace: account.namespace,
      container: {
        ...program.container,
        args: [
          `--settings=${Folder.settings}/signer.json`,
          `--service-account=${SERVICE_ACCOUNT_FOLDER}`,
          `--vault-tokens=${Folder.vaultTokens}`,
        ],
        resources: trust.resources,
        ports: [{ name: METRICS_PORT_NAME, port: SIGNER_PORT }],
        mounts: [...program.container.mounts, ...mounts],
        ...statusProbes(SIGNER_PORT),
      },
      volumes: { ...program.volumes, ...volumes },
      automountServiceAccountToken: true,
      ...{ replicas, imagePullSecrets, allowFrom, allowTo, labels },
      ...placementOf(trust),
      cluster: toClusterArgs(trust.cluster),
    }),
    { parent, dependsOn: [...dependsOn, ...egress] },
  );
}

/** The settings omit `signWith`. Replicas read it from the state ConfigMap, so changing it needs no rollout. */
function settingsOf(trust: TrustDomainSettings, { namespace }: SignerAccount): pulumi.Output<string> {
  const { domain, clusterDomain, allowedNamespaces, certificateLifetimeSeconds } = trust;
  return pulumi
    .output({
      format: SETTINGS_FORMAT,
      ...{ domain, clusterDomain, allowedNamespaces, certificateLifetimeSeconds, namespace },
      authorities: Object.fromEntries(sortedEntries(trust.authorities)),
    })
    .apply((settings: SignerSettings) => JSON.stringify(settings, undefined, 2));
}

function vaultPortsOf(trust: TrustDomainSettings): pulumi.Output<number>[] {
  return vaultsOf(trust).map(({ address }) => pulumi.output(address).apply((url) => Number(new URL(url).port || 443)));
}

function vaultsOf({ authorities }: TrustDomainSettings) {
  return sortedEntries(authorities).flatMap(([authority, { vault }]) => (vault ? [{ authority, ...vault }] : []));
}
