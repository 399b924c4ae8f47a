import type { Project } from "../../config/project";
import type { RemoteChart } from "./chart";
import type { SetValue } from "./flags";

/** One release of a chart. Its values are applied in the order of the fields below. */
export interface ReleaseRequest {
  /** A local folder or archive, an archive's bytes or address, an `oci://` reference, or a chart in a repository. */
  readonly chart: string | Buffer | RemoteChart;
  readonly release: string;
  readonly namespace: string;
  readonly project: Project;
  /** The file that asks for the release. What belongs to no template in the repository is reported on it. */
  readonly file: string;
  readonly line?: number;

  /** Whether `chartValueFiles` and `valueFiles`, if there are any, take the place of the chart's values.yaml. */
  readonly replacesDefaults?: boolean;
  /** Paths inside the chart. */
  readonly chartValueFiles?: readonly string[];
  /** Local paths. The caller decides which files may be read. */
  readonly valueFiles?: readonly string[];
  /** Maps, or the text of YAML documents. */
  readonly values?: readonly (object | string)[];
  /** Local paths that override `values`. */
  readonly lastValueFiles?: readonly string[];
  readonly set?: readonly SetValue[];
  readonly ignoreMissingValueFiles?: boolean;
  /** What to tell the user if the chart needs other values. */
  readonly valuesAdvice?: string;

  /** Custom APIs that the cluster serves, besides those in the settings. */
  readonly apiVersions?: readonly string[];
  /** Whether the cluster is known to serve no others, though the settings do not say so. */
  readonly isApiListComplete?: boolean;
  /** The version that the chart is told, in place of the target. */
  readonly kubeVersion?: string;
  /** Whether it is deployed from the output of `helm template`, which also offers the APIs that Helm was compiled with. */
  readonly isTemplated?: boolean;
  readonly withTests?: boolean;
  readonly skipCrds?: boolean;
  readonly skipHooks?: boolean;
  readonly skipSchemaValidation?: boolean;
}
