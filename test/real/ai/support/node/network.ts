import { spawn } from "node:child_process";
import { once } from "node:events";
import { mustRun } from "../../../../../tools/run";
import { startDns } from "../../../../e2e/mutual-tls/support/dns";
import type { Json } from "../../../../support/admin";
import { DNS_ADDRESS, NODE_ADDRESS, OUTSIDE_ADDRESS } from "../lab";
import type { RunningPod } from "./pod";
import { rulesetOf, selects } from "./policies";

/** A pod's own network namespace. */
export interface Attachment {
  readonly ip: string;
  /** A process that is in it. */
  readonly pid: number;
  ruleset?: string;
  detach(): void;
}

/** Routes between pods. There is no kube-proxy: a Service's name leads straight to its pods. */
export class Network {
  private count = 1;
  private enforcing = Promise.resolve();

  private constructor(
    private readonly pods: Map<string, RunningPod>,
    private readonly services: Map<string, Json>,
    private readonly policies: Map<string, Json>,
  ) {}

  static async start(pods: Map<string, RunningPod>, services: Map<string, Json>, policies: Map<string, Json>) {
    const network = new Network(pods, services, policies);
    await startDns({ get: (name) => network.resolve(name) }, 0, { address: DNS_ADDRESS, port: 53 });
    return network;
  }

  async attach(): Promise<Attachment> {
    const number = ++this.count;
    const [ip, link] = [`10.244.${number >> 8}.${number & 255}`, `pod${number}`];
    const holder = spawn("unshare", ["--net", "sh", "-c", "echo; exec sleep infinity"], {
      stdio: ["ignore", "pipe", "ignore"],
    });
    await once(holder.stdout, "data");
    const here = [
      `link add ${link} up type veth peer name eth0 netns ${holder.pid}`,
      `address add ${NODE_ADDRESS} dev ${link}`,
      `route add ${ip} dev ${link}`,
    ];
    const there = [
      "link set lo up",
      "link set eth0 up",
      `address add ${ip} dev eth0`,
      `route add default via ${NODE_ADDRESS} dev eth0 onlink`,
    ];
    await mustRun("ip", ["-batch", "-"], { input: here.join("\n") });
    await mustRun("nsenter", [`--net=/proc/${holder.pid}/ns/net`, "ip", "-batch", "-"], { input: there.join("\n") });
    return { ip, pid: holder.pid, detach: () => holder.kill() };
  }

  /** Brings every pod's firewall up to date with the NetworkPolicies. */
  enforce(): Promise<void> {
    return (this.enforcing = this.enforcing.then(async () => {
      const attached = this.attached();
      for (const { object, attachment } of attached) {
        const ruleset = rulesetOf(
          object,
          [...this.policies.values()],
          attached.map((peer) => ({ ...peer.object.metadata, ip: peer.attachment.ip })),
        );
        if (ruleset === attachment.ruleset) continue;
        attachment.ruleset = ruleset;
        await mustRun("nsenter", [`--net=/proc/${attachment.pid}/ns/net`, "nft", "--file", "-"], {
          input: ruleset,
        }).catch((error) => {
          // Unless the pod has just gone.
          if (this.attached().some((pod) => pod.attachment === attachment)) throw error;
        });
      }
    }));
  }

  private attached() {
    return [...this.pods.values()].flatMap(({ object, attachment, isReady }) =>
      attachment ? { object, attachment, isReady } : [],
    );
  }

  private resolve(name: string): string[] | undefined {
    if (name.endsWith(".lab.test")) return [OUTSIDE_ADDRESS];
    const [, hostname, serviceName, namespace] =
      /^(?:([^.]+)\.)?([^.]+)\.([^.]+)\.svc\.cluster\.local$/.exec(name) ?? [];
    const service = [...this.services.values()].find(
      ({ metadata }) => metadata.name === serviceName && metadata.namespace === namespace,
    );
    if (!service) return undefined;
    const addresses = this.attached()
      .filter(
        ({ object }) =>
          object.metadata.namespace === namespace &&
          selects({ matchLabels: service.spec.selector }, object.metadata.labels),
      )
      .filter(
        ({ object, isReady }) =>
          (isReady || service.spec.publishNotReadyAddresses) && (!hostname || object.spec.hostname === hostname),
      )
      .map(({ attachment }) => attachment.ip);
    return addresses.length > 0 ? addresses : undefined;
  }
}
