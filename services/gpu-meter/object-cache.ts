import { Field } from "../../lib/util/field";
import type { ApiObject } from "../../lib/client/api-object";
import type { InformerHandler } from "../../lib/client/informer";
import { logWatchError } from "../shared/log";

/** A local copy of a collection, which an informer keeps current. */
export class ObjectCache implements InformerHandler<ApiObject> {
  /** False until the first listing, and from an error until the next listing. */
  isCurrent = false;
  private readonly byUid = new Map<string, Field>();

  constructor(
    readonly path: string,
    private readonly onObject?: (object: Field) => void,
  ) {}

  get objects(): Field[] {
    return [...this.byUid.values()];
  }

  onUpdate(object: ApiObject): void {
    const field = Field.root({ ...object, metadata: { ...object.metadata, managedFields: undefined } });
    this.byUid.set(object.metadata.uid, field);
    this.onObject?.(field);
  }

  onDelete({ metadata }: ApiObject): void {
    this.byUid.delete(metadata.uid);
  }

  onListed(uids: ReadonlySet<string>): void {
    for (const uid of this.byUid.keys()) if (!uids.has(uid)) this.byUid.delete(uid);
    this.isCurrent = true;
  }

  onError(error: unknown): void {
    this.isCurrent = false;
    logWatchError(this.path, error);
  }
}
