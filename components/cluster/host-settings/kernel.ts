import { z } from "zod";
import { input } from "../../core/arguments/schema";
import { text } from "../../core/arguments/values";
import { sortedEntries } from "../../../lib/util/collections";

const MODULES = ["overlay", "br_netfilter", "nf_tables"];

const FORWARDING = {
  "net.ipv4.ip_forward": "1",
  "net.bridge.bridge-nf-call-iptables": "1",
  "net.bridge.bridge-nf-call-ip6tables": "1",
};

/** With `protectKernelDefaults`, the kubelet does not start on any other value. */
export const KUBELET_SYSCTLS: Readonly<Record<string, string>> = {
  "vm.overcommit_memory": "1",
  "vm.panic_on_oom": "0",
  "kernel.panic": "10",
  "kernel.panic_on_oops": "1",
  "kernel.keys.root_maxkeys": "1000000",
  "kernel.keys.root_maxbytes": "25000000",
};

export const kernelModules = z
  .array(input(text((name) => /^\w[\w-]*$/.test(name), 'a kernel module such as "wireguard"')))
  .prefault([]);

export const sysctls = z
  .record(
    text((key) => /^[a-z]+(?:\.[\w-]+)+$/.test(key), 'a sysctl such as "fs.inotify.max_user_watches"'),
    input(text((value) => /^[\t -~]*[!-~][\t -~]*$/.test(value), 'one line of text, such as "524288"')),
  )
  .prefault({});

export function moduleList(extra: readonly string[]): string[] {
  return [...new Set([...MODULES, ...extra])];
}

/** Lines for sysctl.d. Spaces are as the kernel prints them, so that a live value can be compared. */
export function sysctlList(extra: Readonly<Record<string, string>>): string[] {
  const all = sortedEntries({ ...FORWARDING, ...KUBELET_SYSCTLS, ...extra });
  return all.map(([key, value]) => `${key} = ${value.trim().replace(/\s+/g, " ")}`);
}
