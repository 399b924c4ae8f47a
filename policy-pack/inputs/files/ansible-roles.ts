import { readdirSync } from "node:fs";
import { basename, join, resolve } from "node:path";
import { peekText } from "../../../lib/util/yaml/peek-file";

const IN_ROLE = /^(.*[\\/]roles[\\/][^\\/]+)[\\/](?:vars|defaults|files|templates)[\\/]/;
const SIGN = /kube|k8s|k3s|k0s|\brke|helm|talos|openshift|etcd|containerd|cri-?o\b/i;

/** Whether a file belongs to an Ansible role whose name, tasks and other files never mention Kubernetes. */
export function isInUnrelatedRole(file: string): boolean {
  const [, role] = IN_ROLE.exec(resolve(file)) ?? [];
  if (role === undefined || SIGN.test(basename(role))) return false;
  const names = readdirSync(role, { recursive: true, encoding: "utf8" });
  // Without tasks, nothing shows what the role is for.
  return names.includes("tasks") && !names.some((name) => SIGN.test(name) || SIGN.test(peekText(join(role, name))));
}
