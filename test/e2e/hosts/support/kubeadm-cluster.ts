import { cpSync } from "node:fs";
import { versions } from "../../../../tools/toolchain/versions";
import { until } from "../../../support/until";
import type { Json } from "../../../support";
import { StaticPod } from "./kubelet";
import { Sandbox } from "./sandbox";

export interface KubeadmOptions {
  /** Their Nodes have the same names. The first runs the only etcd, and the controller manager. */
  readonly hosts: readonly string[];
  /** Of the ClusterConfiguration. */
  readonly apiServer?: Json;
  readonly files?: Record<string, string>;
}

/** A unit is in no session of its caller's, and outlives it. */
export const SYSTEMD_RUN = 'exec &>/dev/null; while [[ $1 == --* ]]; do shift; done; setsid --fork --wait "$@"';

const standIns = {
  "systemd-run": SYSTEMD_RUN,
  // So that `calls()` has the arguments of the programs that see keys.
  kubectl: 'exec /programs/kubectl "$@"',
  sleep: "exec /bin/sleep 0.3",
};

const flags = (values: Record<string, string>) => Object.entries(values).map(([name, value]) => ({ name, value }));

/** A control plane that the real kubeadm set up, with real servers, on sandboxes that share a network of their own. */
export class KubeadmCluster {
  readonly hosts: Record<string, Sandbox> = {};
  readonly apiServers: Record<string, StaticPod> = {};
  readonly endpoints: Record<string, string> = {};
  private readonly pods: StaticPod[] = [];

  get first(): Sandbox {
    return Object.values(this.hosts)[0];
  }

  async start(options: KubeadmOptions): Promise<void> {
    for (const [index, name] of options.hosts.entries()) await this.addHost(name, index, options);
    for (const name of options.hosts) {
      const node = {
        apiVersion: "v1",
        kind: "Node",
        metadata: { name, labels: { "node-role.kubernetes.io/control-plane": "" } },
      };
      await this.untilReady(name);
      await this.kubectl("create --filename=-", JSON.stringify(node));
    }
    await mustRun(this.first, "kubeadm init phase upload-config kubeadm --config=/root/kubeadm.yaml");
  }

  untilReady(host: string): Promise<string> {
    return until(() => this.kubectl(`--server=https://${this.endpoints[host]} get --raw=/readyz`));
  }

  startControllerManager(): void {
    this.pods.push(new StaticPod(this.first, Object.keys(this.hosts)[0], "kube-controller-manager"));
  }

  kubectl(args: string, input?: string): Promise<string> {
    return mustRun(this.first, `/programs/kubectl --kubeconfig=/etc/kubernetes/super-admin.conf ${args}`, input);
  }

  /** How the raw values of a resource in etcd begin: "k8s:enc:PROVIDER:v1:KEY", or "plain". */
  async ciphersOf(resource: string): Promise<string[]> {
    const pki = "/etc/kubernetes/pki/etcd";
    const login = `--cacert=${pki}/ca.crt --cert=${pki}/healthcheck-client.crt --key=${pki}/healthcheck-client.key`;
    const { kvs } = JSON.parse(
      await mustRun(this.first, `etcdctl ${login} get --prefix /registry/${resource}/ --write-out=json`),
    );
    const ciphers: string[] = kvs.map(({ value }: Json) => /^k8s:enc:\w+:v1:[^:]+/.exec(atob(value))?.[0] ?? "plain");
    return [...new Set(ciphers)];
  }

  async stop(): Promise<void> {
    await Promise.all(this.pods.map((pod) => pod.stop()));
    await Promise.all(Object.values(this.hosts).map((host) => host.stop()));
  }

  private async addHost(name: string, index: number, { apiServer, files }: KubeadmOptions): Promise<void> {
    const localAPIEndpoint = { advertiseAddress: `10.99.0.${index + 1}`, bindPort: 6443 + index };
    const apiVersion = "kubeadm.k8s.io/v1beta4";
    const nodeRegistration = { name, criSocket: "unix:///run/none.sock" };
    const controllers = "garbage-collector-controller,storage-version-migrator-controller";
    const configuration = [
      { apiVersion, kind: "InitConfiguration", localAPIEndpoint, nodeRegistration },
      {
        apiVersion,
        kind: "ClusterConfiguration",
        kubernetesVersion: `v${versions.kubernetes}`,
        encryptionAlgorithm: "ECDSA-P256",
        apiServer,
        controllerManager: { extraArgs: flags({ controllers, "leader-elect": "false" }) },
      },
    ];
    const host = await Sandbox.start({
      name,
      beside: this.first,
      standIns,
      programs: ["kubeadm", "kubectl", "kube-apiserver", "kube-controller-manager", "etcd", "etcdctl", "etcdutl"],
      files: { ...files, "/root/kubeadm.yaml": configuration.map((part) => JSON.stringify(part)).join("\n---\n") },
    });
    this.hosts[name] = host;
    this.endpoints[name] = `${localAPIEndpoint.advertiseAddress}:${localAPIEndpoint.bindPort}`;

    // As `kubeadm join --control-plane` would fetch them.
    for (const shared of index ? ["ca", "front-proxy-ca", "etcd/ca", "sa"] : []) {
      for (const file of [`${shared}.key`, shared === "sa" ? "sa.pub" : `${shared}.crt`]) {
        cpSync(this.first.path(`/etc/kubernetes/pki/${file}`), host.path(`/etc/kubernetes/pki/${file}`));
      }
    }
    await mustRun(host, `ip link set lo up && ip address add ${localAPIEndpoint.advertiseAddress} dev lo`);
    for (const phase of ["certs all", "kubeconfig all", "control-plane all", ...(index ? [] : ["etcd local"])]) {
      await mustRun(host, `kubeadm init phase ${phase} --config=/root/kubeadm.yaml`);
    }
    if (index === 0) this.pods.push(new StaticPod(host, name, "etcd"));
    this.pods.push((this.apiServers[name] = new StaticPod(host, name, "kube-apiserver")));
  }
}

export async function mustRun(host: Sandbox, commandLine: string, input?: string): Promise<string> {
  const { exitCode, stdout, output } = await host.run(commandLine, input);
  if (exitCode !== 0) throw new Error(`${commandLine} exited with ${exitCode}:\n${output}`);
  return stdout;
}
