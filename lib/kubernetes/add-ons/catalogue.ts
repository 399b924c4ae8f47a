import { ADD_ON_CATEGORIES, type AddOnCategory, type AddOnDefinition } from "./definition";

/** An add-on's images, or its whole definition. */
type Entry = readonly string[] | Omit<AddOnDefinition, "name" | "category">;

// prettier-ignore
const ENTRIES: Readonly<Record<AddOnCategory, Readonly<Record<string, Entry>>>> = {
  cni: {
    antrea: { images: ["(antrea/)antrea-ubuntu", "(antrea/)antrea-agent-ubuntu", "antrea-agent", "antrea"], charts: ["antrea"] },
    "aws-vpc-cni": { images: ["amazon-k8s-cni"], charts: ["aws-vpc-cni"] },
    "azure-cni": ["azure-cns"],
    calico: { images: ["calico/node", "hardened-calico"], charts: ["tigera-operator"], otherCharts: ["rke2-calico", "rke2-canal"], labels: ["calico-node"] },
    cilium: { images: ["(cilium/)cilium", "cilium-agent", "cilium-distroless"], charts: ["cilium", "rke2-cilium"], labels: ["cilium-agent", "cilium"] },
    flannel: { images: ["(flannel/)flannel", "flannelcni/flannel", "coreos/flannel"], charts: ["flannel"] },
    "gke-netd": ["netd"],
    kindnet: ["kindnetd"],
    "kube-ovn": { images: ["(kubeovn/)kube-ovn"], charts: ["kube-ovn"] },
    "kube-router": ["(cloudnativelabs/)kube-router"],
    multus: { images: ["multus-cni", "multus-thick"], openShiftContainer: "kube-multus" },
    "ovn-kubernetes": { images: ["ovn-kube", "ovn-kube-ubuntu", "ovn-kube-fedora", "ovn-kubernetes"], labels: ["ovnkube-node"], openShiftContainer: "ovnkube-controller" },
    "tigera-operator": ["tigera/operator", "calico/operator"],
    weave: ["(weaveworks/)weave-kube"],
  },
  csi: {
    ceph: { images: ["(cephcsi/)cephcsi"], charts: ["ceph-csi-rbd", "ceph-csi-cephfs"] },
    "csi-driver-nfs": ["sig-storage/nfsplugin"],
    "csi-driver-smb": ["sig-storage/smbplugin"],
    longhorn: { images: ["(longhornio/)longhorn-manager"], charts: ["longhorn"], labels: ["longhorn-manager"], family: "longhornio" },
    portworx: ["portworx/oci-monitor"],
    rook: { images: ["rook/ceph"], charts: ["rook-ceph"], labels: ["rook-ceph-operator"] },
    trident: ["netapp/trident"],
    vsphere: ["csi-vsphere/driver", "cloud-provider-vsphere/csi/release/driver", "vsphere-csi-driver"],
  },
  ingress: {
    "aws-load-balancer-controller": { images: ["aws-load-balancer-controller", "aws-alb-ingress-controller"], otherCharts: ["aws-load-balancer-controller"] },
    contour: { images: ["(projectcontour/)contour"], otherCharts: ["contour"] },
    "envoy-gateway": { images: ["envoyproxy/gateway", "envoy-gateway"], charts: ["gateway-helm"], family: "envoyproxy" },
    "f5-cis": ["k8s-bigip-ctlr"],
    haproxy: ["(jcmoraisjr/)haproxy-ingress", "haproxytech/kubernetes-ingress"],
    "ingress-nginx": { images: ["ingress-nginx/controller", "ingress-nginx/controller-chroot", "nginx-ingress-controller"], charts: ["ingress-nginx", "rke2-ingress-nginx"], majors: { 4: 1 }, isRetired: true },
    kong: ["kong/kubernetes-ingress-controller"],
    metallb: { images: ["metallb/controller"], charts: ["metallb"] },
    "nginx-gateway-fabric": { images: ["nginx-gateway-fabric"], charts: ["nginx-gateway-fabric"] },
    "nginx-ingress": ["(nginx/)nginx-ingress", "nginx-plus-ingress"],
    "openshift-router": { images: ["haproxy-router"], openShiftContainer: "router" },
    traefik: { images: ["(library/)traefik"], otherCharts: ["traefik"] },
  },
  gpu: {
    "amd-gpu-operator": ["rocm/gpu-operator", "amd-gpu-operator"],
    "nvidia-device-plugin": { images: ["nvidia/k8s-device-plugin", "nvidia-device-plugin"], charts: ["nvidia-device-plugin"] },
    "nvidia-dra-driver": ["k8s-dra-driver-gpu", "dra-driver-nvidia-gpu"],
    "nvidia-gpu-operator": { images: ["(nvidia/)gpu-operator"], charts: ["gpu-operator"], family: "nvidia" },
  },
  mesh: {
    consul: ["consul-k8s-control-plane"],
    istio: { images: ["istio/pilot", "istio-release/pilot", "istio/release/pilot"], charts: ["istiod"], labels: ["istiod"] },
    kuma: { images: ["(kumahq/)kuma-cp"], charts: ["kuma"] },
    linkerd: { images: ["linkerd/controller", "buoyantio/controller"], otherCharts: ["linkerd-control-plane"] },
  },
  backup: {
    k8up: ["k8up"],
    kasten: ["kasten-images/catalog"],
    stash: ["stashed/stash"],
    trilio: ["trilio/control-plane", "triliovault/control-plane", "k8s-triliovault-operator"],
    velero: { images: ["(velero/)velero"], otherCharts: ["velero"] },
  },
  observability: {
    alertmanager: { images: ["(prometheus/)alertmanager"], openShiftContainer: "alertmanager" },
    alloy: ["grafana/alloy"],
    datadog: ["datadog/agent", "datadoghq/agent"],
    "dcgm-exporter": ["dcgm-exporter"],
    dynatrace: ["dynatrace-operator"],
    "elastic-agent": ["elastic-agent"],
    "fluent-bit": ["(fluent/)fluent-bit", "aws-for-fluent-bit"],
    fluentd: ["(fluent/)fluentd", "fluentd-kubernetes-daemonset"],
    grafana: ["(grafana/)grafana"],
    "kube-state-metrics": { images: ["(kube-state-metrics/)kube-state-metrics"], openShiftContainer: "kube-state-metrics" },
    loki: ["(grafana/)loki"],
    "metrics-server": { images: ["(metrics-server/)metrics-server", "k8s-metrics-server"], otherCharts: ["metrics-server"], openShiftContainer: "metrics-server" },
    "node-exporter": { images: ["(prometheus/)node-exporter"], openShiftContainer: "node-exporter" },
    "opentelemetry-collector": ["opentelemetry-collector", "opentelemetry-collector-contrib", "opentelemetry-collector-k8s"],
    prometheus: { images: ["(prometheus/)prometheus"], openShiftContainer: "prometheus" },
    "prometheus-operator": { images: ["(prometheus-operator/)prometheus-operator"], openShiftContainer: "prometheus-operator" },
    thanos: ["(thanos/)thanos"],
    vector: ["timberio/vector"],
    victoriametrics: ["victoria-metrics", "vmagent"],
    zabbix: ["zabbix-agent", "zabbix-agent2", "zabbix-proxy-sqlite3", "zabbix-proxy-mysql"],
  },
  other: {
    "argo-cd": { images: ["(argoproj/)argocd", "argo-cd"], otherCharts: ["argo-cd"], labels: ["argocd-application-controller"], family: "argocd" },
    "cert-manager": { images: ["(jetstack/)cert-manager-controller", "(jetstack/)cert-manager"], charts: ["cert-manager"] },
    "cluster-autoscaler": { images: ["(autoscaling/)cluster-autoscaler"], otherCharts: ["cluster-autoscaler"] },
    "cluster-proportional-autoscaler": ["cluster-proportional-autoscaler", "hardened-cluster-autoscaler"],
    coredns: { images: ["(coredns/)coredns"], otherCharts: ["coredns"], openShiftContainer: "dns" },
    "external-secrets": { images: ["(external-secrets/)external-secrets"], charts: ["external-secrets"] },
    flux: { images: ["(fluxcd/)kustomize-controller", "flux/kustomize-controller"], otherCharts: ["flux2", "flux-instance"], family: "fluxcd", majors: { 1: 2 } },
    gatekeeper: { images: ["(openpolicyagent/)gatekeeper"], charts: ["gatekeeper"] },
    karpenter: { images: ["karpenter/controller", "karpenter"], charts: ["karpenter"] },
    keda: { images: ["(kedacore/)keda"], charts: ["keda"], labels: ["keda-operator"] },
    "kube-dns": { images: ["(dns/)k8s-dns-kube-dns"], family: "k8s-dns", isRetired: true },
    kyverno: { images: ["(kyverno/)kyverno"], otherCharts: ["kyverno"] },
    "node-local-dns": ["k8s-dns-node-cache", "dns-node-cache"],
  },
};

/** Other products, whose repositories end as an add-on's does. */
export const LOOKALIKES = ["gogatekeeper/gatekeeper", "keycloak/gatekeeper", "calico/envoy-gateway"];

export const BUILT_IN_ADD_ONS: readonly AddOnDefinition[] = ADD_ON_CATEGORIES.flatMap((category) =>
  Object.entries(ENTRIES[category]).map(([name, entry]) => ({
    name,
    category,
    ...("length" in entry ? { images: entry } : entry),
  })),
);
