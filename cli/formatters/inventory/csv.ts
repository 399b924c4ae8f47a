import type { Inventory } from "../../../lib/contracts/inventory";
import { csv } from "../csv";

const COLUMNS = [
  ...["cluster", "type", "name", "version", "owner", "endOfSupport", "criticality"],
  ...["role", "pool", "address", "ready", "runtime", "kernel", "image", "cgroup", "proxyMode", "detail"],
] as const;

type Row = Partial<Record<(typeof COLUMNS)[number], string | boolean>>;

/** Formats one table with a row for each asset and each gap. A spreadsheet can filter it by `type`. */
export function formatCsv(clusters: readonly Inventory[]): string {
  const rows = clusters.flatMap((cluster) => rowsOf(cluster).map((row): Row => ({ ...row, cluster: cluster.context })));
  return csv(
    COLUMNS,
    rows.map((row) => COLUMNS.map((column) => String(row[column] ?? ""))),
  );
}

function rowsOf(cluster: Inventory): Row[] {
  const { context, version, owner, endOfSupport, id } = cluster;
  const list = (values: readonly string[]) => values.join(" ");
  return [
    { type: "cluster", name: context, version, owner, endOfSupport, detail: id },
    ...cluster.businessServices.map(({ name, owners, criticality, namespaces }) => ({
      type: "business-service",
      name,
      owner: list(owners),
      criticality,
      detail: list(namespaces),
    })),
    ...cluster.nodes.map((node) => ({ ...node, type: "node", version: node.kubelet })),
    ...cluster.addOns.map(({ name, category, versions, support = [] }) => ({
      type: "add-on",
      name,
      version: list(versions),
      endOfSupport: support.flatMap(({ endOfLife }) => endOfLife?.on ?? []).sort()[0],
      detail: category,
    })),
    ...(cluster.unrecognisedImages ?? []).map(({ image, namespaces }) => ({
      type: "unrecognised-image",
      name: image,
      detail: list(namespaces),
    })),
    ...cluster.csiDrivers.map((name) => ({ type: "csi-driver", name })),
    ...cluster.webhooks.map(({ name, type, failsClosed }) => ({
      type: "webhook",
      name,
      detail: `${type}, fails ${failsClosed ? "closed" : "open"}`,
    })),
    ...cluster.oldStoredVersions.map(({ crd, old }) => ({ type: "old-stored-version", name: crd, version: list(old) })),
    ...cluster.deprecatedCalls.map(({ apiVersion, resource, removedIn }) => ({
      type: "deprecated-call",
      name: resource,
      version: apiVersion,
      detail: removedIn && `removed in ${removedIn}`,
    })),
    ...cluster.gaps.map(({ topic, reason }) => ({ type: "gap", name: topic, detail: reason })),
  ];
}
