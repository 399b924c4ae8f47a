import { mirrored } from "../../../lib/contracts/images/mirror";
import { isPlainObject, sortedEntries } from "../../../lib/util/collections";
import { sha256 } from "../../../lib/util/sha256";
import type { Values } from "../steps/payload";
import type { HostSettings } from "./args";
import { auditRuleList } from "./audit-rules";
import { caBundle } from "./certificates";
import { firewallRules } from "./firewall";
import { moduleList, sysctlList } from "./kernel";
import { upgradeConfiguration } from "./kubeadm";
import { kubeletSettings, kubeletUnit } from "./kubelet";
import { rsyslogConfig } from "./log-shipping";
import { packageValues } from "./packages";
import { zabbixConfig } from "./zabbix";

/** What scripts/cluster/inspect.sh reads from the cluster. */
export interface ClusterFacts {
  readonly apiServer: string;
  /** The cluster's CA certificate, as PEM. */
  readonly ca: string;
  readonly imageRepository: string;
}

/** The settings that differ between the hosts of one group. */
export interface PerHostSettings {
  readonly sshPort: number;
  readonly nodeName?: string;
  readonly nodeIp?: string;
}

/** What scripts/host/preflight.sh reads. */
export function preflightValues(settings: HostSettings, host: PerHostSettings) {
  return { version: settings.version, modules: moduleList(settings.kernelModules), "node-name": host.nodeName };
}

export function drainValues({ drain, timeoutSeconds }: HostSettings) {
  return { timeout: timeoutSeconds, "drain-timeout": drain.timeoutSeconds, "evict-bare-pods": drain.evictBarePods };
}

/** Everything that the scripts under scripts/host/ read. The value named "baseline" is a digest of the rest. */
export function hostValues(settings: HostSettings, cluster: ClusterFacts, host: PerHostSettings, extra: Values) {
  const { firewall, logShipping, zabbix, pauseImage } = settings;
  const values = {
    ...preflightValues(settings, host),
    ...drainValues(settings),
    ...packageValues(settings.packages),
    "containerd-version": settings.containerdVersion,
    "pause-image": pauseImage && mirrored(pauseImage, settings.cluster.imageMirror),
    "image-repository": settings.cluster.imageMirror ? repositoryOnMirror(settings, cluster) : cluster.imageRepository,
    "api-server": cluster.apiServer,
    "cluster-ca": cluster.ca,
    "kubelet.json": JSON.stringify(withSortedKeys(kubeletSettings(settings)), undefined, 2),
    "kubelet-unit.conf": kubeletUnit({ ...settings.kubeletFlags, ...(host.nodeIp && { "node-ip": host.nodeIp }) }),
    "upgrade.json": upgradeConfiguration(settings, settings.version),
    sysctls: sysctlList(settings.sysctls),
    "keep-swap": settings.keepSwap,
    "ca-certificates": caBundle(settings.caCertificates),
    "audit.rules": settings.auditd && auditRuleList(settings.auditRules),
    "firewall.nft": firewall && firewallRules(firewall, host.sshPort),
    "rsyslog.conf": logShipping && rsyslogConfig(logShipping),
    "zabbix.conf": zabbix && zabbixConfig(zabbix),
    "zabbix.psk": zabbix?.psk,
    services: ["default/kubernetes", ...settings.verifyServices],
    ...extra,
  };
  return { ...values, baseline: digestOf(values) };
}

function repositoryOnMirror(settings: HostSettings, { imageRepository }: ClusterFacts): string {
  return mirrored(`${imageRepository}/pause`, settings.cluster.imageMirror).replace(/\/pause(?::latest)?$/, "");
}

export function digestOf(value: unknown): string {
  return sha256(JSON.stringify(withSortedKeys(value))).slice(0, 32);
}

/** Reordering the same settings must not change the digest, because a changed digest drains the node. */
function withSortedKeys(value: unknown): unknown {
  if (Array.isArray(value)) return value.map(withSortedKeys);
  if (!isPlainObject(value)) return value;
  return Object.fromEntries(sortedEntries(value).map(([key, child]) => [key, withSortedKeys(child)]));
}
