import { load } from "js-yaml";
import { program, run, scratchFolder } from "../../../support";

const TYPE = { apiVersion: "kubelet.config.k8s.io/v1beta1", kind: "KubeletConfiguration" };
const AS_KUBEADM_WRITES = {
  authentication: { x509: { clientCAFile: "/etc/kubernetes/pki/ca.crt" } },
  rotateCertificates: true,
};

/**
 * What the real kubelet makes of a drop-in and flags. It logs that in the form of /configz, and then a score that is
 * out of range stops it before it has touched the machine.
 */
export async function realConfigz(dropIn: object, ...flags: string[]): Promise<string> {
  const cwd = scratchFolder({
    "config.yaml": JSON.stringify({ ...TYPE, ...AS_KUBEADM_WRITES }),
    "conf.d/pool.conf": JSON.stringify({ ...TYPE, ...dropIn }),
  });
  const args = ["--config=config.yaml", "--config-dir=conf.d", "--oom-score-adj=9999", ...flags];
  const { output } = await run(await program("kubelet"), args, { cwd });
  const logged = /"Effective KubeletConfiguration" config=<\n((?:\t.*\n)+)/.exec(output)?.[1];
  if (!logged) throw new Error(`The kubelet logged no configuration:\n${output}`);
  return JSON.stringify({ kubeletconfig: load(logged.replace(/^\t/gm, "")) });
}

/** A drop-in that meets every control. */
export const HARDENED = {
  ...TYPE,
  readOnlyPort: 0,
  serverTLSBootstrap: true,
  seccompDefault: true,
  podPidsLimit: 4096,
  tlsCipherSuites: ["TLS_ECDHE_ECDSA_WITH_AES_128_GCM_SHA256", "TLS_ECDHE_RSA_WITH_CHACHA20_POLY1305_SHA256"],
};
