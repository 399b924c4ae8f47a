import * as k8s from "@pulumi/kubernetes";
import * as pulumi from "@pulumi/pulumi";
import { SETTINGS_FORMAT, SIGNER_PORT, type SignerSettings } from "../../kubernetes/trust-domain";
import { formatMinor } from "../../kubernetes/version";
import { sortedEntries } from "../collections";
import { Protocol } from "../network/rule-args";
import { selectorOf } from "../pods/pod";
import type { VolumeArgs } from "../pods/volume";
import { NODE_IMAGE, readServiceBundle } from "../service-bundle";
import { HardenedWorkload } from "../workloads/hardened-workload";
import type { SignerAccount } from "./signer-access";
import { METRICS_PORT_NAME, type Trust } from "./trust-domain-args";

const Folder = {
  /** The Dockerfile puts the program here too. */
  program: "/opt/plimsoll",
  settings: "/etc/plimsoll",
  serviceAccount: "/var/run/secrets/kubernetes.io/serviceaccount",
  vaultTokens: "/var/run/secrets/vault",
};

const API_SERVER_PORTS = [443, 6443];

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
  const egress = trust.allowTo ? [] : [createDefaultEgress(account, trust, parent)];
  const { replicas, imagePullSecrets, nodeSelector, tolerations, priorityClassName, allowFrom, allowTo, labels } =
    trust;
  const { minor, ...clusterFacts } = trust.cluster;

  return new HardenedWorkload(
    account.name,
    {
      namespace: account.namespace,
      container: {
        image: trust.image ?? trust.nodeImage ?? NODE_IMAGE,
        // By default V8 lets short-lived objects take half of the memory limit during a burst.
        command: ["node", "--max-semi-space-size=8", `${Folder.program}/signer.js`],
        args: [
          `--settings=${Folder.settings}/signer.json`,
          `--service-account=${Folder.serviceAccount}`,
          `--vault-tokens=${Folder.vaultTokens}`,
        ],
        resources: trust.resources,
        ports: [{ name: METRICS_PORT_NAME, port: SIGNER_PORT }],
        mounts: mounted.map(({ volume, path }) => ({ volume, path })),
        startupProbe: { ...probe("/healthz"), periodSeconds: 2, failureThreshold: 90 },
        readinessProbe: { ...probe("/readyz"), periodSeconds: 5 },
        livenessProbe: { ...probe("/healthz"), failureThreshold: 6 },
      },
      volumes: Object.fromEntries(mounted.map(({ volume, source }) => [volume, source])),
      automountServiceAccountToken: true,
      ...{ replicas, imagePullSecrets, nodeSelector, tolerations, priorityClassName, allowFrom, allowTo, labels },
      cluster: { ...clusterFacts, version: formatMinor(minor) },
    },
    { parent, dependsOn: [...dependsOn, ...egress] },
  );
}

function probe(path: string) {
  return { http: { path, port: SIGNER_PORT }, timeoutSeconds: 5 };
}

/** Not the workload's own `files`, which would store the program in Pulumi's state once more. */
function programVolume({ name, namespace }: SignerAccount, parent: pulumi.Resource): MountedVolume {
  const program = new k8s.core.v1.ConfigMap(
    `${name}.program`,
    { metadata: { namespace }, immutable: true, data: { "signer.js": readServiceBundle("signer") } },
    { parent, replaceOnChanges: ["data"] },
  );
  return { volume: "program", path: Folder.program, source: { configMap: program.metadata.name } };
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

/** By port alone, because the API server's address is not known here, and some network plugins cannot match it. */
function createDefaultEgress({ name, namespace }: SignerAccount, trust: Trust, parent: pulumi.Resource) {
  const vaultPorts = vaultsOf(trust).map(({ address }) =>
    pulumi.output(address).apply((url) => Number(new URL(url).port || 443)),
  );
  const ports = [...API_SERVER_PORTS, ...vaultPorts].map((port) => ({ port, protocol: Protocol.Tcp }));
  return new k8s.networking.v1.NetworkPolicy(
    `${name}-egress`,
    {
      metadata: { name: `${name}-egress`, namespace },
      spec: { podSelector: { matchLabels: selectorOf(name) }, policyTypes: ["Egress"], egress: [{ ports }] },
    },
    { parent },
  );
}

function vaultsOf({ authorities }: Trust) {
  return sortedEntries(authorities).flatMap(([authority, { vault }]) => (vault ? [{ authority, ...vault }] : []));
}
