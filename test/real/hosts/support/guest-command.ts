import { existsSync } from "node:fs";
import { Command, Option } from "commander";
import { command } from "../../../../tools/command";
import { run } from "../../../../tools/run";
import { guests, LabGuest, startGuest } from "./guests";
import { startKubeadmCluster } from "./kubeadm-cluster";

const program = new Command("guest").description("Manages the guests of a kept lab.").enablePositionalOptions();

function existing(name: string): LabGuest {
  const guest = new LabGuest(name);
  if (!existsSync(guest.folder)) throw new Error(`There is no guest named ${name}. Run \`guest new ${name}\`.`);
  return guest;
}

function onGuest(usage: string, description: string, action: (guest: LabGuest, argument) => Promise<unknown>) {
  return program
    .command(usage)
    .description(description)
    .action(async (name, argument) => void (await action(existing(name), argument)));
}

program
  .command("new <name...>")
  .description("boot new plain hosts")
  .addOption(new Option("--cgroup <version>").choices(["v1", "v2"]).default("v1"))
  .action(async (names: string[], options) => void (await Promise.all(names.map((name) => startGuest(name, options)))));

program
  .command("new-cluster")
  .description("boot a guest that holds a kubeadm cluster of the previous release, and print its kubeconfig's path")
  .action(async () => console.log((await startKubeadmCluster()).kubeconfig));

program
  .command("list")
  .description("show each guest's address and power")
  .action(() => guests().forEach(({ name, facts, isOn }) => console.log(name, facts.address, isOn ? "on" : "off")));

onGuest("ssh <name> [line...]", "run a line of shell as root, or log in", async (guest, line: string[]) => {
  process.exitCode = (await run("ssh", ["-F", guest.sshConfig, "guest", ...line], { attached: true })).exitCode;
}).passThroughOptions();
onGuest("kill <name>", "cut its power", (guest) => guest.kill());
onGuest("start <name>", "switch it on again", (guest) => guest.start());
onGuest("save <name> <label>", "keep a copy of its disk", (guest, label) => guest.save(label));
onGuest("restore <name> <label>", "boot it from a saved disk", (guest, label) => guest.restore(label));
onGuest("discard <name>", "remove it", (guest) => guest.discard());

command(async () => void (await program.parseAsync()));
