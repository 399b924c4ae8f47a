import * as pulumi from "@pulumi/pulumi";
import { SETTINGS_FORMAT, SIGNER_PORT, type SignerSettings } from "../../kubernetes/trust-domain";
import { argsOf } from "../cluster";
import { sortedEntries } from "../collections";
import type { VolumeArgs } from "../pods/volume";
import { NODE_IMAGE } from "../service-bundle";
import { createApiEgress, createProgram, PROGRAM_FOLDER, SERVICE_ACCOUNT_FOLDER, statusProbes } from "../service-pod";
import { HardenedWorkload } from "../workloads/hardened-workload";
import type { SignerAccount } from "./signer-access";
import { METRICS_PORT_NAME, type Trust } from "./trust-domain-args";

const Folder = { settings: "/etc/plimsoll", vaultTokens: "/var/run/secrets/vault" };

interface MountedVolume {
  readonly volume: string;
  readonly path: string;
  readonly source: VolumeArgs;
}

/** The signer's pods. They mount no pod certificate, so they can start when no signer runs. */
export function createSignerWorkload(
  account: SignerAccount,
  trust: Trust,
  parent: pulumi.Resource,
  dependsOn: pulumi.Resource[],
): HardenedWorkload {
  const mounted: MountedVolume[] = [
    ...(trust.image === undefined ? [programVolume(account, parent)] : []),
    { volume: "settings", path: Folder.settings, source: { files: { "signer.json": settingsOf(trust, account) } } },
    ...vaultsOf(trust).map(({ authority, audience }) => ({
      volume: `vault-${authority}`,
      path: `${Folder.vaultTokens}/${authority}`,
      source: { serviceAccountToken: { audience } },
    })),
  ];
  const egress = trust.allowTo ? [] : [createApiEgress(account, parent, vaultPortsOf(trust))];
  const { replicas, imagePullSecrets, nodeSelector, tolerations, priorityClassName, allowFrom, allowTo, labels } =
    trust;

  return new HardenedWorkload(
    account.name,
    {
      namespace: account.namespace,
      container: {
        image: trust.image ?? trust.nodeImage ?? NODE_IMAGE,
        // By default V8 lets short-lived objects take half of the memory limit during a burst.
        command: ["node", "--max-semi-space-size=8", `${PROGRAM_FOLDER}/signer.js`],
        args: [
          `--settings=${Folder.settings}/signer.json`,
          `--service-account=${SERVICE_ACCOUNT_FOLDER}`,
          `--vault-tokens=${Folder.vaultTokens}`,
        ],
        resources: trust.resources,
        ports: [{ name: METRICS_PORT_NAME, port: SIGNER_PORT }],
        mounts: mounted.map(({ volume, path }) => ({ volume, path })),
        ...statusProbes(SIGNER_PORT),
      },
      volumes: Object.fromEntries(mounted.map(({ volume, source }) => [volume, source])),
      automountServiceAccountToken: true,
      ...{ replicas, imagePullSecrets, nodeSelector, tolerations, priorityClassName, allowFrom, allowTo, labels },
      cluster: argsOf(trust.cluster),
    },
    { parent, dependsOn: [...dependsOn, ...egress] },
  );
}

function programVolume(account: SignerAccount, parent: pulumi.Resource): MountedVolume {
  return { volume: "program", path: PROGRAM_FOLDER, source: { configMap: createProgram("signer", account, parent) } };
}

/** `signWith` is not among them. Every replica reads the plan from the ledger, so a switch needs no rollout. */
function settingsOf(trust: Trust, { namespace }: SignerAccount): pulumi.Output<string> {
  const { domain, clusterDomain, allowedNamespaces, certificateLifetimeSeconds } = trust;
  return pulumi
    .output({
      format: SETTINGS_FORMAT,
      ...{ domain, clusterDomain, allowedNamespaces, certificateLifetimeSeconds, namespace },
      authorities: Object.fromEntries(sortedEntries(trust.authorities)),
    })
    .apply((settings: SignerSettings) => JSON.stringify(settings, undefined, 2));
}

function vaultPortsOf(trust: Trust): pulumi.Output<number>[] {
  return vaultsOf(trust).map(({ address }) => pulumi.output(address).apply((url) => Number(new URL(url).port || 443)));
}

function vaultsOf({ authorities }: Trust) {
  return sortedEntries(authorities).flatMap(([authority, { vault }]) => (vault ? [{ authority, ...vault }] : []));
}
