import * as pulumi from "@pulumi/pulumi";
import type { AllowFromArgs, AllowToArgs } from "plimsoll";

// What the platform finds already in place. The names and addresses are examples: put your own here.

export const registry = "registry.example.com";

export const ingressController: AllowFromArgs = {
  namespace: "ingress",
  podLabels: { "app.kubernetes.io/component": "controller" },
};

export const prometheus: AllowFromArgs = {
  namespace: "monitoring",
  podLabels: { "app.kubernetes.io/name": "prometheus" },
};

export const vaultAddress = "https://vault.example.com:8200";
export const vault: AllowToArgs = { cidr: "192.0.2.16/28", ports: [8200] };

export const objectStore: AllowToArgs = { cidr: "192.0.2.48/28", ports: [443] };
export const backupBucket = "https://s3.example.com/backups";

export const ledgerDatabase: AllowToArgs = { cidr: "192.0.2.32/28", ports: [5432] };

export const ticketsWebhook = "https://tickets.example.com/alertmanager";

/** For what a cluster may lack. The example serves only where manifests are rendered. */
export function configOrExample(key: string, example: string): string | undefined {
  const isRendering = new pulumi.Config("kubernetes").get("renderYamlToDirectory") !== undefined;
  return new pulumi.Config().get(key) ?? (isRendering ? example : undefined);
}
