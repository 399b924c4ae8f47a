import { join } from "node:path";
import type { Component } from "../../../lib/kubernetes/command-lines";
import { parseMinor } from "../../../lib/kubernetes/version";
import { assess } from "../../unit/policy-pack/support/rule-table";
import { mustRun, program, run, scratchFolder } from "../../support";

const folder = scratchFolder();
const missing = join(folder, "missing");

/** Flags that make each component exit after it has checked its settings and before it acts, and what it then says. */
const DEAD_ENDS = {
  "kube-apiserver": {
    flags: [`--cert-dir=${folder}`, "--bind-address=127.0.0.1", "--advertise-address=127.0.0.1"],
    says: "--etcd-servers must be specified",
  },
  "kube-controller-manager": { flags: ["--secure-port=0", `--kubeconfig=${missing}`], says: missing },
  "kube-scheduler": { flags: ["--secure-port=0", `--config=${missing}`], says: missing },
  "kube-proxy": { flags: ["--proxy-mode=dead-end", `--write-config-to=${missing}/config`], says: "dead-end" },
  kubelet: { flags: [`--config=${missing}`], says: missing },
};

/** The toolchain's program, or another release's from the folder that KUBERNETES_BIN names. */
export async function binary(name: Component | "kubeadm"): Promise<string> {
  return process.env.KUBERNETES_BIN ? join(process.env.KUBERNETES_BIN, name) : program(name);
}

export async function binaryMinor(): Promise<number> {
  const version = await mustRun(await binary("kube-proxy"), ["--version"]);
  return parseMinor(version.trim().replace("Kubernetes ", ""));
}

const paths = new Map<Component, Promise<string>>();

/** Runs a component until it exits. `accepted` is whether it got past the check of its settings. */
export async function tryFlags(component: Component, ...flags: string[]) {
  if (!paths.has(component)) paths.set(component, binary(component));
  const deadEnd = DEAD_ENDS[component];
  const { output } = await run(await paths.get(component), [...flags, ...deadEnd.flags], { cwd: folder });
  return { accepted: output.includes(deadEnd.says), output };
}

/** The messages with which a rule blocks these objects. */
export async function blocking(rule, objects, settings): Promise<string[]> {
  const { findings } = await assess([rule], objects, settings);
  return findings.filter(({ level }) => level === "mandatory").map(({ message }) => message);
}

/** The items that `agrees` rejects, trying two at a time. */
export async function disagreements<Item>(items: readonly Item[], agrees: (item: Item) => Promise<boolean>) {
  expect(items).not.toEqual([]);
  const queue = [...items];
  const found: Item[] = [];
  const work = async () => {
    for (let item = queue.pop(); item !== undefined; item = queue.pop()) if (!(await agrees(item))) found.push(item);
  };
  await Promise.all([work(), work()]);
  return found;
}
