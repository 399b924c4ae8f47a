// Which series the rules and panels read, as Prometheus' own grammar sees them, and whether a program really has them.
import { parser } from "@prometheus-io/lezer-promql";
import { dashboardOf } from "../../../../components/observability/dashboards";
import { TOPICS } from "../../../../components/observability/topics";
import { OWNERSHIP_QUERY } from "../../../../components/observability/rules";
import type { Json } from "./mocks";

/** Where each metric comes from. The first that fits counts. */
export const SOURCES = {
  prometheus: /^(?:up|ALERTS|\w+:plimsoll_.+)$/,
  apiServer: /^(?:apiserver|etcd)_/,
  scheduler: /^scheduler_/,
  controllerManager: /^horizontal_pod_autoscaler_/,
  kubelet: /^(?:kubelet|container|storage_operation)_/,
  kubeStateMetrics: /^kube_/,
  signer: /^plimsoll_signer_/,
  gateway: /^plimsoll_gateway_/,
  gpuMeter: /^plimsoll_gpu_/,
  vllm: /^vllm:/,
  fluentBit: /^fluentbit_/,
  notRun: /^(?:DCGM|cluster_autoscaler|nginx_ingress|traefik|haproxy|envoy)_/,
  qdrant: /^(?:collection|cluster|app_status|memory)_/,
};

export const sourceOf = (name: string) => Object.entries(SOURCES).find(([, names]) => names.test(name))?.[0];

export const panelQueries: string[] = TOPICS.flatMap((topic) =>
  (dashboardOf(topic) as Json).panels.map(({ targets }) => targets[0].expr),
);

const queries = [
  OWNERSHIP_QUERY,
  ...panelQueries,
  ...TOPICS.flatMap(({ records = {}, alerts }) => [
    ...Object.values(records),
    ...Object.values(alerts).map(({ expr }) => expr),
  ]),
];

/** Prometheus adds these to what a target has, and label_replace the last three. */
const ADDED = /^(?:namespace|pod|instance|plimsoll_workload|route|owner|business_service)$/;

export const selectors = queries.flatMap((query) => {
  const text = (node) => query.slice(node.from, node.to);
  const found = [];
  parser.parse(query).iterate({
    enter({ node }) {
      if (node.name !== "VectorSelector") return;
      const matchers = (node.getChild("LabelMatchers")?.getChildren("UnquotedLabelMatcher") ?? []).map((matcher) => ({
        label: text(matcher.getChild("LabelName")),
        operator: text(matcher.getChild("MatchOp")),
        value: text(matcher.getChild("StringLiteral")).slice(1, -1),
      }));
      let aggregate = node;
      while (aggregate && aggregate.name !== "AggregateExpr") aggregate = aggregate.parent;
      const grouped =
        aggregate?.getChild("AggregateModifier")?.getChild("GroupingLabels")?.getChildren("LabelName").map(text) ?? [];
      found.push({ text: text(node), name: text(node.getChild("Identifier")), matchers, grouped });
    },
  });
  return found;
});

function samplesIn(exposition: string) {
  return [...exposition.matchAll(/^([a-zA-Z_][\w:]*)(?:\{(.*)\})? \S/gm)].map(([, name, labels = ""]) => ({
    name,
    labels: Object.fromEntries(
      [...labels.matchAll(/(\w+)="((?:[^"\\]|\\.)*)"/g)].map(([, label, value]) => [label, value]),
    ),
  }));
}

/**
 * The selectors of a source for which its exposition has no sample: one with every label that is grouped by or matched,
 * and with the values that are asked for. A histogram must have more buckets than +Inf.
 */
export function unconfirmed(source: keyof typeof SOURCES, exposition: string): string[] {
  const ofSource = selectors.filter(({ name }) => sourceOf(name) === source);
  if (ofSource.length === 0) throw new Error(`Nothing reads a metric of ${source}.`);
  const samples = samplesIn(exposition).filter(({ labels }) => labels.le !== "+Inf");
  const fits = ({ label, operator, value }, labels) =>
    operator.startsWith("!") || new RegExp(`^(?:${value})$`).test(labels[label]);
  const missing = ofSource.filter(({ name, matchers, grouped }) => {
    const needed = [...grouped, ...matchers.map(({ label }) => label)].filter((label) => !ADDED.test(label));
    const own = matchers.filter(({ label }) => !ADDED.test(label));
    return !samples.some(
      (sample) =>
        sample.name === name &&
        needed.every((label) => label in sample.labels) &&
        own.every((one) => fits(one, sample.labels)),
    );
  });
  return [...new Set(missing.map(({ text, grouped }) => `${text} by (${grouped.join(", ")})`))];
}
