import { readFileSync } from "node:fs";
import { join } from "node:path";
import * as pulumi from "@pulumi/pulumi";
import { load } from "js-yaml";
import { ALERT_NAMES } from "../../../components/observability/topics";
import { Observability } from "../../../index";
import { checkout } from "../../../tools/checkout";
import { selectors, sourceOf, unconfirmed } from "./support/metrics";
import { codesOf, deploy, faultsOf, valueOf, type Json } from "./support/mocks";
import { fullObservability, minimalLogs, minimalObservability } from "./support/observability-examples";

const make = (args: Json, opts?) => new Observability("platform", { ...minimalObservability, ...args }, opts);
const deployed = (args: Json = {}) => deploy((opts) => make(args, opts));
const faults = (args: Json) => faultsOf(() => make(args));

test("by default it makes rules and dashboards, and scrapes nothing a second time", async () => {
  expect((await deployed()).children.toSorted()).toEqual(["ConfigMap platform-dashboards", "PrometheusRule platform"]);
});

test("its children keep their names", async () => {
  expect((await deployed(fullObservability)).children.toSorted()).toEqual(
    [
      "AlertmanagerConfig platform",
      ...["ConfigMap platform-dashboards", "ConfigMap platform-logs", "DaemonSet platform-logs"],
      ...["Namespace platform-logs", "NetworkPolicy platform-logs", "ConfigMapPatch platform-logs-claim-guard"],
      ...["Mutating", "Validating"].flatMap((kind) =>
        ["Patch", "BindingPatch"].map((part) => `${kind}AdmissionPolicy${part} platform-logs-claim-guard`),
      ),
      ...["PodMonitor platform", "PodMonitor platform-logs", "PrometheusRule platform"],
      ...["Secret platform-logs", "Secret platform-tickets"],
      ...["Service platform-controller-manager", "Service platform-scheduler"],
      ...["api-server", "controller-manager", "kubelet", "scheduler"].map(
        (target) => `ServiceMonitor platform-${target}`,
      ),
    ].toSorted(),
  );
});

test("native histograms are off unless asked for, and then keep the classic ones", async () => {
  const monitorsWith = async (nativeHistograms) => {
    const run = await deployed({ ...fullObservability, nativeHistograms });
    return [...run.all("ServiceMonitor"), ...run.all("PodMonitor")].map(({ spec }) => spec);
  };
  expect(JSON.stringify(await monitorsWith(undefined))).not.toMatch(/Histograms|Proto/);
  expect(await monitorsWith(true)).toEqual(
    Array(6).fill(expect.objectContaining({ scrapeNativeHistograms: true, scrapeClassicHistograms: true })),
  );
});

test("an alert can be left out, by a name that exists", async () => {
  const { groups } = (await deployed({ withoutAlerts: ["GpuTooHot"] })).all("PrometheusRule")[0].spec;
  const names = groups.flatMap(({ rules }) => rules.flatMap(({ alert }) => alert ?? []));
  expect(names).toEqual(ALERT_NAMES.filter((name) => name !== "GpuTooHot"));
  expect(codesOf(() => make({ withoutAlerts: ["GpuHot"] }))).toEqual(["withoutAlerts[0]: unknown-reference"]);
});

test("the log shipper takes the placement that it is given, and stays on Linux", async () => {
  const placement = {
    nodeSelector: pulumi.output({ pool: "prod" }),
    tolerations: [{ key: "gpu" }],
    priorityClassName: "high",
  };
  const run = await deployed({ logs: { ...minimalLogs, ...placement } });
  expect(run.one("DaemonSet").spec.template.spec).toMatchObject({
    nodeSelector: { pool: "prod", "kubernetes.io/os": "linux" },
    tolerations: [{ key: "gpu", operator: "Exists" }],
    priorityClassName: "high",
  });
});

test("labels and dashboardLabels may be Outputs, and commonLabels do not replace them", async () => {
  const [labels, dashboardLabels] = [pulumi.output({ release: "prom" }), pulumi.output({ board: "1" })];
  const run = await deployed({ labels, dashboardLabels, commonLabels: { release: "other" } });
  expect(run.one("PrometheusRule").metadata.labels).toEqual({ release: "prom" });
  expect(run.one("ConfigMap").metadata.labels).toEqual({ board: "1", release: "other" });
});

test("it returns its rule, and the labels of the log shipper if it has one", async () => {
  const run = await deployed({ logs: minimalLogs });
  const { name, prometheusRule, podLabels } = run.result;
  expect(await run.labels(prometheusRule)).toEqual(["PrometheusRule platform"]);
  expect(await valueOf(name)).toBe(run.one("PrometheusRule").metadata.name);
  expect(await valueOf(podLabels)).toEqual(run.one("DaemonSet").spec.selector.matchLabels);
  expect((await deployed()).result.podLabels).toBeUndefined();
});

test("credentials are in Secrets alone", async () => {
  const { registered } = await deployed(fullObservability);
  const inClear = JSON.stringify(registered, (_, value) => (value?.$secret ? "hidden" : value));
  expect(inClear).not.toMatch(/a-token-for|a-password-for|tickets\.example/);
  const holders = registered.filter(({ inputs }) => /a-token-for|a-password-for/.test(JSON.stringify(inputs)));
  expect(holders.map(({ kind }) => kind).sort()).toEqual(["Observability", "Secret", "Secret"]);
});

test("each dashboard's panels lie side by side, under ids of their own", async () => {
  const dashboards = Object.values<string>((await deployed()).all("ConfigMap")[0].data).map((text) => JSON.parse(text));
  expect(new Set(dashboards.map(({ uid }) => uid)).size).toBe(12);
  for (const { panels } of dashboards) {
    expect(new Set(panels.map(({ gridPos }) => `${gridPos.x} ${gridPos.y}`)).size).toBe(panels.length);
    expect(new Set(panels.map(({ id }) => id)).size).toBe(panels.length);
  }
});

test.each([
  [
    "https://loki.example.com",
    { host: "loki.example.com", port: 443, uri: "/loki/api/v1/push", "tls.verify_hostname": true },
  ],
  ["http://loki.logs:3100/", { host: "loki.logs", port: 3100, uri: "/loki/api/v1/push" }],
  ["https://[2001:db8::1]/logs/loki/api/v1/push", { host: "2001:db8::1", uri: "/logs/loki/api/v1/push" }],
])("logs go to %s", async (lokiUrl, output) => {
  const { data } = (await deployed({ logs: { ...minimalLogs, lokiUrl } })).inputsOf("ConfigMap platform-logs");
  expect((load(data["fluent-bit.yaml"]) as Json).pipeline.outputs).toMatchObject(Array(3).fill(output));
});

test.each([
  [{ logs: { ...minimalLogs, lokiUrl: "https://me:hunter2@loki.example.com" } }, "logs.lokiUrl: invalid-value"],
  [{ logs: { ...minimalLogs, username: "me" } }, "logs: required"],
  [{ logs: { ...minimalLogs, tenant: "${HOME}" } }, "logs.tenant: invalid-value"],
  [{ logs: { ...minimalLogs, allowTo: [] } }, "logs.allowTo: invalid-value"],
  [{ tickets: { url: "tickets.example.com/hunter2" } }, "tickets.url: invalid-value"],
  [{ owner: '" }}{{ "' }, "owner: invalid-value"],
])("%j is refused as %s", (args, fault) => {
  expect(codesOf(() => make(args))).toEqual([fault]);
  expect(faults(args).join()).not.toContain("hunter2");
});

test("the manual lists every alert", () => {
  const page = readFileSync(join(checkout, "docs/components/observability.md"), "utf8");
  expect(ALERT_NAMES.filter((name) => !page.includes(`\`${name}\``))).toEqual([]);
});

describe("the metrics that are read", () => {
  test("each has a known source", () => {
    expect(selectors.filter(({ name }) => !sourceOf(name))).toEqual([]);
  });

  test("one counts as confirmed only with its labels, their values and its buckets", () => {
    const scheduler = (queue: string, result: string, le: string) => `
scheduler_pending_pods{queue="active"} 0
scheduler_pending_pods{queue="${queue}"} 0
scheduler_schedule_attempts_total{${result}="scheduled"} 1
scheduler_scheduling_attempt_duration_seconds_bucket{result="scheduled",le="${le}"} 1`;
    expect(unconfirmed("scheduler", scheduler("unschedulable", "result", "1"))).toEqual([]);
    expect(unconfirmed("scheduler", scheduler("stuck", "outcome", "+Inf"))).toHaveLength(3);
  });
});
