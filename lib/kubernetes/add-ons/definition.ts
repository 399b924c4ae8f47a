export const ADD_ON_CATEGORIES = ["cni", "csi", "ingress", "gpu", "mesh", "backup", "observability", "other"] as const;
export type AddOnCategory = (typeof ADD_ON_CATEGORIES)[number];

/** How to recognise an add-on. */
export interface AddOnDefinition {
  readonly name: string;
  readonly category: AddOnCategory;
  /** The ends of its main image's repository. An owner in brackets, as in `(cilium/)cilium`, may be left out. */
  readonly images?: readonly string[];
  /** The charts that are numbered as the add-on is. */
  readonly charts?: readonly string[];
  /** The charts whose version does not tell the add-on's. */
  readonly otherCharts?: readonly string[];
  /** The values of the name label on its main pods. */
  readonly labels?: readonly string[];
  /** Its container's name in OpenShift, where all images have one repository and differ only by digest. */
  readonly openShiftContainer?: string;
  /** A word in the repositories of its other images, if that is not its name. */
  readonly family?: string;
  /** The add-on's major version, for each major version of an image or chart that is numbered differently. */
  readonly majors?: Readonly<Record<number, number>>;
  readonly isRetired?: boolean;
  /** What plimsoll.yaml says about its releases. It takes precedence over the built-in tables. */
  readonly tables?: readonly ReleaseTable[];
}

export interface Source {
  /** A URL, or any other reference that plimsoll.yaml gives. */
  readonly source: string;
  /** The date of the source's revision, as YYYY-MM-DD. */
  readonly date: string;
}

/** What one source says about an add-on's releases. */
export interface ReleaseTable extends Source {
  /** Kubernetes versions, such as `1.33-1.36`, by release. A key with a patch number holds from that patch on. */
  readonly tested?: Readonly<Record<string, string>>;
  /** By major and minor version. It is true if the source gives no date, and false if no end is in sight. */
  readonly endOfLife?: Readonly<Record<string, string | boolean>>;
}

export const VERDICTS = ["tested", "untested", "unknown"] as const;

/** What is known of one release on one version of Kubernetes. These field names are in JSON output, and so are API. */
export interface ReleaseSupport {
  /** The major and minor version. Absent if it is not known. */
  readonly release?: string;
  readonly verdict: (typeof VERDICTS)[number];
  /** Absent if the verdict is unknown. */
  readonly tested?: Source & { readonly kubernetes: string };
  readonly endOfLife?: EndOfLife;
}

export interface EndOfLife extends Source {
  /** Absent if the source says only that it has been reached. */
  readonly on?: string;
  readonly reached: boolean;
  /** The oldest release that the source lists, if this one is older still. That release has ended. */
  readonly olderThan?: string;
}

/** An image that may be an add-on, since it runs in a system namespace or on every node. */
export interface UnrecognisedImage {
  /** The registry and repository. */
  readonly image: string;
  readonly namespaces: readonly string[];
}
