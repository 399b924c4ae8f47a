import type { Member } from "./members";
import { UsageError } from "../../lib/util/errors";

/** Selects members by name and pool. An unknown name is an error, so that a misspelling cannot pass as clean. */
export function selectMembers(
  members: Member[],
  names: readonly string[],
  pools: readonly string[],
  context: string,
): Member[] {
  if (members.length === 0)
    throw new UsageError(`No node of the cluster "${context}" belongs to a pool. Check the context.`);
  const allPools = [...new Set(members.map(({ pool }) => pool))];
  const noSuchPool = pools.find((pool) => !allPools.includes(pool));
  if (noSuchPool !== undefined)
    throw new UsageError(`The cluster "${context}" has no pool "${noSuchPool}". It has: ${allPools.join(", ")}.`);

  const inPools = members.filter(({ pool }) => pools.length === 0 || pools.includes(pool));
  const noSuchNode = names.find((name) => !inPools.some((member) => member.name === name));
  if (noSuchNode !== undefined) {
    const where = pools.length === 0 ? "any pool" : `the pool ${pools.join(" or ")}`;
    throw new UsageError(`There is no node "${noSuchNode}" in ${where}. Give its name as \`kubectl get nodes\` does.`);
  }
  return inPools.filter(({ name }) => names.length === 0 || names.includes(name));
}
