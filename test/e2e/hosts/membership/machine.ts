import { randomUUID } from "node:crypto";
import { filesIn } from "../../../unit/components/support/payloads";
import { until } from "../../../support/until";
import type { Cluster, Json, Result } from "../../../support";
import { create } from "./cluster";

const readiness = (status: string) => ({ conditions: [{ type: "Ready", status }] });

/** Answers for a host's own steps and plays its kubelet, so that only the scripts on the control-plane host are real. */
export class Machine {
  readonly id = randomUUID();
  isJoined = false;
  /** What it was given to join with, and what the cluster made of that at the time. */
  invitation?: { token: string; groups: string[]; secret: Json };

  constructor(
    private readonly cluster: Cluster,
    readonly name: string,
  ) {}

  async run(commandLine: string, payload = ""): Promise<Result> {
    if (commandLine.includes("finish.sh") && !this.isJoined) await this.join(filesIn(payload)["values/token"]);
    const findings = `run ${randomUUID()}\nnode ${this.name}\nmachine ${this.id}\njoined ${this.isJoined}\nuser-namespaces true\n`;
    const stdout = commandLine.includes("preflight.sh") ? findings : "";
    return { exitCode: 0, stdout, stderr: "", output: stdout };
  }

  async register(): Promise<this> {
    const status = { ...readiness("True"), nodeInfo: { machineID: this.id } };
    await create(this.cluster, { kind: "Node", metadata: { name: this.name }, status });
    this.isJoined = true;
    return this;
  }

  /** As the node controller marks a Node whose kubelet is silent. */
  async die(): Promise<void> {
    const patch = `--patch=${JSON.stringify({ status: readiness("Unknown") })}`;
    expect(await this.cluster.kubectl(["patch", "node", this.name, "--subresource=status", patch])).toSucceed();
  }

  private async join(token: string): Promise<void> {
    const whoami = () => this.cluster.kubectl([`--token=${token}`, "auth", "whoami", "--output=json"]);
    const { groups } = await until(async () => JSON.parse((await whoami()).stdout).status.userInfo);
    const secret = await this.cluster.get("secret", `bootstrap-token-${token.slice(0, 6)}`, "--namespace=kube-system");
    this.invitation = { token, groups, secret };
    await this.register();
  }
}
