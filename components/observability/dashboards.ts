import { SOURCE_LABEL } from "./rules";
import type { Panel, Topic } from "./topics/topic";

const SOURCE = { type: "prometheus", uid: "${source}" };
const [WIDTH, HEIGHT] = [12, 8];

/** Returns the dashboard in Grafana's JSON model. Its first panel shows the firing alerts, and there are two panels in a row. */
export function dashboardOf({ id, title, alerts, panels }: Topic): object {
  const firing: Panel = {
    title: "Alerts that fire",
    unit: "short",
    legend: "{{alertname}} ({{owner}})",
    query: `count by (alertname, owner) (ALERTS{alertstate="firing", source="${SOURCE_LABEL.source}", alertname=~"${Object.keys(alerts).join("|")}"})`,
  };
  return {
    uid: `plimsoll-${id}`,
    title: `Plimsoll / ${title}`,
    tags: ["plimsoll"],
    schemaVersion: 39,
    editable: false,
    refresh: "1m",
    time: { from: "now-6h", to: "now" },
    templating: { list: [{ name: "source", label: "Prometheus", type: "datasource", query: "prometheus" }] },
    panels: [firing, ...panels].map(({ title, unit, legend, query }, index) => ({
      id: index + 1,
      type: "timeseries",
      title,
      datasource: SOURCE,
      gridPos: { x: (index % 2) * WIDTH, y: Math.floor(index / 2) * HEIGHT, w: WIDTH, h: HEIGHT },
      fieldConfig: { defaults: { unit, min: 0 }, overrides: [] },
      targets: [{ refId: "A", datasource: SOURCE, expr: query, legendFormat: legend }],
    })),
  };
}
