import { parseArgs } from "node:util";
import { Gauge } from "prom-client";
import { CLAIM_LABELS, METER_PORT, MeterMetric } from "../../lib/contracts/gpu/meter";
import { connectInCluster } from "../../lib/client/in-cluster";
import { runInformer } from "../../lib/client/informer";
import { log } from "../shared/log";
import { runService } from "../shared/run-service";
import { serveStatus } from "../shared/status-server";
import { usageOf } from "./usage-counters";
import { ObjectCache } from "./object-cache";
import { Workloads } from "./workloads";

const FLAGS = {
  "service-account": { type: "string" },
  host: { type: "string" },
  port: { type: "string", default: String(METER_PORT) },
} as const;

const metrics = {
  devices: new Gauge({
    name: MeterMetric.devices,
    help: "Devices of a class that a claim holds. Every replica reports them all.",
    labelNames: CLAIM_LABELS,
  }),
  costPerHour: new Gauge({
    name: MeterMetric.costPerHour,
    help: "What those devices cost for an hour, at the class's present price.",
    labelNames: [...CLAIM_LABELS, "currency"],
  }),
  isCurrent: new Gauge({
    name: MeterMetric.isCurrent,
    help: "Whether this replica is hearing from the API server. While it is not, it reports no claim.",
  }),
};

runService(async (stopping) => {
  const { values: flags } = parseArgs({ options: FLAGS });
  if (!flags["service-account"]) throw new Error("Usage: gpu-meter.js --service-account=FOLDER [--host=IP] [--port=N]");
  const api = connectInCluster(flags["service-account"]);
  const workloads = new Workloads(api);
  const claims = new ObjectCache("/apis/resource.k8s.io/v1/resourceclaims", (claim) => workloads.of(claim));
  const classes = new ObjectCache("/apis/resource.k8s.io/v1/deviceclasses");
  const quotas = new ObjectCache("/api/v1/resourcequotas");
  const caches = [claims, classes, quotas];
  const readinessErrors = () =>
    caches.flatMap(({ isCurrent, path }) => (isCurrent ? [] : `${path} is not being watched.`));

  function updateMetrics(): void {
    const isCurrent = readinessErrors().length === 0;
    for (const gauge of Object.values(metrics)) gauge.reset();
    metrics.isCurrent.set(Number(isCurrent));
    if (!isCurrent) return;
    const objects = { claims: claims.objects, classes: classes.objects, quotas: quotas.objects };
    for (const { labels, devices, price } of usageOf(objects, (claim) => workloads.of(claim))) {
      metrics.devices.set(labels, devices);
      if (price) metrics.costPerHour.set({ ...labels, currency: price.currency }, devices * price.amount);
    }
  }

  // This runs on a timer, because the meter may never be scraped.
  setInterval(() => workloads.prune(claims.objects), 60_000).unref();
  log("started", { port: await serveStatus(flags.host, Number(flags.port), { readinessErrors, updateMetrics }) });
  await Promise.all(caches.map((cache) => runInformer(api, cache.path, {}, cache, stopping)));
});
