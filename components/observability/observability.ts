import * as k8s from "@pulumi/kubernetes";
import * as pulumi from "@pulumi/pulumi";
import { parseArguments } from "../core/arguments/parse";
import { withCommonMetadata } from "../core/common-metadata";
import { after } from "../core/outputs";
import { observabilityArgs, observabilityName, type ObservabilityArgs } from "./args";
import { dashboardOf } from "./dashboards";
import { createLogShipper } from "./log-shipper";
import { createOperatorResource, type ObservabilityContext } from "./operator";
import { ruleGroups } from "./rules";
import { createTargets } from "./targets";
import { createTicketRoute } from "./tickets";
import { TOPICS } from "./topics";

/** Scrape targets, alerts, dashboards and logs for a Prometheus Operator, a Grafana and a Loki that you already run. */
export class Observability extends pulumi.ComponentResource {
  /** The name of its PrometheusRule. */
  readonly name: pulumi.Output<string>;
  /** The PrometheusRule that holds its alerts. */
  readonly prometheusRule: k8s.apiextensions.CustomResource;
  /** Labels that select the log shipper's pods. Absent without `logs`. */
  readonly podLabels?: pulumi.Output<Record<string, string>>;

  constructor(name: string, args: ObservabilityArgs, opts?: pulumi.ComponentResourceOptions) {
    const monitoring = parseArguments("Observability", name, observabilityArgs, args, observabilityName);
    super("plimsoll:index:Observability", name, monitoring, withCommonMetadata(monitoring, opts));
    const context: ObservabilityContext = { name, monitoring, parent: this };

    createTargets(context);
    const prometheusRule = createOperatorResource(context, "PrometheusRule", name, { groups: ruleGroups(monitoring) });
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
    if (monitoring.tickets) createTicketRoute(context, monitoring.tickets);
    if (monitoring.logs) this.podLabels = pulumi.output(createLogShipper(context, monitoring.logs));

    this.name = after([prometheusRule], name);
    this.prometheusRule = prometheusRule;
    this.registerOutputs({ name: this.name, podLabels: this.podLabels });
  }
}
