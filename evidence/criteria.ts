import type { Observation } from "../kubernetes/upgrade-checks";
import type { Plan, Verification } from "./schema";

type Criteria = Plan["rollback"]["criteria"];
type Result = Verification["checks"][number]["result"];

/** Holds what was seen against the rollback criteria that were approved. */
export function judge(
  observations: readonly Observation[],
  criteria: Criteria,
): Pick<Verification, "outcome" | "checks"> {
  const checks = observations.map((seen) => ({ ...seen, result: resultOf(seen, criteria) }));
  const has = (result: Result) => checks.some((check) => check.result === result);
  return {
    outcome: has("fail") ? "roll-back" : has("undetermined") || !has("pass") ? "not-verified" : "verified",
    checks,
  };
}

function resultOf({ check, examined, failing, unseen, obstacle }: Observation, criteria: Criteria): Result {
  const { tolerate = 0, waived } = criteria[check] ?? {};
  if (waived !== undefined) return "waived";
  if (failing.length > tolerate) return "fail";
  const isBlind = obstacle !== undefined || (unseen.length > 0 && unseen.length >= examined);
  // What was not seen may have failed.
  return isBlind || failing.length + unseen.length > tolerate ? "undetermined" : "pass";
}
