// What each project says about its own releases. docs/add-ons.md explains how to refresh this.
import type { ReleaseTable } from "./definition";

type Facts = Omit<ReleaseTable, "source" | "date">;

const github = (repository: string, revision: string, path: string, date: string, facts: Facts): ReleaseTable => ({
  source: `https://github.com/${repository}/blob/${revision}/${path}`,
  date,
  ...facts,
});

/** One table for each revision of a file that describes only the release that it is part of. */
const byRevision = (
  repository: string,
  path: string,
  rows: readonly (readonly [revision: string, date: string, release: string, kubernetes: string])[],
) =>
  rows.map(([revision, date, release, range]) =>
    github(repository, revision, path, date, { tested: { [release]: range } }),
  );

const calico = (release: string, range: string) =>
  github(
    "tigera/docs",
    "f2a2762432b5",
    `calico_versioned_docs/version-${release}/_includes/partials/_system-requirements.mdx`,
    "2026-08-21",
    { tested: { [release]: range } },
  );

const longhorn = (folder: string, range: string) =>
  github("longhorn/website", "0f622500d3b8", `content/docs/${folder}/best-practices.md`, "2026-08-19", {
    tested: { [folder.replace("archives/", "")]: range },
  });

const ARGO_CD = "docs/operator-manual/tested-kubernetes-versions.md";

/** The first table that knows a version decides, so a later patch's table comes before an earlier one's. */
// prettier-ignore
export const RELEASE_TABLES: Readonly<Record<string, readonly ReleaseTable[]>> = {
  calico: [calico("3.32", "1.34-1.36"), calico("3.31", "1.32-1.35"), calico("3.30", "1.31-1.35"), calico("3.29", "1.29-1.32")],
  cilium: byRevision("cilium/cilium", "Documentation/network/kubernetes/requirements.rst", [
    ["v1.20.6", "2026-12-17", "1.20", "1.33-1.36"],
    ["v1.19.12", "2026-12-17", "1.19", "1.31-1.34"],
    ["v1.18.17", "2026-11-17", "1.18", "1.30-1.33"],
    ["v1.17.18", "2026-07-16", "1.17", "1.29-1.32"],
    ["v1.15.19", "2025-07-16", "1.15", "1.26-1.29"],
  ]),

  ceph: [github("ceph/ceph-csi", "52fcb7b00c3d", "README.md", "2024-10-22", { tested: { "3.12": "1.29-1.31", "3.11": "1.26-1.29" } })],
  longhorn: [
    longhorn("1.12.0", "1.33-1.36"),
    longhorn("1.11.4", "1.32-1.35"), longhorn("1.11.3", "1.34-1.36"), longhorn("1.11.0", "1.32-1.35"),
    longhorn("archives/1.10.0", "1.30-1.33"),
    longhorn("archives/1.9.3", "1.30-1.33"), longhorn("archives/1.9.2", "1.31-1.33"), longhorn("archives/1.9.0", "1.30-1.33"),
    longhorn("archives/1.8.2", "1.31-1.33"), longhorn("archives/1.8.1", "1.30-1.32"), longhorn("archives/1.8.0", "1.29-1.31"),
    longhorn("archives/1.7.3", "1.30-1.32"), longhorn("archives/1.6.4", "1.29-1.31"),
  ],
  rook: byRevision("rook/rook", "Documentation/Getting-Started/quickstart.md", [
    ["v1.20.0", "2026-06-02", "1.20", "1.31-1.36"],
    ["v1.19.0", "2026-01-20", "1.19", "1.30-1.35"],
    ["v1.18.11", "2026-05-27", "1.18.11", "1.29-1.34"],
    ["v1.18.0", "2025-08-20", "1.18", "1.29-1.33"],
    ["v1.17.9", "2025-11-13", "1.17.9", "1.28-1.33"],
    ["v1.17.0", "2025-04-16", "1.17", "1.28-1.32"],
    ["v1.16.0", "2024-12-17", "1.16", "1.27-1.32"],
    ["v1.15.0", "2024-08-20", "1.15", "1.26-1.31"],
    ["v1.14.12", "2024-11-06", "1.14.12", "1.25-1.30"],
    ["v1.14.0", "2024-04-03", "1.14", "1.25-1.29"],
  ]),

  contour: [
    ...byRevision("projectcontour/contour", ".github/workflows/prbuild.yaml", [["v1.33.8", "2026-10-31", "1.33.8", "1.32-1.34"]]),
    github("projectcontour/contour", "v1.33.8", "site/content/resources/compatibility-matrix.md", "2026-10-31", {
      tested: { "1.32": "1.31-1.33", "1.31": "1.30-1.32", "1.30": "1.28-1.30", "1.29": "1.27-1.29", "1.28": "1.27-1.29", "1.27": "1.26-1.28" },
    }),
  ],
  "envoy-gateway": [
    ...byRevision("envoyproxy/gateway", ".github/workflows/build_and_test.yaml", [["v1.10.0", "2026-11-06", "1.10", "1.34-1.37"]]),
    github("envoyproxy/gateway", "d32f282942", "site/content/en/news/releases/matrix.md", "2026-08-21", {
      tested: {
        "1.9": "1.33-1.36", "1.8": "1.32-1.35", "1.7": "1.32-1.35", "1.6": "1.30-1.33", "1.5": "1.30-1.33",
        "1.4": "1.30-1.33", "1.3": "1.29-1.32", "1.2": "1.28-1.31", "1.1": "1.27-1.30", "1.0": "1.26-1.29",
      },
      endOfLife: {
        "1.9": "2027-02-14", "1.8": "2026-11-08", "1.7": "2026-08-05", "1.6": "2026-05-13", "1.5": "2026-02-13",
        "1.4": "2025-11-13", "1.3": "2025-07-30", "1.2": "2025-05-06", "1.1": "2025-01-22", "1.0": "2024-09-13",
      },
    }),
  ],
  "ingress-nginx": [
    github("kubernetes/ingress-nginx", "dbb11b92d", "README.md", "2026-03-20", {
      tested: { "1.15": "1.31-1.35", "1.14": "1.30-1.34", "1.13": "1.29-1.33", "1.12": "1.28-1.32", "1.11": "1.26-1.30", "1.10.1": "1.26-1.30", "1.10": "1.26-1.29" },
    }),
  ],
  "nginx-gateway-fabric": byRevision("nginx/nginx-gateway-fabric", ".github/workflows/ci.yml", [
    ["v2.6.0", "2026-05-07", "2.6", "1.31-1.35"],
    ["v2.5.0", "2026-03-30", "2.5", "1.31-1.35"],
    ["v2.4.0", "2026-01-28", "2.4", "1.25-1.35"],
    ["v2.3.0", "2025-12-18", "2.3", "1.25-1.34"],
    ["v2.2.0", "2025-10-22", "2.2", "1.25-1.34"],
    ["v2.1.0", "2025-08-14", "2.1", "1.25-1.33"],
    ["v2.0.0", "2025-06-05", "2.0", "1.25-1.33"],
  ]),
  "nginx-ingress": [
    github("nginx/documentation", "76d2906026e5", "content/includes/nic/compatibility-tables/nic-k8s.md", "2026-08-21", {
      tested: { "5.5.4": "1.29-1.36", "5.4.3": "1.28-1.35", "5.3.4": "1.27-1.35", "5.2.1": "1.27-1.34", "5.1.1": "1.25-1.33", "5.0.0": "1.25-1.32", "4.0.1": "1.25-1.32", "3.7.2": "1.25-1.31" },
    }),
  ],

  "nvidia-gpu-operator": [
    ...byRevision("NVIDIA/cloud-native-docs", "gpu-operator/platform-support.rst", [
      ["52dcb7b8d956", "2026-08-21", "26.7", "1.33-1.36"],
      ["922e549f", "2026-07-23", "26.3.3", "1.32-1.36"],
      ["adfe9224", "2026-03-20", "26.3", "1.32-1.35"],
      ["3bc0befe", "2026-02-25", "25.10.1", "1.30-1.35"],
      ["3e11d275", "2025-10-27", "25.10", "1.30-1.34"],
      ["31b496a7", "2025-10-13", "25.3.4", "1.29-1.33"],
    ]),
    github("NVIDIA/cloud-native-docs", "52dcb7b8d956", "gpu-operator/life-cycle-policy.rst", "2026-08-21", {
      endOfLife: { "25.10": true, "25.3": true, "24.9": true },
    }),
  ],

  linkerd: [
    github("linkerd/website", "93f001753363", "linkerd.io/content/2-edge/reference/k8s-versions.md", "2026-08-20", {
      tested: { "2.20": "1.31-1.35", "2.19": "1.22-1.35", "2.18": "1.22-1.32", "2.17": "1.22-1.31", "2.16": "1.22-1.29", "2.15": "1.22-1.29", "2.14": "1.21-1.28", "2.13": "1.21-1.28" },
    }),
  ],

  velero: [
    github("vmware-tanzu/velero", "v1.18.3", "README.md", "2026-09-08", {
      tested: { "1.18": "1.33-1.35", "1.17": "1.31-1.34", "1.16": "1.31-1.33", "1.15": "1.28-1.31", "1.14": "1.27-1.29" },
    }),
  ],
  "metrics-server": byRevision("kubernetes-sigs/metrics-server", "Makefile", [["v0.9.2", "2026-12-17", "0.9.2", "1.34-1.36"]]),

  "argo-cd": [
    github("argoproj/argo-cd", "v3.6.7", ARGO_CD, "2026-12-15", { tested: { "3.6": "1.34-1.37", "3.5": "1.33-1.36", "3.4": "1.32-1.35" } }),
    github("argoproj/argo-cd", "v3.3.0", ARGO_CD, "2026-02-02", { tested: { "3.3": "1.31-1.34", "3.2": "1.31-1.34", "3.1": "1.31-1.34" } }),
    github("argoproj/argo-cd", "v3.0.0", ARGO_CD, "2025-05-06", { tested: { "3.0": "1.29-1.32", "2.14": "1.28-1.31", "2.13": "1.27-1.30" } }),
  ],
  "cert-manager": [
    github("cert-manager/website", "776e5dba5651", "content/docs/releases/README.md", "2026-08-22", {
      tested: {
        "1.21": "1.33-1.36", "1.20": "1.32-1.35", "1.19": "1.31-1.35", "1.18": "1.29-1.33", "1.17": "1.29-1.33", "1.16": "1.25-1.32",
        "1.15": "1.25-1.32", "1.14": "1.24-1.31", "1.13": "1.21-1.27", "1.12": "1.22-1.32", "1.11": "1.21-1.27", "1.10": "1.20-1.26",
      },
    }),
  ],
  "cluster-autoscaler": [
    github("kubernetes/autoscaler", "55c37cd5eb55", "cluster-autoscaler/README.md", "2026-08-22", {
      tested: { "1.36": "1.36", "1.35": "1.35", "1.34": "1.34", "1.33": "1.33", "1.32": "1.32", "1.31": "1.31", "1.30": "1.30", "1.29": "1.29", "1.28": "1.28", "1.27": "1.27" },
    }),
  ],
  "external-secrets": [
    github("external-secrets/external-secrets", "cc5bfbc2234a", "docs/introduction/stability-support.md", "2026-08-08", {
      tested: {
        "2.9": "1.36", "2.8": "1.35-1.36", "2.7": "1.35", "2.6": "1.34-1.35", "2.5": "1.34-1.35", "2.4": "1.34-1.35", "2.3": "1.34-1.35",
        "2.2": "1.34-1.35", "2.1": "1.34-1.35", "2.0": "1.34-1.35", "1.3": "1.34", "1.2": "1.34", "1.1": "1.34", "1.0": "1.34",
        "0.20": "1.34", "0.19": "1.33", "0.18": "1.33", "0.17": "1.33", "0.16": "1.32", "0.15": "1.32", "0.14": "1.32",
        "0.13": "1.19-1.31", "0.12": "1.19-1.31", "0.11": "1.19-1.31", "0.10": "1.19-1.31", "0.9": "1.19-1.30",
      },
      endOfLife: {
        "2.8": "2026-08-07", "2.7": "2026-07-18", "2.6": "2026-06-26", "2.5": "2026-06-05", "2.4": "2026-05-15", "2.3": "2026-04-24",
        "2.2": "2026-04-10", "2.1": "2026-03-20", "2.0": "2026-03-06", "1.3": "2026-02-06", "1.2": "2026-01-23", "1.1": "2025-12-19",
        "1.0": "2025-11-21", "0.20": "2025-11-07", "0.19": "2025-09-22", "0.18": "2025-08-02", "0.17": "2025-07-17", "0.16": "2025-05-14",
        "0.15": "2025-04-14", "0.14": "2025-03-19", "0.13": "2025-02-04", "0.12": "2025-01-21", "0.11": "2024-12-24", "0.10": "2024-12-24",
        "0.9": "2024-12-02",
      },
    }),
  ],
  flux: byRevision("fluxcd/flux2", ".github/workflows/conformance.yaml", [
    ["v2.9.0", "2026-06-30", "2.9", "1.34-1.36"],
    ["v2.8.0", "2026-02-24", "2.8", "1.33-1.35"],
    ["v2.7.0", "2025-09-30", "2.7", "1.32-1.34"],
    ["v2.6.0", "2025-05-28", "2.6", "1.31-1.33"],
    ["v2.5.0", "2025-02-20", "2.5", "1.30-1.32"],
    ["v2.4.0", "2024-09-30", "2.4", "1.29-1.31"],
    ["v2.3.0", "2024-05-13", "2.3", "1.28-1.30"],
  ]),
  karpenter: [
    // endoflife.date does not know of these long-term releases. The source gives only the month.
    github("aws/karpenter-provider-aws", "v1.15.3", "SUPPORT.md", "2026-11-19", { endOfLife: { "1.14": "2027-07-31", "1.9": "2027-02-28" } }),
    ...byRevision("aws/karpenter-provider-aws", "pkg/providers/version/version.go", [["v1.15.3", "2026-11-19", "1.15.3", "1.26-1.37"]]),
    github("aws/karpenter-provider-aws", "v1.15.3", "hack/docs/compatibilitymatrix_gen/compatibility.yaml", "2026-11-19", {
      tested: {
        "1.14": "1.26-1.36", "1.13": "1.26-1.36", "1.12": "1.26-1.35", "1.11": "1.26-1.35", "1.10": "1.26-1.35", "1.9": "1.26-1.35",
        "1.8": "1.26-1.34", "1.7": "1.26-1.34", "1.6": "1.26-1.34", "1.5": "1.26-1.33", "1.4": "1.25-1.32", "1.3": "1.25-1.32",
        "1.2": "1.25-1.32", "1.1": "1.25-1.31", "1.0.5": "1.25-1.31", "1.0": "1.25-1.30", "0.37": "1.23-1.30",
      },
    }),
  ],
  keda: byRevision("kedacore/keda", "pkg/util/welcome.go", [["v2.21.2", "2026-12-16", "2.21.2", "1.34-1.36"]]),
  kyverno: byRevision("kyverno/kyverno", ".github/workflows/tests-conformance.yaml", [["v1.19.1", "2026-09-10", "1.19.1", "1.33-1.35"]]),
};
