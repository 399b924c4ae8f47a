// The real promtool tests the rules that the component makes.
import { ALERT_NAMES } from "../../../components/observability/topics";
import { Observability } from "../../../index";
import { panelQueries } from "../../unit/components/support/metrics";
import { deploy } from "../../unit/components/support/mocks";
import { minimalObservability, payments } from "../../unit/components/support/observability-examples";
import { program, run, scratchFolder, type Json } from "../../support";
import { CASES, MINUTES } from "./alert-cases";

const PLATFORM = { owner: minimalObservability.owner, business_service: minimalObservability.businessService };
const PAYMENTS = { owner: payments.owner, business_service: payments.businessService };

let groups: Json[];
beforeAll(async () => {
  const args = { ...minimalObservability, clusterName: "prod", namespaces: { payments } };
  groups = (await deploy((opts) => new Observability("platform", args, opts))).all("PrometheusRule")[0].spec.groups;
});

async function promtool(args: string[], files: Record<string, object>) {
  const cwd = scratchFolder(
    Object.fromEntries(Object.entries(files).map(([name, file]) => [name, JSON.stringify(file)])),
  );
  return run(await program("promtool"), args, { cwd });
}

const ruleOf = (name: string) => groups.flatMap(({ rules }) => rules).find(({ alert }) => alert === name);

/** With the records, and no other alert. */
function expectAlerts(name: string, ...tests: { series: object; alerts: object[] }[]) {
  const own = groups.map((group) => ({ ...group, rules: group.rules.filter(({ alert = name }) => alert === name) }));
  const test = {
    rule_files: ["rules.json"],
    group_eval_order: ["plimsoll-owners"],
    tests: tests.map(({ series, alerts }) => ({
      interval: "1m",
      input_series: Object.entries(series).map(([name, values]) => ({ series: name, values })),
      alert_rule_test: [{ eval_time: `${MINUTES}m`, alertname: name, exp_alerts: alerts }],
    })),
  };
  return expect(
    promtool(["test", "rules", "test.json"], { "rules.json": { groups: own }, "test.json": test }),
  ).resolves.toSucceed();
}

function alertWith(name: string, { namespace, ...labels }: Json, ownership = namespace ? PAYMENTS : PLATFORM) {
  const { annotations, labels: stated } = ruleOf(name);
  const filled = (text: string) =>
    text.replace(/\{\{ \$labels\.(\w+) \}\}/g, (_, label) => ({ ...labels, namespace })[label] ?? `no label ${label}`);
  const ours = { source: "plimsoll", cluster: "prod", namespace: "monitoring", affected_namespace: namespace };
  return {
    exp_labels: { ...labels, ...ours, ...ownership, severity: stated.severity },
    exp_annotations: { ...annotations, summary: filled(annotations.summary) },
  };
}

test("the rules pass its check", async () => {
  const result = await promtool(["check", "rules", "rules.json"], { "rules.json": { groups } });
  expect(result).toSucceed();
  expect(result.output).not.toContain("duplicate");
});

test("every panel's query parses", async () => {
  const rules = panelQueries.map((expr, at) => ({ record: `panel_${at}`, expr }));
  expect(
    await promtool(["check", "rules", "panels.json"], { "panels.json": { groups: [{ name: "panels", rules }] } }),
  ).toSucceed();
});

test.each(ALERT_NAMES)("%s fires for its owner, and is quiet on the nearest good case", (name) => {
  const tests = [CASES[name]].flat().flatMap(({ fires, quiet, labels = {} }) => [
    { series: fires, alerts: [alertWith(name, labels)] },
    { series: quiet, alerts: [] },
  ]);
  return expectAlerts(name, ...tests);
});

test("a namespace's owner is the one that was given, or else its label's, or else the platform", () => {
  const always = (value: number) => `${value}+0x${MINUTES}`;
  const labelled = (namespace: string) =>
    `kube_namespace_labels{namespace="${namespace}",label_plimsoll_owner="risk-team",label_plimsoll_business_service="fraud"}`;
  const owners = { payments: PAYMENTS, risk: { owner: "risk-team", business_service: "fraud" }, stray: PLATFORM };
  const series = Object.fromEntries([
    ...Object.keys(owners).map((namespace) => [
      `plimsoll_signer_oldest_pending_seconds{namespace="${namespace}"}`,
      always(500),
    ]),
    ...["payments", "risk"].map((namespace) => [labelled(namespace), always(1)]),
    // The labels of a namespace that has just changed hands.
    [labelled("moved"), always(1)],
    [labelled("moved").replace("risk-team", "another-team"), always(1)],
  ]);
  const alerts = Object.entries(owners).map(([namespace, ownership]) =>
    alertWith("CertificatesWait", { namespace }, ownership),
  );
  return expectAlerts("CertificatesWait", { series, alerts });
});
