import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { connect, createServer, type AddressInfo } from "node:net";
import { join } from "node:path";
import { cluster, run, scratchFolder, type Json } from "../../../support";
import { Server } from "../../../support/processes";
import { until } from "../../../support/until";
import { PROGRAMS_FILE, type Programs } from "./lab";

export const labFolder = process.env.NODES_CLUSTER;
export const programs: Programs = JSON.parse(readFileSync(join(labFolder, PROGRAMS_FILE), "utf8"));
export const qdrantVersion = /\d+\.\d+\.\d+/.exec(
  execFileSync(programs.qdrant, ["--version"], { encoding: "utf8" }),
)[0];
export const labRoot = readFileSync(join(labFolder, "root.pem"), "utf8");

const RELAY = `const { connect, createServer } = require("node:net");
const [socket, host, port] = process.argv.slice(1);
createServer((near) => {
  const far = connect(port, host).on("error", () => near.destroy());
  near.on("error", () => far.destroy()).pipe(far).pipe(near);
}).listen(socket, () => console.log("listening"));`;

const CONNECT = `require("node:net").connect(process.argv[2], process.argv[1]).setTimeout(3000, () => process.exit(1)).on("connect", () => process.exit(0))`;

/** A pod that the stand-in kubelet runs, or has run. */
export class Pod {
  readonly folder: string;

  constructor(readonly object: Json) {
    this.folder = join(labFolder, "pods", object.metadata.namespace, object.metadata.name);
  }

  static async all(namespace: string, selector: string): Promise<Pod[]> {
    const { items } = await cluster.get(
      "pods",
      `--namespace=${namespace}`,
      `--selector=${selector.includes("=") ? selector : `plimsoll/workload=${selector}`}`,
    );
    return items.filter(({ metadata }) => !metadata.deletionTimestamp).map((object) => new Pod(object));
  }

  static async of(namespace: string, selector: string): Promise<Pod> {
    const [first] = await Pod.all(namespace, selector);
    if (!first) throw new Error(`${namespace} has no pod of ${selector}.`);
    return first;
  }

  get ip(): string {
    return this.object.status.podIP;
  }

  /** Its key and certificate, as they are now. */
  get credentials(): string {
    return readFileSync(join(this.folder, "volumes/plimsoll-identity/credentials.pem"), "utf8");
  }

  log(container = "app"): string {
    const file = join(this.folder, `${container}.log`);
    return existsSync(file) ? readFileSync(file, "utf8") : "";
  }

  /** The whole lines of JSON in a container's log. */
  lines(container = "app"): Json[] {
    return (this.log(container).match(/^\{.*\}$/gm) ?? []).map((line) => JSON.parse(line));
  }

  /** An address here that leads to one as the pod's containers see it. */
  async reach(port: number, host = "127.0.0.1"): Promise<string> {
    const socket = join(scratchFolder(), "s");
    const relay = new Server([...this.inside, process.execPath, "--eval", RELAY, socket, host, String(port)]);
    await until(() => expect(relay.stdout).toContain("listening"));
    const server = createServer((near) => {
      const far = connect(socket).on("error", () => near.destroy());
      near
        .on("error", () => far.destroy())
        .pipe(far)
        .pipe(near);
    });
    await once(server.listen(0, "127.0.0.1").unref(), "listening");
    return `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  }

  async canConnectTo(host: string, port: number): Promise<boolean> {
    const [program, ...args] = this.inside;
    return (await run(program, [...args, process.execPath, "--eval", CONNECT, host, String(port)])).exitCode === 0;
  }

  private get inside(): string[] {
    return ["nsenter", `--net=/proc/${readFileSync(join(this.folder, "pid"), "utf8")}/ns/net`];
  }
}

/** For a failure's message: the end of every log in a namespace. */
export function lastLogLineIn(namespace: string): string {
  const folder = join(labFolder, "pods", namespace);
  const logs = existsSync(folder)
    ? readdirSync(folder).flatMap((pod) => readdirSync(join(folder, pod)).map((file) => join(pod, file)))
    : [];
  return logs
    .filter((file) => file.endsWith(".log"))
    .map((file) => `== ${file}\n${readFileSync(join(folder, file), "utf8").trimEnd().split("\n").slice(-3).join("\n")}`)
    .join("\n");
}
