import * as pulumi from "@pulumi/pulumi";
import { sortedEntries } from "../../collections";
import type { Monitoring } from "./args";
import { TOPICS } from "./topics";
import type { Alert } from "./topics/topic";

/** On every alert, so that routes can tell them from others. */
export const OURS = { source: "plimsoll" };

const [STATED, OWNERSHIP] = ["namespace:plimsoll_stated_owner:info", "namespace:plimsoll_owner:info"];

/** kube-state-metrics has these only if it is told to export the two labels. */
const LABELLED = `label_replace(label_replace(
  kube_namespace_labels{label_plimsoll_owner!=""}, "owner", "$1", "label_plimsoll_owner", "(.+)"
), "business_service", "$1", "label_plimsoll_business_service", "(.+)")`;

/** While an owner changes, a namespace has two for a moment, and a join with both would fail every alert. */
export const OWNERSHIP_QUERY = `topk by (namespace) (1, group by (namespace, owner, business_service) (${STATED} or on (namespace) ${LABELLED}))`;

export function ruleGroups(monitoring: Monitoring): object[] {
  const stated = sortedEntries(monitoring.namespaces).map(([namespace, { owner, businessService }]) => ({
    record: STATED,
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
    { name: "plimsoll-owners", rules: [...stated, { record: OWNERSHIP, expr: OWNERSHIP_QUERY }] },
    ...groups.filter(({ rules }) => rules.length > 0),
  ];
}

function ruleOf(name: string, { when, lasts, severity, summary, fix }: Alert, monitoring: Monitoring): object {
  const { namespace, clusterName, owner, businessService } = monitoring;
  return {
    alert: name,
    expr: `(${when}) * on (namespace) group_left (owner, business_service) ${OWNERSHIP}\nor ignoring (owner, business_service) (${when})`,
    for: lasts,
    labels: {
      ...OURS,
      severity,
      cluster: clusterName,
      owner: pulumi.interpolate`{{ or $labels.owner "${owner}" }}`,
      business_service: pulumi.interpolate`{{ or $labels.business_service "${businessService}" }}`,
      // The Operator lets an AlertmanagerConfig route only the alerts that bear its own namespace.
      namespace,
      affected_namespace: "{{ $labels.namespace }}",
    },
    annotations: { summary, description: fix },
  };
}
