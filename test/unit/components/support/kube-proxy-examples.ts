import type { NftablesKubeProxyArgs } from "../../../../components/cluster/kube-proxy/args";
import { commonMetadata } from "./examples";

const hostKey = "ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAIA==";
const privateKey = "-----BEGIN OPENSSH PRIVATE KEY-----";

/** Uses every argument. */
export const fullKubeProxy: NftablesKubeProxyArgs = {
  controlPlane: { address: "10.20.0.11", hostKey, port: 2222, kubeconfig: "/root/admin.conf", ssh: { privateKey } },
  ssh: {
    user: "ops",
    privateKey,
    acceptAnyHostKey: false,
    bastion: { address: "bastion.example.com", hostKey, port: 22, user: "jump", privateKey },
  },
  pools: ["general", "gpu"],
  poolLabel: "example.com/pool",
  nodePortAddresses: ["10.20.0.0/16", "fd00:20::/64"],
  maxUnavailable: 2,
  timeoutSeconds: 300,
  checkImage: "registry.example.com/network-tools:1",
  version: "1.37.2",
  revision: "1",
  cluster: { imageMirror: "mirror.example.com" },
  ...commonMetadata,
};
