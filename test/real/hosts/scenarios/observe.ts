import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { cluster, lab, plimsollCommand, run, scratchFolder, type Json, type LabGuest } from "../support";

/** What a line of shell prints on a guest. It must succeed. */
export async function on(guest: LabGuest, commandLine: string, input?: string): Promise<string> {
  const result = await guest.ssh(commandLine, input);
  expect(result).toSucceed();
  return result.stdout.trim();
}

export const nodeOf = ({ name }: LabGuest): Promise<Json> => cluster.get("node", name);

export async function expectInService(guest: LabGuest, version: string): Promise<void> {
  const { spec, status } = await nodeOf(guest);
  expect(status.conditions).toContainEqual(expect.objectContaining({ type: "Ready", status: "True" }));
  expect(status.nodeInfo.kubeletVersion).toBe(`v${version}`);
  expect(spec.unschedulable).toBeUndefined();
}

/** Differs after a reboot, a restart of the kubelet or containerd, or a drain of any pod. */
export async function restartMarkersOf(guest: LabGuest) {
  const pods = await cluster.get("pods", "--all-namespaces", `--field-selector=spec.nodeName=${guest.name}`);
  return {
    processes: await on(
      guest,
      "cat /proc/sys/kernel/random/boot_id; systemctl show -P InvocationID kubelet containerd",
    ),
    pods: pods.items.map(({ metadata }) => metadata.uid).sort(),
    node: (await nodeOf(guest)).metadata.uid,
  };
}

export async function configzOf({ name }: LabGuest): Promise<Json> {
  const result = await cluster.kubectl(["get", `--raw=/api/v1/nodes/${name}/proxy/configz`]);
  expect(result).toSucceed();
  return JSON.parse(result.stdout).kubeletconfig;
}

/** `plimsoll nodes audit`, through the real `ssh`. */
export async function audit(guests: LabGuest[], kubeconfig = cluster.kubeconfig) {
  const folder = scratchFolder({
    known_hosts: guests.map(({ facts }) => `${facts.address} ${facts.hostKey}\n`).join(""),
  });
  const settings = [`UserKnownHostsFile ${join(folder, "known_hosts")}`, "KexAlgorithms curve25519-sha256"];
  writeFileSync(join(folder, "config"), settings.join("\n"));
  const ssh = ["--ssh-user=ops", `--ssh-identity=${lab.clientKey.file}`, `--ssh-config=${join(folder, "config")}`];
  const flags = [...ssh, `--kubeconfig=${kubeconfig}`, "--format=json", "--timeout=600"];
  const result = await run(process.execPath, [
    plimsollCommand,
    "nodes",
    "audit",
    ...flags,
    ...guests.map(({ name }) => name),
  ]);
  const { nodes } = JSON.parse(result.stdout);
  return {
    ...result,
    nodes,
    drift: nodes.flatMap(({ name, drift }) => drift.map(({ message }) => `${name}: ${message}`)),
  };
}
