export interface ControlPlaneOptions {
  /** Extra flags, which come last and so override ours. */
  readonly apiServerFlags?: readonly string[];
  readonly controllerManagerFlags?: readonly string[];
  readonly schedulerFlags?: readonly string[];
  /** A KWOK node is made for each entry. Default: one in each of zone-a, zone-b and zone-c. */
  readonly nodeZones?: readonly string[];
}

/** What a running control plane keeps in its folder for its clients. */
export const files = {
  kubeconfig: "kubeconfig",
  /** Bypasses the warning recorder. */
  directKubeconfig: "admin.kubeconfig",
  warnings: "warnings.jsonl",
};
