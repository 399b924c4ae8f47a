import { Observability } from "plimsoll";
import { configOrExample, ticketsWebhook } from "./site";

/**
 * A cluster without the Prometheus Operator would refuse it. So it is always rendered, but deployed only if stack config
 * `prometheusRelease` names the Helm release of kube-prometheus-stack.
 */
export function createMonitoring() {
  const release = configOrExample("prometheusRelease", "kube-prometheus-stack");
  if (release === undefined) return undefined;

  return new Observability("platform", {
    owner: "platform",
    businessService: "container-platform",
    namespace: "monitoring",
    labels: { release },
    namespaces: {
      ai: { owner: "ai-platform", businessService: "fraud-investigation" },
      payments: { owner: "payments-engineering", businessService: "card-payments" },
      risk: { owner: "risk-analytics", businessService: "fraud-detection" },
      "trust-prod-example-com": { owner: "platform", businessService: "workload-identity" },
    },
    tickets: { url: ticketsWebhook },
  });
}
