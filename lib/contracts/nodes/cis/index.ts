import { parseConfigz } from "../../../kubernetes/kubelet/configz";
import type { NodeFacts } from "../facts";
import type { CisResult } from "./control";
import { FILE_CONTROLS } from "./files";
import { KUBE_PROXY_CONTROLS } from "./kube-proxy";
import { KUBELET_CONTROLS } from "./kubelet";

export { CisStatus, type CisResult } from "./control";

export interface CisEvidence {
  /** The kubelet's answer to /configz. */
  readonly configz?: string;
  readonly facts?: NodeFacts;
  /** The KubeProxyConfiguration that this node's kube-proxy runs with, as YAML or JSON. */
  readonly kubeProxyConfig?: string;
  /** The network plugin that does kube-proxy's work, in a cluster where no pod is a kube-proxy. */
  readonly proxyReplacement?: string;
}

/** Evaluates every worker-node control. A control whose evidence is missing or unreadable is undetermined. */
export function evaluateCisControls({
  configz = "",
  facts,
  kubeProxyConfig,
  proxyReplacement,
}: CisEvidence): CisResult[] {
  const observed = { config: parseConfigz(configz), facts, kubeProxyConfig, proxyReplacement };
  const controls = [...FILE_CONTROLS, ...KUBELET_CONTROLS, ...KUBE_PROXY_CONTROLS];
  return controls.map(({ id, title, evaluate }) => ({ id, title, ...evaluate(observed) }));
}
