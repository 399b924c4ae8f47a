/** A format of configuration file whose fields Plimsoll knows. */
export interface ConfigFormat {
  readonly apiVersion: string;
  readonly kinds: readonly string[];
  readonly program: string;
  /** The program exits on a field that it does not know. Otherwise it only warns. */
  readonly isStrict?: true;
}

const KUBEADM_KINDS = ["ClusterConfiguration", "InitConfiguration", "JoinConfiguration"];

export const CONFIG_FORMATS: readonly ConfigFormat[] = [
  { apiVersion: "kubeadm.k8s.io/v1beta3", kinds: KUBEADM_KINDS, program: "kubeadm" },
  {
    apiVersion: "kubeadm.k8s.io/v1beta4",
    kinds: [...KUBEADM_KINDS, "ResetConfiguration", "UpgradeConfiguration"],
    program: "kubeadm",
  },
  { apiVersion: "kubelet.config.k8s.io/v1beta1", kinds: ["KubeletConfiguration"], program: "kubelet" },
  { apiVersion: "kubeproxy.config.k8s.io/v1alpha1", kinds: ["KubeProxyConfiguration"], program: "kube-proxy" },
  {
    apiVersion: "kubescheduler.config.k8s.io/v1",
    kinds: ["KubeSchedulerConfiguration"],
    program: "kube-scheduler",
    isStrict: true,
  },
];

export function configFormatOf(apiVersion: string, kind: string): ConfigFormat | undefined {
  return CONFIG_FORMATS.find((format) => format.apiVersion === apiVersion && format.kinds.includes(kind));
}
