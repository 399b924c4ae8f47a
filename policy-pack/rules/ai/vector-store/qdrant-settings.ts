import { variablesOf } from "../shared/servers";
import { Field, holdsUnknown, textOf } from "../../../../lib/util/field";
import { Kind } from "../../../../lib/kubernetes/kinds";
import { isKind, namespaceOf, type Manifest } from "../../../../lib/kubernetes/manifest";
import { volumeSourceOf, type Pod } from "../../../../lib/kubernetes/pods";
import { readDocuments } from "../../../../lib/util/yaml/documents";

const KEYS = [
  "service.host",
  "service.api_key",
  "service.read_only_api_key",
  "service.enforce_internal_auth",
  "service.enable_snapshot_url_recovery",
  "cluster.enabled",
  "cluster.p2p.enable_tls",
  "telemetry_disabled",
  "storage.collection.replication_factor",
] as const;
export type QdrantKey = (typeof KEYS)[number];

/** The placeholder for a value that is unknown or comes from a Secret. */
export const HIDDEN = "(hidden)";

export interface QdrantSettings {
  readonly values: Partial<Record<QdrantKey, string>>;
  /** Whether a key that has no value here is known to be unset. */
  readonly isComplete: boolean;
}

/** Qdrant reads them in this order, and then its environment. The last one wins. */
const FILES = ["config.yaml", "production.yaml", "local.yaml"];
const NO_FILES: ReadonlyMap<string, never> = new Map<string, never>();

/** The settings of Qdrant's containers, with those in the ConfigMaps and Secrets that they mount. */
export class QdrantFiles {
  /** Keyed by `<namespace>/<kind>/<name>` and then by file name. An unreadable file has the value undefined. */
  private readonly files = new Map<string, ReadonlyMap<string, QdrantSettings["values"] | undefined>>();

  add(manifest: Manifest): void {
    const isSecret = isKind(manifest, Kind.Secret);
    if (!isSecret && !isKind(manifest, Kind.ConfigMap)) return;
    const { root } = manifest;
    let found: Map<string, QdrantSettings["values"] | undefined> | undefined;
    for (const file of FILES) {
      const plain = root.get("stringData", file).raw;
      const data = root.get("data", file).raw;
      if (plain === undefined && data === undefined) continue;
      found ??= new Map();
      if (holdsUnknown([plain, data])) found.set(file, undefined);
      else if (plain ?? data)
        found.set(
          file,
          valuesIn(isSecret && !plain ? Buffer.from(textOf(data), "base64").toString() : textOf(plain ?? data)),
        );
    }
    const namespace = textOf(root.get("metadata", "namespace").raw) || "default";
    this.files.set(`${namespace}/${manifest.kind}/${textOf(root.get("metadata", "name").raw)}`, found ?? NO_FILES);
  }

  /** Call the returned function after all objects are added. */
  settingsOf(container: Field, pod: Pod): () => QdrantSettings {
    const { given, isComplete } = variablesOf(container);
    const values: QdrantSettings["values"] = {};
    for (const key of KEYS) {
      const variable = given.get(`QDRANT__${key.replaceAll(".", "__").toUpperCase()}`);
      if (variable) values[key] = variable.value ?? HIDDEN;
    }
    const sources = sourcesOf(container, pod);
    const namesOwnFile = [container.get("command"), container.get("args")].some((words) =>
      words.texts().join().includes("--config-path"),
    );
    return this.merged.bind(this, sources, {
      values,
      isComplete: isComplete && !namesOwnFile && !container.hasUnknownsRead,
    });
  }

  private merged(sources: readonly string[], environment: QdrantSettings): QdrantSettings {
    const objects = sources.map((source) => this.files.get(source));
    const layers = FILES.flatMap((file) => objects.flatMap((object) => (object?.has(file) ? [object.get(file)] : [])));
    return {
      values: Object.assign({}, ...layers, environment.values) as QdrantSettings["values"],
      isComplete: environment.isComplete && !objects.includes(undefined) && !layers.includes(undefined),
    };
  }
}

function sourcesOf(container: Field, pod: Pod): string[] {
  const mounted = container
    .get("volumeMounts")
    .items()
    .filter((mount) => mount.get("mountPath").text()?.startsWith("/qdrant/config"))
    .map((mount) => mount.get("name").text());
  return (mounted.length === 0 ? [] : pod.spec.get("volumes").items())
    .filter((volume) => mounted.includes(volume.get("name").text()))
    .map((volume) => {
      const source = volumeSourceOf(volume);
      const [kind, key] = source?.key === "secret" ? ["Secret", "secretName"] : ["ConfigMap", "name"];
      return `${namespaceOf(pod.owner) ?? ""}/${kind}/${source?.get(key).text() ?? ""}`;
    });
}

function valuesIn(yaml: string): QdrantSettings["values"] | undefined {
  // Most files of these names are other programs', and are not worth parsing.
  if (!/(?:service|cluster|storage|telemetry_disabled)"?:/.test(yaml)) return {};
  const [document] = readDocuments(yaml);
  if (!document || !("value" in document)) return undefined;
  const read = (key: string) =>
    key
      .split(".")
      .reduce((field, step) => field.get(step), Field.root(document.value))
      .scalar();
  return Object.fromEntries(KEYS.flatMap((key) => (read(key) === undefined ? [] : [[key, read(key)] as const])));
}
