import * as pulumi from "@pulumi/pulumi";
import { z } from "zod";
import { isDnsLabel } from "../../../lib/kubernetes/names";
import { input, known, objectOf, refuse } from "../../core/arguments/schema";
import { image, text } from "../../core/arguments/values";
import { cluster, type ClusterArgs } from "../../core/cluster";
import { auditRules } from "./audit-rules";
import { caCertificates } from "./certificates";
import { firewall, type FirewallArgs } from "./firewall";
import { kernelModules, KUBELET_SYSCTLS, sysctls } from "./kernel";
import { kubeadm, type KubeadmArgs } from "./kubeadm";
import { kubeletConfig, kubeletFlags, kubeletSettings } from "./kubelet";
import { logShipping, type LogShippingArgs } from "./log-shipping";
import { containerdVersion, packageSources, patchVersion, type PackageSourcesArgs } from "./packages";
import { zabbix, type ZabbixArgs } from "./zabbix";

/** What the hosts of a pool and those of the control plane have in common. */
export interface BaselineArgs {
  /** The Kubernetes release, such as "1.37.2". */
  readonly version: pulumi.Input<string>;
  /** A release such as "2.3.7", or a series, whose newest release is installed and then held. Defaults to "2.3". */
  readonly containerdVersion?: pulumi.Input<string>;
  /** Where packages come from. Defaults to the official repositories. */
  readonly packages?: PackageSourcesArgs;
  /** The sandbox image. Defaults to the one that kubeadm names, from `cluster.imageMirror` or the cluster's repository. */
  readonly pauseImage?: pulumi.Input<string>;
  /** KubeletConfiguration as YAML, merged over the hardened settings. Defaults to none. */
  readonly kubeletConfig?: pulumi.Input<string>;
  /** Flags for what `kubeletConfig` cannot set, such as `{ "cloud-provider": "external" }`. Defaults to none. */
  readonly kubeletFlags?: Record<string, pulumi.Input<string>>;
  /** Modules to load besides those that Kubernetes needs. Defaults to none. */
  readonly kernelModules?: pulumi.Input<string>[];
  /** Sysctls to set besides those that Kubernetes needs. Defaults to none. */
  readonly sysctls?: Record<string, pulumi.Input<string>>;
  /** Leaves swap as it is, and lets the kubelet run with it. Defaults to false, which turns swap off. */
  readonly keepSwap?: pulumi.Input<boolean>;
  /** Authorities, as PEM, that hosts trust besides the system's. Defaults to none. */
  readonly caCertificates?: pulumi.Input<string>[];
  /** Whether auditd records changes to the node's programs and configuration. Defaults to true. */
  readonly auditd?: pulumi.Input<boolean>;
  /** Further rules for auditd. Defaults to none. */
  readonly auditRules?: pulumi.Input<string>[];
  /** Defaults to none: logs stay on the hosts. */
  readonly logShipping?: LogShippingArgs;
  /** Defaults to none: no agent is installed. */
  readonly zabbix?: ZabbixArgs;
  /** Defaults to none: no traffic is filtered. */
  readonly firewall?: FirewallArgs;
  /** Defaults to kubeadm's own behaviour. */
  readonly kubeadm?: KubeadmArgs;
  /** How pods leave a node that is to change. Defaults to waiting 600 seconds, and evicting no bare pod. */
  readonly drain?: DrainArgs;
  /** Services, as "namespace/name", that must answer from a changed node, as `default/kubernetes` must. Defaults to none. */
  readonly verifyServices?: pulumi.Input<string>[];
  /** The longest wait for any one thing but a drain, such as a reboot or a Ready node. Defaults to 600. */
  readonly timeoutSeconds?: pulumi.Input<number>;
  /** Any text. Change it to inspect every host again, and repair what has drifted. Defaults to none. */
  readonly revision?: pulumi.Input<string>;
  /** Facts about the cluster. Defaults to stack config `plimsoll:cluster`. */
  readonly cluster?: ClusterArgs;
}

/** How pods leave a node. Budgets are always honoured, and `emptyDir` volumes are lost. */
export interface DrainArgs {
  /** How long to wait before giving up and uncordoning. Defaults to 600. */
  readonly timeoutSeconds?: pulumi.Input<number>;
  /** Whether to evict pods that no controller would bring back. Defaults to false, which refuses the drain. */
  readonly evictBarePods?: pulumi.Input<boolean>;
}

const seconds = input(z.int().min(10).max(86_400)).prefault(600);

const service = text((value) => {
  const parts = value.split("/");
  return parts.length === 2 && parts.every(isDnsLabel);
}, 'a namespace and a name, such as "kube-system/kube-dns"');

/** Spread this into a component's schema, and refine that with `checkBaseline`. */
export const hostSettingsShape = {
  version: input(patchVersion),
  containerdVersion,
  packages: packageSources,
  pauseImage: input(image).optional(),
  kubeletConfig,
  kubeletFlags,
  kernelModules,
  sysctls,
  keepSwap: input(z.boolean()).prefault(false),
  caCertificates,
  auditd: input(z.boolean()).prefault(true),
  auditRules,
  logShipping: logShipping.optional(),
  zabbix: zabbix.optional(),
  firewall: firewall.optional(),
  kubeadm,
  drain: objectOf<DrainArgs>()({ timeoutSeconds: seconds, evictBarePods: input(z.boolean()).prefault(false) }).prefault(
    {},
  ),
  verifyServices: z.array(input(service)).prefault([]),
  timeoutSeconds: seconds,
  revision: input(z.string().refine((value) => !value.includes("\0"), "must not hold a NUL character")).optional(),
  cluster,
};

export type HostSettingsInputs = z.output<z.ZodObject<typeof hostSettingsShape>>;
export type HostSettings = pulumi.Unwrap<HostSettingsInputs>;

export function checkHostSettings(settings: HostSettingsInputs, context: z.RefinementCtx): void {
  if (known(settings.auditd) === false && settings.auditRules.length > 0) {
    refuse(context, "conflict", ["auditRules"], "need auditd", ["auditd"]);
  }
  const config = known(settings.kubeletConfig);
  if (config === undefined) return;
  if (kubeletSettings({ version: "", keepSwap: false, kubeletConfig: config }).protectKernelDefaults !== true) return;
  for (const [key, needed] of Object.entries(KUBELET_SYSCTLS)) {
    if ((known(settings.sysctls[key])?.trim() ?? needed) === needed) continue;
    refuse(
      context,
      "conflict",
      ["sysctls", key],
      `must be "${needed}", or the kubelet does not start unless protectKernelDefaults is false`,
    );
  }
}

/** Leaves out the other arguments, so that the settings are known at preview even if a host's address is not. */
export function hostSettingsOf(args: HostSettingsInputs): pulumi.Output<HostSettings> {
  const entries = Object.entries(args).filter(([key]) => key in hostSettingsShape);
  return pulumi.output(Object.fromEntries(entries) as HostSettingsInputs);
}
