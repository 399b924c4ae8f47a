import type { Member } from "../../cluster/nodes/members";
import { CannotRun } from "../../policy-pack/cannot-run";

/** The members that were asked for. A name that matches none is an error, or a misspelling would pass as clean. */
export function choose(
  members: Member[],
  names: readonly string[],
  pools: readonly string[],
  context: string,
): Member[] {
  if (members.length === 0)
    throw new CannotRun(`No node of the cluster "${context}" belongs to a pool. Check the context.`);
  const allPools = [...new Set(members.map(({ pool }) => pool))];
  const noSuchPool = pools.find((pool) => !allPools.includes(pool));
  if (noSuchPool !== undefined)
    throw new CannotRun(`The cluster "${context}" has no pool "${noSuchPool}". It has: ${allPools.join(", ")}.`);

  const inPools = members.filter(({ pool }) => pools.length === 0 || pools.includes(pool));
  const noSuchNode = names.find((name) => !inPools.some((member) => member.name === name));
  if (noSuchNode !== undefined) {
    const where = pools.length === 0 ? "any pool" : `the pool ${pools.join(" or ")}`;
    throw new CannotRun(`There is no node "${noSuchNode}" in ${where}. Give its name as \`kubectl get nodes\` does.`);
  }
  return inPools.filter(({ name }) => names.length === 0 || names.includes(name));
}
