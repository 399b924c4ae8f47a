import * as pulumi from "@pulumi/pulumi";
import { sortedEntries } from "../../lib/util/collections";
import type { Monitoring } from "./args";
import { TOPICS } from "./topics";
import type { Alert } from "./topics/topic";

/** Every alert has this label, so that a route can select Plimsoll's alerts. */
export const SOURCE_LABEL = { source: "plimsoll" };

const [CONFIGURED_OWNER, OWNERSHIP] = ["namespace:plimsoll_stated_owner:info", "namespace:plimsoll_owner:info"];

/** Reads owners from namespaces' labels. kube-state-metrics exports the two labels only if it is configured to. */
const OWNER_FROM_LABELS = `label_replace(label_replace(
  kube_namespace_labels{label_plimsoll_owner!=""}, "owner", "$1", "label_plimsoll_owner", "(.+)"
), "business_service", "$1", "label_plimsoll_business_service", "(.+)")`;

/** While an owner changes, a namespace has two owners for a moment, and a join with both would fail every alert. */
export const OWNERSHIP_QUERY = `topk by (namespace) (1, group by (namespace, owner, business_service) (${CONFIGURED_OWNER} or on (namespace) ${OWNER_FROM_LABELS}))`;

export function ruleGroups(monitoring: Monitoring): object[] {
  const configured = sortedEntries(monitoring.namespaces).map(([namespace, { owner, businessService }]) => ({
    record: CONFIGURED_OWNER,
    expr: "vector(1)",
    labels: { namespace, owner, business_service: businessService },
  }));
  const groups = TOPICS.map(({ id, records = {}, alerts }) => ({
    name: `plimsoll-${id}`,
    rules: [
      ...Object.entries(records).map(([record, expr]) => ({ record, expr })),
      ...Object.entries(alerts).flatMap(([name, alert]) =>
        monitoring.withoutAlerts.includes(name) ? [] : ruleOf(name, alert, monitoring),
      ),
    ],
  }));
  return [
    { name: "plimsoll-owners", rules: [...configured, { record: OWNERSHIP, expr: OWNERSHIP_QUERY }] },
    ...groups.filter(({ rules }) => rules.length > 0),
  ];
}

function ruleOf(name: string, alert: Alert, monitoring: Monitoring): object {
  const { expr, severity, summary, description } = alert;
  const { namespace, clusterName, owner, businessService } = monitoring;
  return {
    alert: name,
    expr: `(${expr}) * on (namespace) group_left (owner, business_service) ${OWNERSHIP}\nor ignoring (owner, business_service) (${expr})`,
    for: alert.for,
    labels: {
      ...SOURCE_LABEL,
      severity,
      cluster: clusterName,
      owner: pulumi.interpolate`{{ or $labels.owner "${owner}" }}`,
      business_service: pulumi.interpolate`{{ or $labels.business_service "${businessService}" }}`,
      // The Operator lets an AlertmanagerConfig route only the alerts whose label `namespace` is its own.
      namespace,
      affected_namespace: "{{ $labels.namespace }}",
    },
    annotations: { summary, description },
  };
}
