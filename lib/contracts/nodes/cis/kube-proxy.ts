import { Field } from "../../../util/field";
import { readDocuments } from "../../../util/yaml/documents";
import { NodeFileRole } from "../facts";
import {
  notApplicable,
  passIf,
  undetermined,
  type Control,
  type ControlOutcome,
  type NodeObservation,
} from "./control";

const LOOPBACK = /^(?:127(?:\.\d{1,3}){3}(?::\d+)?|::1|\[::1\](?::\d+)?)$/;

export const KUBE_PROXY_CONTROLS: readonly Control[] = [
  { id: "4.3.1", title: "kube-proxy serves its metrics on loopback only", evaluate: metricsAddress },
];

function metricsAddress({ facts, kubeProxyConfig, proxyReplacement }: NodeObservation): ControlOutcome {
  if (proxyReplacement && facts?.files?.every(({ role }) => role !== NodeFileRole.KubeProxyKubeconfig))
    return notApplicable(`${proxyReplacement} replaces kube-proxy, which has no pod and no kubeconfig on the host`);
  const config = [...readDocuments(kubeProxyConfig ?? "")]
    .map((document) => Field.root("fault" in document ? undefined : document.value))
    .find((root) => root.get("kind").text() === "KubeProxyConfiguration");
  if (!config) return undetermined("No configuration of kube-proxy was read");
  const address = config.get("metricsBindAddress").scalar();
  if (!address) return passIf(true, "metricsBindAddress is left to its default, which is loopback");
  return passIf(LOOPBACK.test(address), `metricsBindAddress is ${JSON.stringify(address)}`);
}
