import { VALUE, type Finding } from "./finding";

/**
 * Merges the findings of one object that was judged as part of several clusters. A finding that it has in all of them is
 * listed once, without a cluster. Any other is listed for each cluster that has it.
 */
export function mergeAcrossClusters(byCluster: readonly (readonly Finding[])[]): Finding[] {
  const keyOf = ({ rule, verdict, path, message, [VALUE]: value }: Finding) =>
    JSON.stringify([rule, verdict, path, message, value]);
  const counts = new Map<string, number>();
  for (const key of byCluster.flat().map(keyOf)) counts.set(key, (counts.get(key) ?? 0) + 1);
  return byCluster.flatMap((findings, index) =>
    findings.flatMap((finding) => {
      if (counts.get(keyOf(finding)) !== byCluster.length) return finding;
      return index === 0 ? { ...finding, cluster: undefined } : [];
    }),
  );
}
