import * as pulumi from "@pulumi/pulumi";
import { ControlPlaneBaseline, NftablesKubeProxy, NodePool, type HostArgs } from "plimsoll";

/** Stack config `hosts`. */
interface Hosts {
  readonly controlPlane: Record<string, HostArgs>;
  readonly workers: Record<string, HostArgs>;
}

const version = "1.37.2";

/** The machines under the platform, if the stack names any. Otherwise it runs on whatever cluster it is given. */
export function createNodes() {
  const config = new pulumi.Config();
  const hosts = config.getObject<Hosts>("hosts");
  if (!hosts) return undefined;
  const [controlPlane] = Object.values(hosts.controlPlane);
  if (!controlPlane) throw new pulumi.RunError("Stack config hosts.controlPlane must name every control-plane host.");
  const ssh = { user: config.get("sshUser"), privateKey: config.getSecret("sshKey") };

  const plane = new ControlPlaneBaseline("control-plane", {
    version,
    hosts: hosts.controlPlane,
    ssh,
    audit: {},
    encryption: { keys: [{ name: "first", secret: config.requireSecret("encryptionKey") }] },
  });
  const workers = new NodePool("workers", { version: plane.version, hosts: hosts.workers, controlPlane, ssh });
  new NftablesKubeProxy("kube-proxy", { controlPlane, ssh }, { dependsOn: workers });

  return { workers };
}
