import * as k8s from "@pulumi/kubernetes";
import * as pulumi from "@pulumi/pulumi";
import { parseArguments } from "../../arguments/parse";
import { observabilityArgs, observabilityName, type ObservabilityArgs } from "./args";
import { dashboardOf } from "./dashboards";
import { createLogShipper } from "./log-shipper";
import { createOperatorResource, type Site } from "./operator";
import { ruleGroups } from "./rules";
import { createTargets } from "./targets";
import { createTicketRoute } from "./tickets";
import { TOPICS } from "./topics";

/** Scrape targets, alerts, dashboards and logs for a Prometheus Operator, a Grafana and a Loki that you already run. */
export class Observability extends pulumi.ComponentResource {
  constructor(name: string, args: ObservabilityArgs, opts?: pulumi.ComponentResourceOptions) {
    const monitoring = parseArguments("Observability", name, observabilityArgs, args, observabilityName);
    super("plimsoll:index:Observability", name, monitoring, opts);
    const site: Site = { name, monitoring, parent: this };

    createTargets(site);
    createOperatorResource(site, "PrometheusRule", name, { groups: ruleGroups(monitoring) });
    new k8s.core.v1.ConfigMap(
      `${name}-dashboards`,
      {
        metadata: { namespace: monitoring.namespace, labels: monitoring.dashboardLabels },
        data: Object.fromEntries(
          TOPICS.map((topic) => [`plimsoll-${topic.id}.json`, JSON.stringify(dashboardOf(topic))]),
        ),
      },
      { parent: this },
    );
    if (monitoring.tickets) createTicketRoute(site, monitoring.tickets);
    if (monitoring.logs) createLogShipper(site, monitoring.logs);

    this.registerOutputs({});
  }
}
