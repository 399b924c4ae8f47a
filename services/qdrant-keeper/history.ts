import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { HistoryKey, QdrantFolder } from "../../kubernetes/ai/qdrant";
import type { ApiClient } from "../shared/api-client";
import type { ApiObject } from "../shared/api-object";

type Facts = Partial<Record<keyof typeof HistoryKey, string>>;

/** As a pod that mounts the history sees it. */
export function recorded(fact: keyof Facts): string | undefined {
  const file = join(QdrantFolder.history, HistoryKey[fact]);
  return existsSync(file) ? readFileSync(file, "utf8") : undefined;
}

/** What has happened to the cluster, and must not happen twice. */
export class History {
  constructor(
    private readonly api: ApiClient,
    private readonly path: string,
  ) {}

  async read(): Promise<Facts> {
    return (await this.api.get<{ data?: Facts }>(this.path)).data ?? {};
  }

  async record(facts: Facts): Promise<void> {
    const object = await this.api.get<ApiObject & { data?: Facts }>(this.path);
    await this.api.replace(this.path, { ...object, data: { ...object.data, ...facts } });
  }
}
