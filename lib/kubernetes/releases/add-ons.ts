export const ADD_ON_CATEGORIES = ["cni", "csi", "ingress", "gpu", "mesh", "backup", "observability", "other"] as const;
export type AddOnCategory = (typeof ADD_ON_CATEGORIES)[number];

/** A pattern for the end of the repository of each add-on's main image. A mirror changes only the start. */
const ADD_ONS: Readonly<Record<AddOnCategory, Readonly<Record<string, string>>>> = {
  cni: {
    antrea: "antrea-(?:agent-)?(?:ubuntu|ubi)",
    "aws-vpc-cni": "amazon-k8s-cni",
    "azure-cni": "azure-cns",
    calico: "calico[/-]node",
    cilium: "cilium",
    flannel: "flannel",
    "gke-netd": "netd(?:-amd64)?",
    kindnet: "kindnetd",
    "kube-ovn": "kube-ovn",
    "kube-router": "kube-router",
    multus: "multus-cni",
    "ovn-kubernetes": "ovn-kube(?:-ubuntu|-fedora|rnetes)?",
    weave: "weave-kube",
  },
  csi: {
    ceph: "cephcsi",
    longhorn: "longhorn-manager",
    portworx: "portworx/oci-monitor",
    trident: "netapp/trident",
    vsphere: "csi-vsphere/driver|cloud-provider-vsphere/csi/release/driver",
  },
  ingress: {
    "aws-load-balancer-controller": "aws-load-balancer-controller",
    contour: "contour",
    "envoy-gateway": "envoyproxy/gateway",
    "f5-cis": "k8s-bigip-ctlr",
    haproxy: "haproxy-ingress|haproxytech/kubernetes-ingress",
    "ingress-nginx": "ingress-nginx/controller(?:-chroot)?|nginx-ingress-controller",
    kong: "kong/kubernetes-ingress-controller",
    metallb: "metallb/controller",
    "nginx-gateway-fabric": "nginx-gateway-fabric",
    "nginx-ingress": "nginx-(?:plus-)?ingress",
    traefik: "traefik",
  },
  gpu: {
    "amd-gpu-operator": "(?:rocm/|amd-)gpu-operator",
    "nvidia-device-plugin": "nvidia/k8s-device-plugin",
    "nvidia-dra-driver": "k8s-dra-driver-gpu|dra-driver-nvidia-gpu",
    "nvidia-gpu-operator": "nvidia/gpu-operator",
  },
  mesh: {
    consul: "consul-k8s-control-plane",
    istio: "istio(?:-release)?/pilot",
    kuma: "kuma-cp",
    linkerd: "linkerd/controller",
  },
  backup: {
    k8up: "k8up",
    kasten: "kasten-images/catalog",
    stash: "stashed/stash",
    trilio: "trilio(?:vault)?/control-plane|k8s-triliovault-operator",
    velero: "velero",
  },
  observability: {
    alertmanager: "alertmanager",
    alloy: "grafana/alloy",
    datadog: "datadog(?:hq)?/agent",
    "dcgm-exporter": "dcgm-exporter",
    dynatrace: "dynatrace-operator",
    "elastic-agent": "elastic-agent",
    "fluent-bit": "fluent-bit",
    fluentd: "fluentd(?:-kubernetes-daemonset)?",
    grafana: "grafana",
    "kube-state-metrics": "kube-state-metrics",
    loki: "loki",
    "metrics-server": "metrics-server",
    "node-exporter": "node-exporter",
    "opentelemetry-collector": "opentelemetry-collector(?:-contrib|-k8s)?",
    prometheus: "prometheus",
    "prometheus-operator": "prometheus-operator",
    thanos: "thanos",
    vector: "timberio/vector",
    victoriametrics: "victoria-metrics|vmagent",
    zabbix: "zabbix-(?:agent2?|proxy-\\w+)",
  },
  other: {
    "argo-cd": "argocd",
    "cert-manager": "cert-manager-controller",
    "cluster-autoscaler": "cluster-autoscaler",
    coredns: "coredns",
    "external-secrets": "external-secrets",
    flux: "fluxcd/kustomize-controller",
    gatekeeper: "gatekeeper",
    karpenter: "karpenter/controller",
    keda: "keda",
    kyverno: "kyverno",
  },
};

const PATTERNS = ADD_ON_CATEGORIES.flatMap((category) =>
  Object.entries(ADD_ONS[category]).map(([name, end]) => ({ category, name, end: new RegExp(`(?:^|/)(?:${end})$`) })),
);

/** CSI drivers are too many to list, and nearly all have "-csi" in their name. Their sidecars start with "csi-". */
const CSI_DRIVER = /(?:^|\/)(?!csi-|velero-)([\w.-]+-csi(?:-[\w.-]+)?)$/;

export function addOnIn(repository: string): { category: AddOnCategory; name: string } | undefined {
  const known = PATTERNS.find(({ end }) => end.test(repository));
  if (known) return { category: known.category, name: known.name };
  const driver = CSI_DRIVER.exec(repository)?.[1];
  return driver === undefined ? undefined : { category: "csi", name: driver };
}
