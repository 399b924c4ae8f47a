import { posix } from "node:path";
import { Field } from "../../lib/util/field";
import { commandLinesOfContainer, type Flag } from "../../lib/kubernetes/command-lines";
import { readDocuments } from "../../lib/util/yaml/documents";
import type { ClusterClient } from "../../lib/client/cluster-client";
import { listAll, listEach } from "../../lib/client/fields";
import { nameOf } from "../../lib/kubernetes/metadata";
import { KUBE_SYSTEM_PATH } from "./members";

const DEFAULT_MODE = "iptables";

/** What a node's kube-proxy is started with. */
export interface KubeProxy {
  readonly flags: readonly Flag[];
  /** The text of its --config, if that comes from a ConfigMap. */
  readonly config: string | undefined;
  /** The ConfigMap has changed since it started, so `config` may not be what it runs with. */
  readonly isOutdated?: boolean;
}

/** Returns each node's kube-proxy. They may differ during a migration. */
export async function readKubeProxies(client: ClusterClient): Promise<Map<string, KubeProxy>> {
  const maps = new Map((await listAll(client, `${KUBE_SYSTEM_PATH}/configmaps`)).map((map) => [nameOf(map), map]));

  const proxies = new Map<string, KubeProxy>();
  for await (const pod of listEach(client, `${KUBE_SYSTEM_PATH}/pods`, { fieldSelector: "status.phase=Running" })) {
    const spec = pod.get("spec");
    for (const container of spec.get("containers").items()) {
      const lines = commandLinesOfContainer(container).filter(({ component }) => component === "kube-proxy");
      if (lines.length === 0) continue;
      const flags = lines.flatMap((line) => line.flags);
      const source = configSource(spec, container, valueOf(flags, "config"));
      const map = source && maps.get(source.name);
      const config = source && map?.get("data", source.key).text();
      const isOutdated = map && changedAt(map) > startedAt(pod, container);
      proxies.set(spec.get("nodeName").text() ?? "", { flags, config, isOutdated });
    }
  }
  return proxies;
}

/** Returns undefined if the mode is set in a file on the host. With --config, kube-proxy ignores --proxy-mode. */
export function modeOf({ flags, config }: KubeProxy): string | undefined {
  if (valueOf(flags, "config") === undefined) return valueOf(flags, "proxy-mode") || DEFAULT_MODE;
  const [document] = readDocuments(config ?? "");
  return document && "value" in document ? Field.root(document.value).get("mode").text() || DEFAULT_MODE : undefined;
}

function changedAt(configMap: Field): number {
  const writers = configMap
    .get("metadata", "managedFields")
    .items()
    .filter((one) => one.get("fieldsV1", "f:data").isPresent);
  return Math.max(...writers.map((writer) => Date.parse(writer.get("time").text() ?? "")));
}

function startedAt(pod: Field, container: Field): number {
  const status = pod
    .get("status", "containerStatuses")
    .items()
    .find((one) => one.get("name").raw === container.get("name").raw);
  return Date.parse(status?.get("state", "running", "startedAt").text() ?? "");
}

const valueOf = (flags: readonly Flag[], flag: string) => flags.findLast(({ name }) => name === flag)?.value.text();

/** Follows kube-proxy's --config to the key of a ConfigMap. */
function configSource(spec: Field, container: Field, file?: string): { name: string; key: string } | undefined {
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
