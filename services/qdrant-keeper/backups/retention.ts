import type { StoredBackup } from "./bucket";

export function backupNameOf(cluster: string, time: Date): string {
  return `${time.toISOString().slice(0, 19).replaceAll(":", "-")}Z-${cluster}`;
}

/**
 * What may go once `newest` is complete: the cluster's own earlier backups beyond `keep`, and its partial ones. Those of
 * another cluster stay, or a new and empty one would in time push out all that could restore it.
 */
export function outdated(backups: readonly StoredBackup[], newest: string, keep: number): StoredBackup[] {
  const cluster = newest.slice(newest.lastIndexOf("-"));
  const earlier = backups.filter(({ name }) => name.endsWith(cluster) && name < newest);
  const kept = earlier
    .filter(({ isComplete }) => isComplete)
    .reverse()
    .slice(0, keep - 1);
  return earlier.filter((backup) => !kept.includes(backup));
}
