import type { Field } from "../../lib/util/field";
import { NO_KUBE_PROXY, type InventoriedNode } from "../../lib/contracts/inventory";
import { Label } from "../../lib/contracts/labels";
import { truncatedList } from "../../lib/util/wording";
import { listEach } from "../../lib/client/fields";
import { hasCondition, labelOf, nameOf } from "../../lib/kubernetes/metadata";
import { byName } from "../../lib/util/natural-order";
import { modeOf, readKubeProxies } from "../nodes/kube-proxy";
import { internalAddress, readRecords } from "../nodes/members";
import type { FoundAddOns } from "./add-ons";
import { readCgroupModes } from "./cgroups";
import type { InventoryReader } from "./reader";

export async function readNodes(
  reader: InventoryReader,
  addOns: Promise<FoundAddOns | undefined>,
): Promise<InventoriedNode[]> {
  const listed: InventoriedNode[] = [];
  for await (const node of listEach(reader.client, "/api/v1/nodes")) listed.push(toInventoriedNode(node));

  const [kubelets, records, proxies] = await Promise.all([
    readCgroupModes(
      reader.client,
      listed.flatMap(({ name, ready }) => (ready ? name : [])),
    ),
    // The records are only a second source for the cgroup mode, so an error is ignored.
    readRecords(reader.client).catch(() => undefined),
    reader.readOrAddGap("proxy-mode", ({ client }) => readKubeProxies(client)),
  ]);
  const isReplaced = proxies?.size === 0 && (await (await addOns)?.proxyReplacement.find(reader.client)) !== undefined;
  const nodes = listed.map((node): InventoriedNode => {
    const [measured, proxy] = [kubelets.modes.get(node.name), proxies?.get(node.name)];
    // A pool records a node only once it has seen it on cgroup v2.
    const recorded = records?.has(node.name) ? ({ cgroup: "v2", cgroupFrom: "pool" } as const) : {};
    return {
      ...node,
      ...(measured ? { cgroup: measured, cgroupFrom: "kubelet" } : recorded),
      proxyMode: isReplaced ? NO_KUBE_PROXY : proxy && !proxy.isOutdated ? modeOf(proxy) : undefined,
    };
  });
  nodes.sort((a, b) => byName(a.name, b.name));

  const lacking = (fact: keyof InventoriedNode) =>
    truncatedList(nodes.flatMap((node) => (node[fact] ? [] : node.name)));
  for (const fact of ["runtime", "kernel", "image"] as const) {
    if (lacking(fact)) reader.addGap("nodes", `No ${fact} is reported by ${lacking(fact)}.`);
  }
  if (lacking("cgroup")) reader.addGap("cgroups", `The mode is not known for ${lacking("cgroup")}. ${kubelets.whyNot}`);
  if (proxies && lacking("proxyMode")) {
    const causes =
      "Its kube-proxy is no running pod, reads a file on the host, is older than its ConfigMap, or is replaced by a network plugin whose settings Plimsoll does not know or may not read.";
    reader.addGap("proxy-mode", `The mode is not known for ${lacking("proxyMode")}. ${causes}`);
  }
  return nodes;
}

function toInventoriedNode(node: Field): InventoriedNode {
  const info = (key: string) => node.get("status", "nodeInfo", key).text() || undefined;
  return {
    name: nameOf(node),
    role: labelOf(node, "node-role.kubernetes.io/control-plane") === undefined ? "worker" : "control-plane",
    pool: labelOf(node, Label.pool),
    address: internalAddress(node),
    ready: hasCondition(node, "Ready"),
    kubelet: info("kubeletVersion"),
    runtime: info("containerRuntimeVersion"),
    kernel: info("kernelVersion"),
    image: info("osImage"),
  };
}
