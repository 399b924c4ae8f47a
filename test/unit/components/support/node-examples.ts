import type { ControlPlaneBaselineArgs, NodeGroupArgs, NodePoolArgs } from "../../../../index";
import { ROOT_TO_2036 } from "../../policy-pack/support/identity";
import { controlPlaneExample } from "./control-plane-examples";
import { commonMetadata } from "./examples";

export const hostKey = "ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAIA==";
const privateKey = (text: string) =>
  `-----BEGIN OPENSSH PRIVATE KEY-----\n${text}\n-----END OPENSSH PRIVATE KEY-----\n`;

export const SECRETS = {
  hosts: "key-of-the-hosts",
  bastion: "key-of-the-bastion",
  controlPlane: "key-of-the-control-plane",
  zabbix: "5ec2e7".repeat(8),
  encryption: controlPlaneExample.encryption.keys[0].secret!,
};

/** Hosts at 10.20.1.1 and onwards. */
export const hostsNamed = (...names: string[]) =>
  Object.fromEntries(names.map((name, index) => [name, { address: `10.20.1.${index + 1}`, hostKey }]));

export const minimalPool = {
  version: "1.37.2",
  controlPlane: { address: "10.20.0.1", hostKey },
  hosts: hostsNamed("a"),
} satisfies NodePoolArgs;

export const minimalControlPlane = { version: "1.37.2", hosts: hostsNamed("a") } satisfies ControlPlaneBaselineArgs;

// The examples below use every argument. schema.test.ts holds them to that.

const fullGroup = {
  ...commonMetadata,
  version: "1.37.2",
  hosts: {
    a: {
      address: "a.example.com",
      hostKey,
      port: 2222,
      nodeName: "every-argument",
      nodeIp: "10.20.1.1,fd00:20::1",
      labels: { "example.com/rack": "r1" },
      certificateNames: ["a.internal"],
    },
    new: { address: "10.20.1.2", hostKey },
  },
  ssh: {
    user: "ops",
    privateKey: privateKey(SECRETS.hosts),
    acceptAnyHostKey: false,
    bastion: {
      address: "bastion.example.com",
      hostKey,
      port: 22,
      user: "jump",
      privateKey: privateKey(SECRETS.bastion),
    },
  },
  labels: { "example.com/tier": "gold", "node-role.kubernetes.io/worker": "" },
  taints: [{ key: "example.com/dedicated", value: "risk", effect: "NoExecute" }],
  containerdVersion: "2.3.7",
  packages: {
    kubernetesUrl: "https://mirror.example.com/kubernetes/",
    containerdUrl: "https://mirror.example.com/docker",
    keyFingerprints: ["0123 4567 89ab cdef 0123 4567 89ab cdef 0123 4567"],
  },
  pauseImage: "registry.k8s.io/pause:3.10",
  kubeletConfig: "maxPods: 200",
  kubeletFlags: { "cloud-provider": "external" },
  kernelModules: ["wireguard"],
  sysctls: { "fs.inotify.max_user_watches": "524288" },
  keepSwap: true,
  caCertificates: [ROOT_TO_2036],
  auditd: true,
  auditRules: ["-w /etc/ssh -p wa"],
  logShipping: { address: "logs.example.com", port: 6515, tls: true },
  zabbix: { servers: ["zabbix.example.com"], psk: SECRETS.zabbix, pskIdentity: "nodes" },
  firewall: {
    sshFrom: ["10.9.0.0/24"],
    clusterRanges: ["10.20.0.0/16", "fd00:20::/64"],
    allow: [{ cidr: "10.30.0.0/16", ports: [53], protocol: "UDP" }],
  },
  kubeadm: { patchesFolder: "/etc/kubernetes/patches", ignoredChecks: ["NumCPU"] },
  drain: { timeoutSeconds: 300, evictBarePods: true },
  verifyServices: ["kube-system/kube-dns"],
  timeoutSeconds: 900,
  revision: "1",
  cluster: { imageMirror: "mirror.example.com/cache" },
} satisfies NodeGroupArgs;

export const fullPool = {
  ...fullGroup,
  controlPlane: {
    address: "10.20.0.1",
    hostKey,
    port: 2200,
    kubeconfig: "/root/admin.conf",
    ssh: { privateKey: privateKey(SECRETS.controlPlane) },
  },
  maxUnavailable: 2,
  maxRemovals: 3,
  keepRemovedNodes: false,
  autoscaled: {
    joinTokenCommand: ["/usr/local/bin/read-secret", "join token"],
    zabbixKeyCommand: ["/usr/local/bin/read-secret", "zabbix key"],
    addressRanges: ["10.20.8.0/22"],
    domains: ["ec2.internal"],
  },
} satisfies NodePoolArgs;

export const fullControlPlane = {
  ...fullGroup,
  through: ["1.36.3"],
  ...controlPlaneExample,
} satisfies ControlPlaneBaselineArgs;
