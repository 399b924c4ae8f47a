import type { Gap } from "../../lib/contracts/inventory";
import { ClusterError, type ClusterClient } from "../../lib/client/cluster-client";

/** Reads the parts of one cluster's inventory. A part that cannot be read becomes a gap, and the others continue. */
export class InventoryReader {
  readonly gaps: Gap[] = [];

  constructor(readonly client: ClusterClient) {}

  addGap(topic: Gap["topic"], reason: string): void {
    this.gaps.push({ topic, reason });
  }

  async readOrAddGap<Result>(
    topic: Gap["topic"],
    read: (reader: InventoryReader) => Promise<Result>,
  ): Promise<Result | undefined> {
    try {
      return await read(this);
    } catch (error) {
      if (!(error instanceof ClusterError)) throw error;
      const fix = error.status === 403 ? " `plimsoll inventory --print-role` shows the rights that it needs." : "";
      this.gaps.push({ topic, reason: error.message + fix, unread: true });
      return undefined;
    }
  }
}
