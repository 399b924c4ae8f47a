import { readFileSync } from "node:fs";
import { join } from "node:path";
import { Guest, QEMU, type GuestImage } from "../../../../tools/nodes/guest";
import { addPort, makeBridge } from "../../../../tools/nodes/network";
import { folderOf } from "../../../../tools/nodes/prerequisites";
import { mustRun } from "../../../../tools/run";
import { startControlPlane } from "../../../support/control-plane";
import { Daemons } from "../../../support/control-plane/daemons";
import { files } from "../../../support/control-plane/options";
import { controlPlaneOptions } from "./control-plane";
import { eventually } from "./eventually";
import type { Supervision } from "./namespaces";
import { nodeFiles } from "./node-files";
import { makePki } from "./pki";

export interface BootOptions {
  /** The toolchain folder with kubeadm and kubectl. */
  readonly bin: string;
  readonly image: GuestImage;
}

const READY_WITHIN_SECONDS = 600;

/** Starts the cluster in this network namespace, and returns once its nodes and its DNS are ready. */
export async function boot(folder: string, { bin, image }: BootOptions, { own, fail }: Supervision) {
  await makeBridge();
  const pki = await makePki(join(bin, "kubeadm"), folder);
  // An emulated kubelet on a busy host can miss its heartbeats without being dead.
  const controllerManagerFlags = ["--node-monitor-grace-period=5m"];
  const controlPlane = await startControlPlane(controlPlaneOptions(pki, { controllerManagerFlags }));
  own(controlPlane);

  const connection = [`--kubeconfig=${controlPlane.folder}/${files.directKubeconfig}`, `--cache-dir=${folder}/cache`];
  const kubectl = (...args: string[]) => mustRun(join(bin, "kubectl"), [...connection, ...args]);
  await kubectl("apply", `--filename=${join(__dirname, "addons.yaml")}`);
  const token = await kubectl("create", "token", "kube-network-policies", "--namespace=kube-system", "--duration=720h");

  async function startNode(number: number): Promise<string> {
    const name = `node-${number}`;
    const guest = new Guest(join(folder, name));
    const port = await addPort(number);
    const size = { cpus: 1, memoryMiB: 2048 };
    const flags = await guest.prepare({
      name,
      image,
      port,
      ...size,
      files: await nodeFiles(name, port, pki, token.trim()),
    });
    const machine = new Daemons(folderOf(QEMU) ?? "", guest.folder, fail);
    own(machine);
    machine.start(QEMU, flags);

    const ready = () => kubectl("wait", `node/${name}`, "--for=create", "--for=condition=Ready");
    await eventually(ready, READY_WITHIN_SECONDS).catch(async (cause) => {
      throw new Error(`${name} was not Ready within ${READY_WITHIN_SECONDS} s.\n${await lastWords(guest)}`, { cause });
    });
    return name;
  }
  const nodes = await Promise.all([1, 2].map(startNode));

  const dns = ["deployment/coredns", "--namespace=kube-system"];
  await kubectl("rollout", "status", ...dns, `--timeout=${READY_WITHIN_SECONDS}s`).catch(async (cause) => {
    const events = await kubectl("events", "--namespace=kube-system");
    throw new Error(`CoreDNS was not ready within ${READY_WITHIN_SECONDS} s.\n${events}`, { cause });
  });
  return { controlPlane: controlPlane.folder, nodes };
}

async function lastWords(guest: Guest): Promise<string> {
  const journal = await guest.ssh("journalctl --lines=30 --unit=kubelet --unit=containerd");
  if (journal.exitCode === 0) return `Its journal ends:\n${journal.stdout}`;
  const screen = readFileSync(join(guest.folder, `${QEMU}.log`), "utf8");
  return `${journal.stderr}Its console ends:\n${screen.slice(-2000)}`;
}
