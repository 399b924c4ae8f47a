import type { Field } from "../../kubernetes/field";
import type { InventoriedNode } from "../../kubernetes/inventory";
import { Label } from "../../kubernetes/labels";
import { someOf } from "../../kubernetes/wording";
import { byName, hasCondition, labelOf, listEach, nameOf } from "../list";
import { modeOf, readKubeProxies } from "../nodes/kube-proxy";
import { readRecords } from "../nodes/members";
import { askForCgroups } from "./cgroups";
import type { Survey } from "./survey";

export async function readNodes(survey: Survey): Promise<InventoriedNode[]> {
  const listed: InventoriedNode[] = [];
  for await (const node of listEach(survey.client, "/api/v1/nodes")) listed.push(described(node));

  const [kubelets, records, proxies] = await Promise.all([
    askForCgroups(
      survey.client,
      listed.flatMap(({ name, ready }) => (ready ? name : [])),
    ),
    // Without the records, nodes merely lack a second witness.
    readRecords(survey.client).catch(() => undefined),
    survey.attempt("proxy-mode", ({ client }) => readKubeProxies(client)),
  ]);
  const nodes = listed.map((node): InventoriedNode => {
    const [measured, proxy] = [kubelets.modes.get(node.name), proxies?.get(node.name)];
    // A pool records a node only once it has seen it on cgroup v2.
    const recorded = records?.has(node.name) ? ({ cgroup: "v2", cgroupFrom: "pool" } as const) : {};
    return {
      ...node,
      ...(measured ? { cgroup: measured, cgroupFrom: "kubelet" } : recorded),
      proxyMode: proxy && !proxy.isOutdated ? modeOf(proxy) : undefined,
    };
  });
  nodes.sort((a, b) => byName(a.name, b.name));

  const lacking = (fact: keyof InventoriedNode) => someOf(nodes.flatMap((node) => (node[fact] ? [] : node.name)));
  for (const fact of ["runtime", "kernel", "image"] as const) {
    if (lacking(fact)) survey.gap("nodes", `No ${fact} is reported by ${lacking(fact)}.`);
  }
  if (lacking("cgroup")) survey.gap("cgroups", `The mode is not known for ${lacking("cgroup")}. ${kubelets.whyNot}`);
  if (proxies && lacking("proxyMode")) {
    const causes =
      "Its kube-proxy is no running pod, reads a file on the host, is older than its ConfigMap, or gives way to the network plugin.";
    survey.gap("proxy-mode", `The mode is not known for ${lacking("proxyMode")}. ${causes}`);
  }
  return nodes;
}

function described(node: Field): InventoriedNode {
  const info = (key: string) => node.get("status", "nodeInfo", key).text() || undefined;
  const addresses = node.get("status", "addresses").items();
  return {
    name: nameOf(node),
    role: labelOf(node, "node-role.kubernetes.io/control-plane") === undefined ? "worker" : "control-plane",
    pool: labelOf(node, Label.pool),
    address: addresses
      .find((address) => address.get("type").raw === "InternalIP")
      ?.get("address")
      .text(),
    ready: hasCondition(node, "Ready"),
    kubelet: info("kubeletVersion"),
    runtime: info("containerRuntimeVersion"),
    kernel: info("kernelVersion"),
    image: info("osImage"),
  };
}
