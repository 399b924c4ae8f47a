import { hasManifest, type StoredBackup } from "./bucket";

export function backupNameOf(cluster: string, time: Date): string {
  return `${time.toISOString().slice(0, 19).replaceAll(":", "-")}Z-${cluster}`;
}

/**
 * Returns the backups to delete once `newest` is verified: this cluster's partial backups, and those older than the
 * `keep` newest usable ones. Another cluster's backups stay, because a new, empty cluster would otherwise displace
 * every backup that could restore it.
 */
export async function outdated(
  backups: readonly StoredBackup[],
  newest: string,
  keep: number,
  isUsable: (backup: StoredBackup) => Promise<boolean>,
): Promise<StoredBackup[]> {
  const cluster = newest.slice(newest.lastIndexOf("-"));
  const earlier = backups.filter(({ name }) => name.endsWith(cluster) && name < newest);
  const expired: StoredBackup[] = [];
  let kept = 1;
  for (const backup of earlier.reverse()) {
    if (kept >= keep || !hasManifest(backup)) expired.push(backup);
    else if (await isUsable(backup)) kept++;
  }
  return expired.reverse();
}
