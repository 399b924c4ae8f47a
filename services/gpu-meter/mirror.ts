import { Field } from "../../kubernetes/field";
import type { ApiObject } from "../shared/api-object";
import type { Follower } from "../shared/follow";
import { log, messageOf } from "../shared/log";

/** A collection as the API server last told of it. */
export class Mirror implements Follower<ApiObject> {
  /** False until it has been listed, and from an interruption until it has been listed again. */
  isCurrent = false;
  private readonly byUid = new Map<string, Field>();

  constructor(
    readonly path: string,
    private readonly onPresent?: (object: Field) => void,
  ) {}

  get objects(): Field[] {
    return [...this.byUid.values()];
  }

  present(object: ApiObject): void {
    const field = Field.root({ ...object, metadata: { ...object.metadata, managedFields: undefined } });
    this.byUid.set(object.metadata.uid, field);
    this.onPresent?.(field);
  }

  gone({ metadata }: ApiObject): void {
    this.byUid.delete(metadata.uid);
  }

  listed(uids: ReadonlySet<string>): void {
    for (const uid of this.byUid.keys()) if (!uids.has(uid)) this.byUid.delete(uid);
    this.isCurrent = true;
  }

  interrupted(error: unknown): void {
    this.isCurrent = false;
    log("watch-interrupted", { of: this.path, message: messageOf(error) });
  }
}
