import { isIP } from "node:net";
import type { InventoriedNode, Inventory } from "../../../lib/contracts/inventory";
import { Multimap } from "../../../lib/util/multimap";
import { printableJson } from "../../../lib/util/printable";

type Variables = Readonly<Record<string, string | boolean | undefined>>;

/**
 * Formats Ansible's YAML inventory. It is written line by line to add the `!unsafe` tag. Without that tag, Ansible
 * would run text that a node reports as a template.
 */
export function formatAnsible(clusters: readonly Inventory[]): string {
  const hosts = withUniqueNames(clusters);
  const groups = new Multimap<string>();
  for (const { name, node, cluster } of hosts) {
    const memberships = [
      `cluster_${cluster.context}`,
      `role_${node.role}`,
      ...(node.pool ? [`pool_${node.pool}`] : []),
    ];
    for (const group of memberships.map((one) => one.replace(/\W/g, "_"))) groups.add(group, name);
  }
  const hostLines = hosts.flatMap(({ name, node, cluster }) =>
    block(quoted(name), linesOf(variablesOf(node, cluster))),
  );
  const groupLines = [...groups.entries()].flatMap(([group, names]) =>
    block(
      group,
      block(
        "hosts",
        names.map((name) => `${quoted(name)}:`),
      ),
    ),
  );
  return `${block("all", [...block("hosts", hostLines), ...block("children", groupLines)]).join("\n")}\n`;
}

/** Ansible would merge nodes of different clusters that have the same name. */
function withUniqueNames(clusters: readonly Inventory[]) {
  const all = clusters.flatMap((cluster, index) => cluster.nodes.map((node) => ({ node, cluster, index })));
  const counts = new Map<string, number>();
  for (const { node } of all) counts.set(node.name, (counts.get(node.name) ?? 0) + 1);
  const plain = clusters.map(({ context }) => context.replace(/[^\w.-]/g, "_"));
  const suffixes = plain.map((one, index) => (plain.indexOf(one) === index ? one : `${one}_${index}`));
  return all.map(({ node, cluster, index }) => ({
    node,
    cluster,
    name: counts.get(node.name) === 1 ? node.name : `${node.name}_${suffixes[index] ?? ""}`,
  }));
}

function variablesOf(node: InventoriedNode, { context, owner, version }: Inventory): Variables {
  return {
    // Text that is not an IP address could be read as an option to ssh.
    ansible_host: isIP(node.address ?? "") ? node.address : node.name,
    kubernetes_cluster: context,
    kubernetes_owner: owner,
    kubernetes_version: version,
    kubernetes_node: node.name,
    kubernetes_ready: node.ready,
    kubernetes_kubelet: node.kubelet,
    kubernetes_runtime: node.runtime,
    kubernetes_kernel: node.kernel,
    kubernetes_image: node.image,
    kubernetes_cgroup: node.cgroup,
    kubernetes_proxy_mode: node.proxyMode,
  };
}

function linesOf(variables: Variables): string[] {
  return Object.entries(variables).flatMap(([name, value]) => {
    if (value === undefined) return [];
    if (typeof value === "boolean") return `${name}: ${String(value)}`;
    return `${name}: ${/[{#]/.test(value) ? "!unsafe " : ""}${quoted(value)}`;
  });
}

/** A JSON string is valid YAML, once the characters that YAML rejects or reads as line breaks are replaced. */
const quoted = (text: string) => printableJson(text.replace(/[\p{Cc}\p{Cs}\u2028\u2029\uFFFE\uFFFF]/gu, "\uFFFD"));

const block = (key: string, lines: readonly string[]) =>
  lines.length === 0 ? [`${key}: {}`] : [`${key}:`, ...lines.map((line) => `  ${line}`)];
