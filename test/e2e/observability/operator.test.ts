// The real Prometheus Operator turns the component's objects into configuration. Its pods cannot run here, so a real
// Prometheus and Alertmanager run as processes with what it made.
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { json } from "node:stream/consumers";
import { gunzipSync } from "node:zlib";
import { load } from "js-yaml";
import { toolchain } from "../../../tools/toolchain";
import { unconfirmed } from "../../unit/components/support/metrics";
import { fullObservability, payments } from "../../unit/components/support/observability-examples";
import { checkout, pulumiProject, scratchFolder, startCluster, type Json } from "../../support";
import { freePorts } from "../../support/control-plane/daemons";
import { files } from "../../support/control-plane/options";
import { autoscaledDeployment, object } from "../../support/objects";
import { Server, stopServers } from "../../support/processes";
import { startPrometheus } from "../../support/prometheus";
import { until } from "../../support/until";

const BUILDS_WITHIN = 30 * 60_000;
const namespace = "monitoring";
const selector = { matchLabels: fullObservability.labels };

let bin: string, cluster: Json, project: Json, up: Json, address: string;
const tickets: Json[] = [];

/** Stands for the ticket system, and for a Qdrant in recovery mode. */
const outside = createServer(async (request, response) => {
  if (request.url === "/tickets")
    tickets.push({ token: request.headers.authorization, ...((await json(request)) as object) });
  response.end("app_status_recovery_mode 1\n");
});

beforeAll(async () => {
  bin = await toolchain(["prometheus-operator", "operator-crds.yaml", "kube-state-metrics", "prometheus-alertmanager"]);
  cluster = await startCluster();
  await once(outside.listen(0, "127.0.0.1"), "listening");
  address = `127.0.0.1:${(outside.address() as Json).port}`;
  expect(await cluster.kubectl(["create", `--filename=${join(bin, "operator-crds.yaml")}`])).toSucceed();
  expect(await cluster.kubectl(["create", "namespace", namespace])).toSucceed();
  expect(await cluster.kubectl(["wait", "--for=condition=Established", "crd", "--all"])).toSucceed();

  const logs = { ...fullObservability.logs, image: `registry.example.com/fluent-bit@sha256:${"0".repeat(64)}` };
  const args = {
    ...fullObservability,
    logs,
    tickets: { ...fullObservability.tickets, url: `http://${address}/tickets` },
  };
  const manual = readFileSync(join(checkout, "docs/components/observability.md"), "utf8");
  const exceptions = /```yaml\n(exceptions:[^`]+)```/.exec(manual)[1].replace(/expires: .*/g, "expires: 2999-12-31");
  project = await pulumiProject({
    files: {
      "index.ts": `import { Observability } from "plimsoll"; new Observability("platform", ${JSON.stringify(args)});`,
      "plimsoll.yaml": `target: "1.37"\nprofile: regulated\n${exceptions.replaceAll("platform-logs", logs.namespace)}`,
    },
    cluster,
    pack: true,
  });
  up = await project.up();
}, BUILDS_WITHIN);

afterAll(async () => {
  outside.close();
  await stopServers();
  await cluster?.stop();
});

const unzipped = async (secret: string, key: string) =>
  gunzipSync(
    Buffer.from((await cluster.get("secret", secret, `--namespace=${namespace}`)).data[key], "base64"),
  ).toString();

test("it goes up under `regulated` with the manual's exceptions alone, and the API server knows every field", async () => {
  expect(up).toSucceed();
  expect(up.output).not.toContain("matched nothing");
  expect(up.apiWarnings()).toEqual([]);
  expect((await cluster.get("daemonset", "platform-logs", "--namespace=node-logs")).status.numberAvailable).toBe(3);
  expect(await project.preview("--expect-no-changes")).toSucceed();
});

describe("with the Operator", () => {
  beforeAll(async () => {
    const env = { KUBECONFIG: join(cluster.folder, files.directKubeconfig) };
    new Server([join(bin, "prometheus-operator"), `--web.listen-address=127.0.0.1:${(await freePorts(1))[0]}`], env);
    const monitoring = (kind: string, spec: object) =>
      object("monitoring.coreos.com/v1", kind, { name: "main", namespace }, { spec });
    expect(
      await cluster.apply(
        monitoring("Prometheus", {
          serviceMonitorSelector: selector,
          podMonitorSelector: selector,
          ruleSelector: selector,
        }),
      ),
    ).toSucceed();
    expect(
      await cluster.apply(monitoring("Alertmanager", { version: "v0.25.0", alertmanagerConfigSelector: selector })),
    ).toSucceed();
  });

  test("every monitor becomes a job that takes native histograms and keeps the classic ones", async () => {
    const { scrape_configs: jobs } = load(await until(() => unzipped("prometheus-main", "prometheus.yaml.gz"))) as Json;
    expect(jobs.map(({ job_name }) => job_name.replace("/monitoring/platform", "")).sort()).toEqual([
      ...["podMonitor-logs/0", "podMonitor/0", "serviceMonitor-api-server/0", "serviceMonitor-controller-manager/0"],
      ...["serviceMonitor-kubelet/0", "serviceMonitor-kubelet/1", "serviceMonitor-scheduler/0"],
    ]);
    for (const job of jobs)
      expect(job).toMatchObject({ scrape_native_histograms: true, always_scrape_classic_histograms: true });
    expect(jobs.find(({ job_name }) => job_name === "podMonitor/monitoring/platform/0").relabel_configs).toContainEqual(
      expect.objectContaining({ target_label: "plimsoll_workload" }),
    );
  });

  test("an alert in another namespace reaches the ticket system, with its owner and business service", async () => {
    const routes = await until(() => unzipped("alertmanager-main-generated", "alertmanager.yaml.gz"));
    const { data: rules } = await until(() =>
      cluster.get("configmap", "prometheus-main-rulefiles-0", `--namespace=${namespace}`),
    );
    const [folder, [port]] = [scratchFolder({ "routes.yaml": routes }), await freePorts(1)];
    const flags = [
      `--config.file=${folder}/routes.yaml`,
      `--storage.path=${folder}`,
      `--web.listen-address=127.0.0.1:${port}`,
      "--cluster.listen-address=",
    ];
    new Server([join(bin, "prometheus-alertmanager"), ...flags]);
    await startPrometheus(
      {
        global: { scrape_interval: "1s", evaluation_interval: "1s" },
        rule_files: Object.keys(rules),
        alerting: { alertmanagers: [{ static_configs: [{ targets: [`127.0.0.1:${port}`] }] }] },
        scrape_configs: [
          {
            job_name: "vectors",
            static_configs: [{ targets: [address], labels: { namespace: "payments", plimsoll_workload: "vectors" } }],
          },
        ],
      },
      rules,
    );

    await until(() => expect(tickets).toHaveLength(1));
    expect(tickets[0]).toMatchObject({
      token: `Bearer ${fullObservability.tickets.token}`,
      groupLabels: {
        alertname: "VectorStoreInRecovery",
        cluster: "prod",
        owner: payments.owner,
        business_service: payments.businessService,
      },
      commonLabels: { affected_namespace: "payments" },
    });
  });
});

test("kube-state-metrics has every series that is read of it", async () => {
  const job = { template: { spec: { restartPolicy: "Never", containers: [{ name: "job", image: "job:1" }] } } };
  for (const one of [
    ...autoscaledDeployment("default"),
    object("v1", "ResourceQuota", { name: "quota", namespace: "default" }, { spec: { hard: { pods: 50 } } }),
    object(
      "batch/v1",
      "CronJob",
      { name: "backup", namespace: "default" },
      { spec: { schedule: "* * * * *", jobTemplate: { spec: job } } },
    ),
  ]) {
    expect(await cluster.apply(one)).toSucceed();
  }
  const [port, own] = await freePorts(2);
  new Server([
    ...[join(bin, "kube-state-metrics"), `--kubeconfig=${join(cluster.folder, files.directKubeconfig)}`],
    ...["--host=127.0.0.1", `--port=${port}`, "--telemetry-host=127.0.0.1", `--telemetry-port=${own}`],
    "--metric-labels-allowlist=namespaces=[plimsoll/owner,plimsoll/business-service]",
  ]);
  await until(async () =>
    expect(unconfirmed("kubeStateMetrics", await (await fetch(`http://127.0.0.1:${port}/metrics`)).text())).toEqual([]),
  );
});
