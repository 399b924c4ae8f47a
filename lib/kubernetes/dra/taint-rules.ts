import { parseMinor, type Minor } from "../version";

/** The API says that a DeviceTaintRule with no selector matches nothing, but the scheduler matched everything until 1.37.1. */
export const NO_SELECTOR_FIXED_IN: Minor = 37;

/** Whether a rule with no selector taints every device on this version, which is such as "v1.37.0-eks-4096722". */
export function taintsAllWithoutSelector(version: string): boolean {
  const minor = parseMinor(version) ?? Infinity;
  return minor < NO_SELECTOR_FIXED_IN || (minor === NO_SELECTOR_FIXED_IN && /^v?\d+\.\d+\.0(?!\d)/.test(version));
}
