import type { Minor } from "../../lib/kubernetes/version";

/** The upstream modules that describe one minor. */
export interface Release {
  minor: Minor;
  /** The version of k8s.io/kubernetes. */
  kubernetes: string;
  /** The version of k8s.io/api, k8s.io/apiserver and the other modules that upstream splits off. */
  staging: string;
  /** The staging modules that are read at another patch release. */
  except?: Readonly<Record<string, string>>;
}

/** Oldest first. To add a minor, add its line and follow docs/release-data.md. */
export const RELEASES: readonly Release[] = [
  // One before the oldest target, so that what that target removed is known too.
  { minor: 29, kubernetes: "v1.29.6", staging: "v0.29.6" },
  { minor: 30, kubernetes: "v1.30.14", staging: "v0.30.14" },
  {
    minor: 31,
    kubernetes: "v1.31.14",
    staging: "v0.31.14",
    except: { "kube-proxy": "v0.31.11", "kube-scheduler": "v0.31.13" },
  },
  { minor: 32, kubernetes: "v1.32.13", staging: "v0.32.13" },
  { minor: 33, kubernetes: "v1.33.13", staging: "v0.33.13" },
  { minor: 34, kubernetes: "v1.34.3", staging: "v0.34.4", except: { "kube-proxy": "v0.34.5" } },
  { minor: 35, kubernetes: "v1.35.4", staging: "v0.35.4" },
  { minor: 36, kubernetes: "v1.36.3", staging: "v0.36.3" },
  { minor: 37, kubernetes: "v1.37.2", staging: "v0.37.2" },
  // docs/release-data.md says how this candidate was compared with the release.
  { minor: 38, kubernetes: "v1.38.0-rc.0", staging: "v0.38.0" },
];

/** Older modules, for kinds that went before those releases. Upstream has since deleted or moved many of the types. */
export const OLD_API_MODULES: readonly { minor: Minor; name: string; version: string }[] = [
  { minor: 17, name: "api", version: "v0.17.0" },
  { minor: 20, name: "api", version: "v0.20.6" },
  { minor: 21, name: "api", version: "v0.21.1" },
  { minor: 22, name: "api", version: "v0.22.5" },
  { minor: 23, name: "api", version: "v0.23.5" },
  { minor: 24, name: "api", version: "v0.24.3" },
  { minor: 25, name: "api", version: "v0.25.4" },
  { minor: 26, name: "api", version: "v0.26.3" },
  { minor: 27, name: "api", version: "v0.27.4" },
  { minor: 28, name: "api", version: "v0.28.4" },
  { minor: 29, name: "apiextensions-apiserver", version: "v0.29.6" },
  { minor: 29, name: "kube-aggregator", version: "v0.29.6" },
];
