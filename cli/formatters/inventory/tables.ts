import type { Inventory, Webhook } from "../../../lib/contracts/inventory";
import { groupNodesByFacts, NODE_FACTS } from "../../../lib/contracts/nodes/groups";
import { plural, truncatedList } from "../../../lib/util/wording";
import { tableIfAny } from "../table";
import { bold, printable, red } from "../terminal";

const UNKNOWN = "?";

export function formatTables(clusters: readonly Inventory[]): string {
  return clusters.map((cluster) => [headingOf(cluster), ...tablesOf(cluster)].filter(Boolean).join("\n")).join("\n\n");
}

function headingOf({ context, reachable, version = "", endOfSupport, supported, owner }: Inventory): string {
  if (!reachable) return `${bold(printable(context))}: ${red("not reached")}\n`;
  const support =
    supported === false
      ? red(`out of support${endOfSupport ? ` since ${endOfSupport}` : ""}`)
      : `supported until ${endOfSupport ?? UNKNOWN}`;
  return `${bold(printable(context))}: ${printable(version)}, ${support}, owned by ${printable(owner ?? UNKNOWN)}\n`;
}

function tablesOf(cluster: Inventory): string[] {
  return [
    tableIfAny(
      ["BUSINESS SERVICE", "CRITICALITY", "OWNERS", "NAMESPACES"],
      cluster.businessServices.map(({ name, criticality, owners, namespaces }) => [
        name,
        criticality ?? UNKNOWN,
        truncatedList(owners) || UNKNOWN,
        truncatedList(namespaces),
      ]),
    ),
    tableIfAny(
      ["NODES", "READY", "ROLE", "POOL", "KUBELET", "RUNTIME", "KERNEL", "IMAGE", "CGROUP", "PROXY"],
      groupNodesByFacts(cluster.nodes).map((group) => [
        group.count,
        group.ready,
        ...NODE_FACTS.map((fact) => group[fact] ?? (fact === "pool" ? "-" : UNKNOWN)),
      ]),
    ),
    tableIfAny(
      ["ADD-ON", "CATEGORY", "VERSIONS", "NAMESPACES", "ON THIS VERSION", "END OF LIFE"],
      cluster.addOns.map(({ name, category, versions, namespaces, support = [], retired }) => [
        name,
        category,
        versions.join(", ") || UNKNOWN,
        truncatedList(namespaces),
        support.map(({ verdict }) => verdict).join(", "),
        retired
          ? "retired"
          : support.map(({ endOfLife }) => (endOfLife ? (endOfLife.on ?? "reached") : UNKNOWN)).join(", "),
      ]),
    ),
    tableIfAny(
      ["UNRECOGNISED IMAGE", "NAMESPACES"],
      (cluster.unrecognisedImages ?? []).map(({ image, namespaces }) => [image, truncatedList(namespaces)]),
    ),
    tableIfAny(
      ["CSI DRIVER"],
      cluster.csiDrivers.map((name) => [name]),
    ),
    tableIfAny(
      ["WEBHOOK", "TYPE", "FAILS", "IN A DRAIN", "SERVED FROM"],
      cluster.webhooks.map((one) => [
        one.name,
        one.type,
        one.failsClosed ? "closed" : "open",
        one.gates.join(", ") || "-",
        describeServingNodes(one),
      ]),
    ),
    tableIfAny(
      ["CRD", "WRITES", "STILL STORES"],
      cluster.oldStoredVersions.map(({ crd, storage, old }) => [crd, storage, old.join(", ")]),
    ),
    tableIfAny(
      ["DEPRECATED API IN USE", "RESOURCE", "REMOVED IN"],
      cluster.deprecatedCalls.map(({ apiVersion, resource, removedIn }) => [apiVersion, resource, removedIn ?? "-"]),
    ),
    tableIfAny(
      ["CONTROL GAP", "WHY"],
      cluster.gaps.map(({ topic, reason }) => [topic, reason]),
    ),
  ];
}

const describeServingNodes = ({ servedFrom }: Webhook) => (servedFrom ? plural(servedFrom.length, "node") : UNKNOWN);
