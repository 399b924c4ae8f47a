import * as k8s from "@pulumi/kubernetes";
import type { Monitoring } from "./args";
import { createOperatorResource, type ObservabilityContext } from "./operator";
import { SOURCE_LABEL } from "./rules";

export function createTicketRoute(
  context: ObservabilityContext,
  { url, token, criticalOnly }: NonNullable<Monitoring["tickets"]>,
): void {
  const { name, monitoring, parent } = context;
  const secret = new k8s.core.v1.Secret(
    `${name}-tickets`,
    { metadata: { namespace: monitoring.namespace }, immutable: true, stringData: { url, ...(token && { token }) } },
    { parent, replaceOnChanges: ["stringData"] },
  ).metadata.name;

  const labels = { ...SOURCE_LABEL, ...(criticalOnly && { severity: "critical" }) };
  const webhook = {
    urlSecret: { name: secret, key: "url" },
    httpConfig: token && { authorization: { type: "Bearer", credentials: { name: secret, key: "token" } } },
    sendResolved: true,
  };
  createOperatorResource(context, "AlertmanagerConfig", name, {
    route: {
      receiver: "tickets",
      matchers: Object.entries(labels).map(([label, value]) => ({ name: label, value, matchType: "=" })),
      // Grouping by owner keeps each ticket to one team.
      groupBy: ["cluster", "alertname", "owner", "business_service"],
      repeatInterval: "24h",
    },
    receivers: [{ name: "tickets", webhookConfigs: [webhook] }],
  });
}
