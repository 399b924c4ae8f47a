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
}

/** Evaluates every worker-node control. A control whose evidence is missing or unreadable is undetermined. */
export function evaluateCisControls({ configz = "", facts, kubeProxyConfig }: CisEvidence): CisResult[] {
  const observed = { config: parseConfigz(configz), facts, kubeProxyConfig };
  const controls = [...FILE_CONTROLS, ...KUBELET_CONTROLS, ...KUBE_PROXY_CONTROLS];
  return controls.map(({ id, title, evaluate }) => ({ id, title, ...evaluate(observed) }));
}
