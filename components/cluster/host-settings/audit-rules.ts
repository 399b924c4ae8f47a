import { z } from "zod";
import { input } from "../../core/arguments/schema";
import { text } from "../../core/arguments/values";

const WATCHED = [
  "/etc/kubernetes",
  "/etc/containerd",
  "/etc/systemd/system",
  "/var/lib/kubelet/config.yaml",
  "/usr/bin/kubelet",
  "/usr/bin/kubeadm",
  "/usr/bin/containerd",
  "/usr/bin/runc",
];

// Other options would empty or lock the rules, or stop the host.
export const auditRules = z
  .array(
    input(
      text((rule) => /^-[wa] [ -~]+$/.test(rule), 'one rule that starts with -w or -a, such as "-w /etc/ssh -p wa"'),
    ),
  )
  .prefault([]);

export function auditRuleList(extra: readonly string[]): string[] {
  return [...new Set([...WATCHED.map((path) => `-w ${path} -p wa -k plimsoll`), ...extra])];
}
