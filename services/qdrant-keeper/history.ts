import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { HistoryKey, QdrantFolder } from "../../lib/contracts/ai/qdrant";
import type { ClusterClient } from "../../lib/client/cluster-client";
import type { ApiObject } from "../../lib/client/api-object";

type HistoryEntries = Partial<Record<keyof typeof HistoryKey, string>>;

/** Reads one entry from the mounted history ConfigMap. */
export function readHistory(key: keyof HistoryEntries): string | undefined {
  const file = join(QdrantFolder.history, HistoryKey[key]);
  return existsSync(file) ? readFileSync(file, "utf8") : undefined;
}

/** A ConfigMap that records the steps that must not happen twice, such as founding the cluster or a restore. */
export class History {
  constructor(
    private readonly api: ClusterClient,
    private readonly path: string,
  ) {}

  async read(): Promise<HistoryEntries> {
    return (await this.api.get<{ data?: HistoryEntries }>(this.path)).data ?? {};
  }

  async record(entries: HistoryEntries): Promise<void> {
    const object = await this.api.get<ApiObject & { data?: HistoryEntries }>(this.path);
    await this.api.replace(this.path, { ...object, data: { ...object.data, ...entries } });
  }
}
