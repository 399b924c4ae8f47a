import { createHash } from "node:crypto";
import { mirrored } from "../../../kubernetes/images/mirror";
import { isPlainObject, sortedEntries } from "../../collections";
import type { Values } from "../remote/payload";
import type { Baseline } from "./args";
import { auditRuleList } from "./audit-rules";
import { caBundle } from "./certificates";
import { firewallRules } from "./firewall";
import { moduleList, sysctlList } from "./kernel";
import { upgradeConfiguration } from "./kubeadm";
import { kubeletSettings, kubeletUnit } from "./kubelet";
import { rsyslogConfig } from "./log-shipping";
import { packageValues } from "./packages";
import { zabbixConfig } from "./zabbix";

/** What the cluster says of itself. */
export interface ClusterFacts {
  readonly apiServer: string;
  /** PEM. */
  readonly ca: string;
  readonly imageRepository: string;
}

/** What differs between hosts with one baseline. */
export interface HostTraits {
  readonly sshPort: number;
  readonly nodeName?: string;
  readonly nodeIp?: string;
}

/** What scripts/host/preflight.sh reads. */
export function preflightValues(baseline: Baseline, host: HostTraits) {
  return { version: baseline.version, modules: moduleList(baseline.kernelModules), "node-name": host.nodeName };
}

export function drainValues({ drain, timeoutSeconds }: Baseline) {
  return { timeout: timeoutSeconds, "drain-timeout": drain.timeoutSeconds, "evict-bare-pods": drain.evictBarePods };
}

/** Everything that the scripts under scripts/host/ read. `baseline` is a digest of the rest. */
export function hostValues(baseline: Baseline, cluster: ClusterFacts, host: HostTraits, extra: Values) {
  const { firewall, logShipping, zabbix, pauseImage } = baseline;
  const values = {
    ...preflightValues(baseline, host),
    ...drainValues(baseline),
    ...packageValues(baseline.packages),
    "containerd-version": baseline.containerdVersion,
    "pause-image": pauseImage && mirrored(pauseImage, baseline.cluster.imageMirror),
    "image-repository": baseline.cluster.imageMirror ? repositoryOnMirror(baseline, cluster) : cluster.imageRepository,
    "api-server": cluster.apiServer,
    "cluster-ca": cluster.ca,
    "kubelet.json": JSON.stringify(withSortedKeys(kubeletSettings(baseline)), undefined, 2),
    "kubelet-unit.conf": kubeletUnit({ ...baseline.kubeletFlags, ...(host.nodeIp && { "node-ip": host.nodeIp }) }),
    "upgrade.json": upgradeConfiguration(baseline, baseline.version),
    sysctls: sysctlList(baseline.sysctls),
    "keep-swap": baseline.keepSwap,
    "ca-certificates": caBundle(baseline.caCertificates),
    "audit.rules": baseline.auditd && auditRuleList(baseline.auditRules),
    "firewall.nft": firewall && firewallRules(firewall, host.sshPort),
    "rsyslog.conf": logShipping && rsyslogConfig(logShipping),
    "zabbix.conf": zabbix && zabbixConfig(zabbix),
    "zabbix.psk": zabbix?.psk,
    services: ["default/kubernetes", ...baseline.verifyServices],
    ...extra,
  };
  return { ...values, baseline: digestOf(values) };
}

function repositoryOnMirror(baseline: Baseline, { imageRepository }: ClusterFacts): string {
  return mirrored(`${imageRepository}/pause`, baseline.cluster.imageMirror).replace(/\/pause(?::latest)?$/, "");
}

export function digestOf(value: unknown): string {
  return createHash("sha256")
    .update(JSON.stringify(withSortedKeys(value)))
    .digest("hex")
    .slice(0, 32);
}

/** A new order of the same settings must not drain a node. */
function withSortedKeys(value: unknown): unknown {
  if (Array.isArray(value)) return value.map(withSortedKeys);
  if (!isPlainObject(value)) return value;
  return Object.fromEntries(sortedEntries(value).map(([key, child]) => [key, withSortedKeys(child)]));
}
