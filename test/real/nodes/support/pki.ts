import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { HOST_ADDRESS } from "../../../../tools/nodes/network";
import { mustRun } from "../../../../tools/run";
import { versions } from "../../../../tools/toolchain/versions";

export const API_PORT = 6443;

export type Pki = Awaited<ReturnType<typeof makePki>>;

/** The cluster's CA and certificates, as kubeadm makes them. */
export async function makePki(kubeadm: string, folder: string) {
  const path = (name: string) => join(folder, "pki", name);
  const read = (name: string) => readFileSync(path(name), "utf8");
  const apiVersion = "kubeadm.k8s.io/v1beta4";
  const documents = [
    {
      apiVersion,
      kind: "InitConfiguration",
      localAPIEndpoint: { advertiseAddress: HOST_ADDRESS, bindPort: API_PORT },
      nodeRegistration: { name: "control-plane", criSocket: "unix:///none" },
    },
    {
      apiVersion,
      kind: "ClusterConfiguration",
      kubernetesVersion: versions.kubernetes,
      certificatesDir: path(""),
      encryptionAlgorithm: "ECDSA-P256",
      apiServer: { certSANs: ["127.0.0.1"] },
    },
  ];
  const config = join(folder, "kubeadm.yaml");
  writeFileSync(config, documents.map((document) => JSON.stringify(document)).join("\n---\n"));
  const runKubeadm = (...args: string[]) => mustRun(kubeadm, [...args, `--config=${config}`]);

  for (const name of ["ca", "apiserver", "apiserver-kubelet-client"]) await runKubeadm("init", "phase", "certs", name);
  writeFileSync(path("apiserver-chain.crt"), read("apiserver.crt") + read("ca.crt"));

  return {
    path,
    caCertificate: read("ca.crt"),
    /** The text of a kubeconfig with a client certificate. */
    kubeconfig: (user: string, ...groups: string[]) =>
      runKubeadm("kubeconfig", "user", `--client-name=${user}`, ...groups.map((group) => `--org=${group}`)),
  };
}
