import type { Observation } from "../../../lib/contracts/upgrade-checks";
import type { Plan, Verification } from "../../evidence/record/schema";

type Criteria = Plan["rollback"]["criteria"];
type Result = Verification["checks"][number]["result"];

/** Evaluates the observations against the approved rollback criteria. */
export function evaluateCriteria(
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
  const isUnobserved = obstacle !== undefined || (unseen.length > 0 && unseen.length >= examined);
  // An item that was not seen may have failed.
  return isUnobserved || failing.length + unseen.length > tolerate ? "undetermined" : "pass";
}
