import type { Field } from "../../util/field";
import type { Manifest } from "../manifest";
import { parseMinor, type Minor } from "../version";

export const LEVELS = ["privileged", "baseline", "restricted"] as const;
export type PodSecurityLevel = (typeof LEVELS)[number];

export function isWeaker(level: PodSecurityLevel, than: PodSecurityLevel): boolean {
  return LEVELS.indexOf(level) < LEVELS.indexOf(than);
}

export const ENFORCE_LABEL = "pod-security.kubernetes.io/enforce";

/** What a Namespace's labels tell Pod Security admission to enforce. */
export interface Enforcement {
  readonly levelLabel: Field;
  readonly versionLabel: Field;
  /** Undefined when the label is missing or unknown. */
  readonly level?: PodSecurityLevel;
  /** Undefined for the latest. */
  readonly pinnedTo?: Minor;
}

export function enforcementOf({ root }: Manifest): Enforcement {
  const levelLabel = root.get("metadata", "labels", ENFORCE_LABEL);
  const versionLabel = root.get("metadata", "labels", `${ENFORCE_LABEL}-version`);
  const given = levelLabel.scalar();
  // Pod Security admission treats an invalid level as restricted.
  const level = given === undefined ? undefined : (LEVELS.find((known) => known === given) ?? "restricted");
  return { levelLabel, versionLabel, level, pinnedTo: parseMinor(versionLabel.scalar() ?? "") };
}
