import * as k8s from "@pulumi/kubernetes";
import type { Monitoring } from "./args";
import { createOperatorResource, type Site } from "./operator";
import { OURS } from "./rules";

export function createTicketRoute(site: Site, { url, token, criticalOnly }: NonNullable<Monitoring["tickets"]>): void {
  const { name, monitoring, parent } = site;
  const secret = new k8s.core.v1.Secret(
    `${name}-tickets`,
    { metadata: { namespace: monitoring.namespace }, immutable: true, stringData: { url, ...(token && { token }) } },
    { parent, replaceOnChanges: ["stringData"] },
  ).metadata.name;

  const labels = { ...OURS, ...(criticalOnly && { severity: "critical" }) };
  const webhook = {
    urlSecret: { name: secret, key: "url" },
    httpConfig: token && { authorization: { type: "Bearer", credentials: { name: secret, key: "token" } } },
    sendResolved: true,
  };
  createOperatorResource(site, "AlertmanagerConfig", name, {
    route: {
      receiver: "tickets",
      matchers: Object.entries(labels).map(([label, value]) => ({ name: label, value, matchType: "=" })),
      // One ticket has one owner.
      groupBy: ["cluster", "alertname", "owner", "business_service"],
      repeatInterval: "24h",
    },
    receivers: [{ name: "tickets", webhookConfigs: [webhook] }],
  });
}
