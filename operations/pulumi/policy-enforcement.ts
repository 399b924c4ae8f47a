// Pulumi can be told to skip the pack or a part of the program, and it then reports success all the same.
import { UsageError } from "../../lib/util/errors";
import type { Assessment } from "../../policy-pack/engine/finding";

/** Pulumi reads any flag from a variable named PULUMI_OPTION_<FLAG>. */
const WEAKENING_OPTIONS = {
  PULUMI_OPTION_POLICY_PACK_CONFIG: "can turn the policy pack off",
  PULUMI_OPTION_TARGET: "hides the rest of the program from Plimsoll",
  PULUMI_OPTION_TARGET_REPLACE: "hides the rest of the program from Plimsoll",
  PULUMI_OPTION_EXCLUDE: "hides a part of the program from Plimsoll",
  PULUMI_OPTION_CONFIG: "can change the policy pack's settings for one run",
  PULUMI_OPTION_CWD: "runs another project",
  PULUMI_OPTION_CLIENT: "runs another program than the project's",
};

export function refuseWeakeningOptions(): void {
  for (const [name, effect] of Object.entries(WEAKENING_OPTIONS))
    if (process.env[name]) throw new UsageError(`${name} is set, which ${effect}. Unset it.`);
}

/**
 * Returns the reason that the pack was not enforced in an operation that Pulumi reports as successful, if there is one.
 */
export function whyNotEnforced(assessment: Assessment | undefined, hasObjects: boolean): string | undefined {
  if (!assessment) return "The policy pack did not report its findings.";
  if (hasObjects && assessment.summary.objects === 0) return "The policy pack was shown none of the stack's objects.";
  return assessment.summary.blocking > 0 ? "Pulumi did not enforce the policy pack's blocking findings." : undefined;
}
