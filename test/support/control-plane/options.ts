export interface ControlPlaneOptions {
  /** Extra flags, which come last and so override ours. */
  readonly apiServerFlags?: readonly string[];
  readonly controllerManagerFlags?: readonly string[];
  readonly schedulerFlags?: readonly string[];
  /** A KWOK node is made for each entry. Default: one in each of zone-a, zone-b and zone-c. */
  readonly nodeZones?: readonly string[];
  /** Starts no controller, scheduler or KWOK, so that every object stays as it was written. */
  readonly onlyApiServer?: boolean;
  /** For kubelets in place of KWOK, which would take over their Nodes. */
  readonly realNodes?: RealNodes;
}

/** What kubelets must know of the API server before it starts. */
export interface RealNodes {
  readonly apiPort: number;
  /** PEM files. The certificate file holds the CA too. */
  readonly certificate: string;
  readonly key: string;
}

/** What a running control plane keeps in its folder for its clients. */
export const files = {
  kubeconfig: "kubeconfig",
  /** Bypasses the recorder. */
  directKubeconfig: "admin.kubeconfig",
  /** A person in the group "risk-officers". */
  officerKubeconfig: "officer.kubeconfig",
  warnings: "warnings.jsonl",
  applies: "applies.jsonl",
  /** For a test that starts a second API server on the same etcd. */
  apiServerFlags: "kube-apiserver.flags.json",
};
