import type { Minor } from "../version";

/** The lifecycle of one kind in one apiVersion. */
export interface ApiLifecycle {
  /** Absent when it is older than every release that Plimsoll knows. */
  introduced?: Minor;
  deprecated?: Minor;
  /** The first minor that refuses it. Past NEWEST_MINOR, this is upstream's schedule and may slip. */
  removed?: Minor;
  /** False when the API server serves it only with --runtime-config, and usually a feature gate too. */
  servedByDefault: boolean;
  /** A component reads it from a file: no API server ever served it. */
  configFile?: true;
  /** The group of its successor, when that differs. */
  movedToGroup?: string;
  /** The kind of its successor, when that differs. */
  renamedToKind?: string;
}
