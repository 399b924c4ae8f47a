import * as pulumi from "@pulumi/pulumi";
import { dump } from "js-yaml";
import { Label } from "../../../lib/contracts/labels";
import type { HostSettings } from "../host-settings/args";
import { joinFiles } from "../host-settings/kubeadm";
import { hostValues, type ClusterFacts } from "../host-settings/values";
import type { GroupContext } from "../node-group/context";
import { filesFor, payloadOf, type Files } from "../steps/payload";
import type { Pool } from "./args";

const SCRIPT = "host/first-boot.sh";
const PAYLOAD = "/run/plimsoll-first-boot";

/** The labels that a kubelet may give its own Node. NodeRestriction keeps the rest for administrators. */
const isOwnLabel = (key: string) =>
  !/(?:^|\.)(?:kubernetes|k8s)\.io\//.test(key) ||
  /(?:^|\.)(?:kubelet|node)\.kubernetes\.io\/|^topology\.kubernetes\.io\/(?:zone|region)$/.test(key);

/** A cloud-config that applies the pool's baseline at first boot, with the same scripts that run over SSH. */
export function userDataOf(
  group: GroupContext,
  pool: Pool,
  cluster: pulumi.Output<ClusterFacts>,
): pulumi.Output<string> {
  const own = pulumi.output({ labels: pool.labels, taints: pool.taints, autoscaled: pool.autoscaled });
  return pulumi.all([group.settings, cluster, own]).apply(([settings, facts, { labels, taints, autoscaled }]) => {
    const allowed = Object.entries(labels).filter(([key]) => isOwnLabel(key));
    const registration = { labels: { ...Object.fromEntries(allowed), [Label.pool]: group.name }, taints };
    const values = hostValues(
      { ...settings, zabbix: withoutKey(settings.zabbix, autoscaled !== undefined) },
      facts,
      { sshPort: 22 },
      {
        host: `of ${group.name}`,
        unattended: true,
        "token-command": autoscaled?.joinTokenCommand,
        "zabbix-key-command": autoscaled?.zabbixKeyCommand,
        ...(autoscaled && joinFiles(settings, facts, registration)),
      },
    );
    const config = {
      write_files: [
        { path: PAYLOAD, permissions: "0600", content: payloadOf(withoutComments(filesFor(SCRIPT, values))) },
      ],
      runcmd: [`bash -s ${SCRIPT} <${PAYLOAD}`, `rm ${PAYLOAD}`],
    };
    return `#cloud-config\n${dump(config, { lineWidth: -1 })}`;
  });
}

/** Any process on a machine can read its user data. A machine that cannot fetch the key gets its agent later, over SSH. */
function withoutKey(zabbix: HostSettings["zabbix"], canFetchKey: boolean): HostSettings["zabbix"] {
  if (zabbix?.psk === undefined) return zabbix;
  return canFetchKey ? { ...zabbix, psk: undefined } : undefined;
}

/** Clouds limit the size of user data. No script has a here-document, so removing comments and indentation is safe. */
function withoutComments(files: Files): Files {
  const strip = (text: string) => text.replace(/^ *#(?!!| Written by).*\n/gm, "").replace(/^ +|^\n/gm, "");
  return Object.fromEntries(
    Object.entries(files).map(([path, text]) => [path, /^scripts\/.*\.sh$/.test(path) ? strip(text) : text]),
  );
}
