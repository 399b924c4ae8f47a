import { join } from "node:path";
import { mustRun, scratchFolder, startCluster, type Cluster, type Json } from "../../../support";
import { freePorts } from "../../../support/control-plane/daemons";
import { Sandbox } from "../support";

/** A real control plane with kubeadm's ConfigMaps, in which only the test changes a Node's status. */
export async function startKubeadmLikeCluster() {
  const folder = scratchFolder();
  const [certificate, key] = [join(folder, "api.crt"), join(folder, "api.key")];
  const request =
    "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=api -addext subjectAltName=IP:127.0.0.1";
  await mustRun("openssl", [...request.split(" "), "-keyout", key, "-out", certificate]);
  const [apiPort] = await freePorts(1);
  const cluster = await startCluster({
    realNodes: { apiPort, certificate, key },
    apiServerFlags: ["--enable-bootstrap-token-auth"],
    controllerManagerFlags: ["--controllers=serviceaccount-controller"],
  });
  const configMap = (namespace: string, name: string, data: object) => ({
    kind: "ConfigMap",
    metadata: { namespace, name },
    data,
  });
  const kubeconfig = `clusters:\n- cluster:\n    certificate-authority-data: ${btoa("the CA")}\n    server: https://127.0.0.1:${apiPort}\n`;
  await create(
    cluster,
    configMap("kube-public", "cluster-info", { kubeconfig }),
    configMap("kube-system", "kubeadm-config", { ClusterConfiguration: "imageRepository: registry.example.com/k8s\n" }),
  );
  return cluster;
}

export async function create(cluster: Cluster, ...objects: Json[]): Promise<void> {
  const list = { apiVersion: "v1", kind: "List", items: objects.map((object) => ({ apiVersion: "v1", ...object })) };
  expect(await cluster.kubectl(["create", "--validate=false", "--filename=-"], JSON.stringify(list))).toSucceed();
}

/** Wraps the real kubectl to stand in for a node, which serves /configz and resets itself unless /ignore-reset exists. */
const kubectl = `
  if [[ $2 == */proxy/configz ]]; then exec echo '{"kubeletconfig":{}}'; fi
  if [[ $* == *reset=requested && ! -e /ignore-reset ]]; then set -- "\${@/=requested/=done}"; fi
  exec /programs/kubectl "$@"`;

export const startAdminHost = (cluster: Cluster) =>
  Sandbox.start({ cluster, standIns: { kubectl, systemctl: "", sleep: "exec /bin/sleep 0.1" } });
