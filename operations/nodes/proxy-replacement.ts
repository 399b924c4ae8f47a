import { ClusterError, type ClusterClient } from "../../lib/client/cluster-client";
import { listAll, listEach } from "../../lib/client/fields";
import { flagValue } from "../../lib/contracts/nodes/facts";
import type { AddOnRecogniser, ContainerLike } from "../../lib/kubernetes/add-ons/recogniser";
import { componentRunBy } from "../../lib/kubernetes/command-lines";
import { nameOf, namespaceOf } from "../../lib/kubernetes/metadata";
import { textOf, type Field } from "../../lib/util/field";
import { validDocuments } from "../../lib/util/yaml/valid-documents";

interface Agent {
  readonly namespace: string;
  readonly container: Field;
}

type Test = (agent: Agent, client: ClusterClient) => boolean | Promise<boolean>;

/** For each network plugin that can route Services itself, whether its settings say that it does. */
const ROUTES_SERVICES = new Map<string, Test>([
  ["antrea", hasAntreaProxy],
  ["calico", hasCalicoBpf],
  ["cilium", hasCiliumReplacement],
  ["kube-router", (agent) => flagOf(agent, "run-service-proxy") === "true"],
  ["ovn-kubernetes", () => true],
]);

export const listLivePods = (client: ClusterClient) =>
  listEach(client, "/api/v1/pods", { fieldSelector: "status.phase!=Succeeded,status.phase!=Failed" });

export function addOnsInPod(pod: Field, recogniser: AddOnRecogniser) {
  const containers = pod.get("spec", "containers").items();
  const raw = containers.map((container) => container.raw as ContainerLike);
  return { containers, raw, found: recogniser.inPod(raw, pod.get("metadata", "labels").raw) };
}

/** Finds the network plugin that does kube-proxy's work. A lack of pods is not enough: kube-proxy may run on hosts. */
export class ProxyReplacement {
  private hasKubeProxy = false;
  private readonly agents = new Map<string, Agent>();

  add(pod: Field, { containers, found }: ReturnType<typeof addOnsInPod>): void {
    this.hasKubeProxy ||= containers.some((container) => componentRunBy(container) === "kube-proxy");
    for (const [index, { addOn }] of found) {
      const container = containers[index];
      if (container && ROUTES_SERVICES.has(addOn.name) && !this.agents.has(addOn.name))
        this.agents.set(addOn.name, { namespace: namespaceOf(pod), container });
    }
  }

  /** The plugin's name. Undefined if any pod is a kube-proxy, even one that has not started. */
  async find(client: ClusterClient): Promise<string | undefined> {
    if (this.hasKubeProxy) return undefined;
    for (const [name, agent] of this.agents) if (await ROUTES_SERVICES.get(name)?.(agent, client)) return name;
    return undefined;
  }
}

/** Undefined also if the pods cannot be listed. */
export async function readProxyReplacement(client: ClusterClient, recogniser: AddOnRecogniser) {
  const replacement = new ProxyReplacement();
  try {
    for await (const pod of listLivePods(client)) replacement.add(pod, addOnsInPod(pod, recogniser));
  } catch (error) {
    if (error instanceof ClusterError) return undefined;
    throw error;
  }
  return replacement.find(client);
}

async function hasCiliumReplacement(agent: Agent, client: ClusterClient): Promise<boolean> {
  const name = "kube-proxy-replacement";
  const setting = flagOf(agent, name) ?? (await configMapOf(agent, "cilium-config", client))?.get("data", name).text();
  return setting === "true" || setting === "strict";
}

async function hasAntreaProxy(agent: Agent, client: ClusterClient): Promise<boolean> {
  const text = (await configMapOf(agent, "antrea-config", client))?.get("data", "antrea-agent.conf").text();
  return validDocuments(text ?? "").some((config) => config.get("antreaProxy", "proxyAll").raw === true);
}

async function hasCalicoBpf({ container }: Agent, client: ClusterClient): Promise<boolean> {
  const variables = container.get("env").items();
  const variable = variables.findLast((one) => one.get("name").raw === "FELIX_BPFENABLED");
  if (variable) return variable.get("value").text()?.toLowerCase() === "true";
  const lists = ["crd.projectcalico.org/v1", "projectcalico.org/v3"].map((version) =>
    listIfAllowed(client, `/apis/${version}/felixconfigurations`),
  );
  const all = (await Promise.all(lists)).flat();
  const setting = (one: Field) => one.get("spec", "bpfEnabled").raw;
  // The configurations other than `default` override it on some nodes.
  return all.some((one) => nameOf(one) === "default" && setting(one) === true) && !all.map(setting).includes(false);
}

function flagOf({ container }: Agent, name: string): string | undefined {
  const fields = ["command", "args"].flatMap((key) => container.get(key).items());
  const words = fields.map(({ raw }) => textOf(raw));
  return flagValue(words, name);
}

async function configMapOf({ namespace }: Agent, name: string, client: ClusterClient): Promise<Field | undefined> {
  const path = `/api/v1/namespaces/${encodeURIComponent(namespace)}/configmaps`;
  return (await listIfAllowed(client, path, { fieldSelector: `metadata.name=${name}` }))[0];
}

/** Settings that cannot be read show nothing, and so the proxy mode stays unknown. */
function listIfAllowed(...call: Parameters<typeof listAll>): Promise<Field[]> {
  return listAll(...call).catch((error: unknown) => {
    if (error instanceof ClusterError) return [];
    throw error;
  });
}
