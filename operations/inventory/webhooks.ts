import pMap from "p-map";
import type { Field } from "../../lib/util/field";
import type { Webhook } from "../../lib/contracts/inventory";
import type { ClusterClient } from "../../lib/client/cluster-client";
import { listAll } from "../../lib/client/fields";
import { nameOf } from "../../lib/kubernetes/metadata";
import { distinct } from "../../lib/util/natural-order";
import type { InventoryReader } from "./reader";

type Request = readonly [operation: string, resource: string, subresource?: string];

/** A drain cordons the node and evicts its pods. A disruption budget then waits for new pods to run. */
const DRAIN_REQUESTS: readonly (readonly [Webhook["gates"][number], Request])[] = [
  ["cordon", ["UPDATE", "nodes"]],
  ["eviction", ["CREATE", "pods", "eviction"]],
  ["new pods", ["CREATE", "pods"]],
];

export async function readWebhooks(reader: InventoryReader): Promise<Webhook[]> {
  const lists = (["validating", "mutating"] as const).map(async (type) => {
    const path = `/apis/admissionregistration.k8s.io/v1/${type}webhookconfigurations`;
    return (await listAll(reader.client, path)).flatMap((configuration) =>
      configuration
        .get("webhooks")
        .items()
        .map((webhook) => toWebhook(type, nameOf(configuration), webhook)),
    );
  });
  const webhooks = (await Promise.all(lists)).flat();

  const services = distinct(webhooks.map(({ service }) => service));
  const nodes = await reader.readOrAddGap("webhooks", ({ client }) =>
    pMap(services, (service) => nodesServing(client, service), { concurrency: 8 }),
  );
  return webhooks.map((webhook) => {
    const servedFrom = nodes?.[services.indexOf(webhook.service ?? "")];
    if (nodes && !servedFrom && webhook.failsClosed && webhook.gates.length > 0) {
      reader.addGap(
        "webhooks",
        `${webhook.name} fails closed, and no pod shows where it runs. Check that a drain leaves it running.`,
      );
    }
    return { ...webhook, servedFrom };
  });
}

/** A webhook's URL is omitted, because it may hold a token. */
function toWebhook(type: Webhook["type"], configuration: string, webhook: Field): Webhook {
  const service = webhook.get("clientConfig", "service");
  const rules = webhook.get("rules").items();
  return {
    type,
    configuration,
    name: webhook.get("name").text() ?? "",
    failsClosed: webhook.get("failurePolicy").raw !== "Ignore",
    gates: DRAIN_REQUESTS.flatMap(([gate, request]) => (rules.some((rule) => covers(rule, request)) ? gate : [])),
    service: service.isPresent ? ["namespace", "name"].map((key) => service.get(key).text()).join("/") : undefined,
  };
}

/** Matches a request against a rule as the API server does. */
function covers(rule: Field, [operation, resource, subresource = ""]: Request): boolean {
  const fits = (pattern: string | undefined, value: string) => pattern === "*" || pattern === value;
  const lists = (key: string, value: string) =>
    rule
      .get(key)
      .texts()
      .some((pattern) => fits(pattern, value));
  const resources = rule
    .get("resources")
    .texts()
    .map((entry) => entry.split("/"));
  return (
    lists("operations", operation) &&
    lists("apiGroups", "") &&
    lists("apiVersions", "v1") &&
    fits(rule.get("scope").text() ?? "*", resource === "nodes" ? "Cluster" : "Namespaced") &&
    resources.some(([main, sub = ""]) => fits(main, resource) && fits(sub, subresource))
  );
}

/** Returns undefined if the service runs outside the cluster. */
async function nodesServing(client: ClusterClient, service: string): Promise<string[] | undefined> {
  const [namespace = "", name = ""] = service.split("/");
  const slices = await listAll(
    client,
    `/apis/discovery.k8s.io/v1/namespaces/${encodeURIComponent(namespace)}/endpointslices`,
    {
      labelSelector: `kubernetes.io/service-name=${name}`,
    },
  );
  const ready = slices
    .flatMap((slice) => slice.get("endpoints").items())
    .filter((one) => one.get("conditions", "ready").raw !== false);
  const nodes = ready.map((endpoint) => endpoint.get("nodeName").text());
  return nodes.includes(undefined) ? undefined : distinct(nodes);
}
