import { posix } from "node:path";
import type { Field } from "../../kubernetes/field";
import { commandLinesOfContainer } from "../../kubernetes/node-config/flags";
import type { ClusterClient } from "../client";
import { listAll } from "../list";
import { SYSTEM_NAMESPACE } from "./members";

/** The configuration that each node's kube-proxy pod is started with, by node. Nodes may differ during a migration. */
export async function readKubeProxyConfigs(client: ClusterClient): Promise<Map<string, string>> {
  const [pods, configMaps] = await Promise.all([
    listAll(client, `${SYSTEM_NAMESPACE}/pods`, { fieldSelector: "status.phase=Running" }),
    listAll(client, `${SYSTEM_NAMESPACE}/configmaps`),
  ]);
  const dataByName = new Map(configMaps.map((map) => [map.get("metadata", "name").text(), map.get("data")]));

  const configs = new Map<string, string>();
  for (const spec of pods.map((pod) => pod.get("spec"))) {
    for (const container of spec.get("containers").items()) {
      const source = configSource(spec, container);
      const text = source && dataByName.get(source.name)?.get(source.key).text();
      if (text !== undefined) configs.set(spec.get("nodeName").text() ?? "", text);
    }
  }
  return configs;
}

/** Follows kube-proxy's --config to the key of a ConfigMap. */
function configSource(spec: Field, container: Field): { name: string; key: string } | undefined {
  const file = commandLinesOfContainer(container)
    .flatMap(({ component, flags }) => (component === "kube-proxy" ? flags : []))
    .findLast(({ name }) => name === "config")
    ?.value.text();
  if (file === undefined) return undefined;

  const where = (list: Field, key: string, value: unknown) => list.items().find((item) => item.get(key).raw === value);
  const mount = container
    .get("volumeMounts")
    .items()
    .find((each) => posix.join(each.get("mountPath").text() ?? "", posix.basename(file)) === file);
  const configMap = where(spec.get("volumes"), "name", mount?.get("name").raw)?.get("configMap");
  const name = configMap?.get("name").text();
  if (!configMap || name === undefined) return undefined;
  const renamed = where(configMap.get("items"), "path", posix.basename(file));
  return { name, key: renamed?.get("key").text() ?? posix.basename(file) };
}
