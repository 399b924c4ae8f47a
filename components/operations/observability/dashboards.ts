import { OURS } from "./rules";
import type { Panel, Topic } from "./topics/topic";

const SOURCE = { type: "prometheus", uid: "${source}" };
const [WIDTH, HEIGHT] = [12, 8];

/** In Grafana's JSON model: the topic's alerts that fire, and then its panels, two abreast. */
export function dashboardOf({ id, title, alerts, panels }: Topic): object {
  const firing: Panel = {
    title: "Alerts that fire",
    unit: "short",
    legend: "{{alertname}} ({{owner}})",
    query: `count by (alertname, owner) (ALERTS{alertstate="firing", source="${OURS.source}", alertname=~"${Object.keys(alerts).join("|")}"})`,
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
    panels: [firing, ...panels].map(({ title, unit, legend, query }, at) => ({
      id: at + 1,
      type: "timeseries",
      title,
      datasource: SOURCE,
      gridPos: { x: (at % 2) * WIDTH, y: Math.floor(at / 2) * HEIGHT, w: WIDTH, h: HEIGHT },
      fieldConfig: { defaults: { unit, min: 0 }, overrides: [] },
      targets: [{ refId: "A", datasource: SOURCE, expr: query, legendFormat: legend }],
    })),
  };
}
