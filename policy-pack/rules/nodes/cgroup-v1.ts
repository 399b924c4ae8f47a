import { Kind } from "../../../lib/kubernetes/kinds";
import { anyKindOf } from "../../../lib/kubernetes/manifest";
import { FALSE_VALUE } from "../../../lib/kubernetes/command-lines";
import { statementsMatching } from "./shared/script-statements";
import type { Problem, Rule } from "../../engine/rule";

const FIX = "Boot the node with systemd.unified_cgroup_hierarchy=1";

const OVERRIDE: Problem = {
  severity: "breaking",
  message: "This lets the kubelet run on cgroup v1, which it refuses by default since 1.35 and is to drop altogether.",
  fix: `${FIX}, then remove the override.`,
};

const BOOT_ARGUMENT: Problem = {
  severity: "breaking",
  message: "This boots the host on cgroup v1, where the kubelet refuses to start since 1.35.",
  fix: `${FIX} instead.`,
  value: "boot-argument",
};

/**
 * Matches only statements that add the argument, since one that removes it or searches for it is part of the fix. A
 * kernel's command line is at most 4,096 characters long.
 */
const BOOTS_ON_V1 =
  /(?:(?<!remove)-args[= ]|GRUB_CMDLINE_LINUX\w*\+?=|--append[= ])(?:(?!--remove-args).){0,4096}systemd\.unified_cgroup_hierarchy=(?:0|false|no)\b(?!.{0,4096}hierarchy=(?:1|true|yes))/;

export const cgroupV1: Rule = {
  id: "cgroup-v1",
  docs: {
    summary: "No node is kept on cgroup v1.",
    why:
      "Since 1.35 the kubelet refuses to start on a cgroup v1 host. `failCgroupV1: false` (or `--fail-cgroupv1=false`) " +
      "still overrides that, but only until upstream removes the code, and such a node has no memory QoS, swap or " +
      "pressure metrics. The override, and a script that boots a host on cgroup v1, are mandatory in every profile " +
      "until excepted.",
    fix:
      "Add the kernel argument `systemd.unified_cgroup_hierarchy=1`, reboot, check that `stat -fc %T /sys/fs/cgroup` " +
      "prints `cgroup2fs`, and remove the override. Java before 8u372, 11.0.16 or 15 misreads its limits on v2.",
    dora: "Art. 7, 8(7) and 9(4)(f); RTS Art. 8(2)(a)(iii) and 10(4)",
  },
  create: (_settings, context) => ({
    concerns: anyKindOf(Kind.KubeletConfiguration),
    object(manifest) {
      const failCgroupV1 = manifest.root.get("failCgroupV1");
      if (failCgroupV1.boolean() === false) context.report(failCgroupV1, OVERRIDE);
    },
    commandLine({ component, flags }) {
      if (component !== "kubelet") return;
      for (const { name, value } of flags)
        if (name === "fail-cgroupv1" && FALSE_VALUE.test(value.scalar() ?? "")) context.report(value, OVERRIDE);
    },
    script(script) {
      for (const { field } of statementsMatching(script, BOOTS_ON_V1)) context.report(field, BOOT_ARGUMENT);
    },
  }),
};
