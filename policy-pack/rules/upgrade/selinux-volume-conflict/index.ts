import { FEATURE_GATES } from "../../../../lib/kubernetes/releases/feature-gates";
import { holdsUnknown, type Field } from "../../../../lib/util/field";
import { namespaceOf } from "../../../../lib/kubernetes/manifest";
import { securitySettingOf, type Pod } from "../../../../lib/kubernetes/pods";
import { indexMounts, type Mount } from "../../../../lib/kubernetes/volume-mounts";
import { describesStorage, SeLinuxStorage } from "./storage";
import { UNKNOWN_ELSEWHERE, type Outcome, type Rule } from "../../../engine/rule";

/** The volume is mounted with no SELinux option, and relabelled file by file or not at all. */
const NO_OPTION = "";
const NOT_KNOWN = "?";

interface User {
  readonly name: string;
  readonly option: string;
}

interface ClaimUsers {
  /** The first user by name, and the first with another option, so that the order of input does not matter. */
  first: readonly User[];
  hasUnknown: boolean;
}

export const selinuxVolumeConflict: Rule = {
  id: "selinux-volume-conflict",
  docs: {
    summary: "Pods that share a claim mount it with the same SELinux label.",
    why:
      "From 1.37 an SELinux node mounts a volume with the pod's label, and a volume can have only one. Of two pods " +
      "on a node that need different ones, the second stays in ContainerCreating. That includes a pod with a level " +
      "beside one with none, as privileged pods usually are, and beside one that has opted out. The claim is taken " +
      "to be mounted that way unless the input shows otherwise, by its volume's type or its CSIDriver's " +
      "`seLinuxMount`. Only pods in the input count. Mandatory, for targets from 1.37.",
    fix: "Give the pods the same `seLinuxOptions`, or set `securityContext.seLinuxChangePolicy: Recursive` on each that has a level.",
    dora: "Art. 7, 8(3) and 9(4)(f); RTS Art. 17(1)(h)",
  },
  create({ target, cluster }, context) {
    if (!FEATURE_GATES.isEnabled("SELinuxMount", target, cluster.featureGates)) return {};
    const storage = new SeLinuxStorage();
    const claims = new Map<string, ClaimUsers>();

    function addUser(claim: string, user: User): void {
      let users = claims.get(claim);
      if (!users) claims.set(claim, (users = { first: [], hasUnknown: false }));
      if (user.option === NOT_KNOWN) return void (users.hasUnknown = true);
      if (users.first.length === 0) return void (users.first = [user]);
      const [first = user, ...others] = [user, ...users.first].sort((a, b) => (a.name < b.name ? -1 : 1));
      users.first = [first, ...others.filter(({ option }) => option !== first.option).slice(0, 1)];
    }

    function decide(claim: string, option: string): Outcome {
      const users = claims.get(claim);
      const conflicting = users?.first.find((user) => user.option !== option)?.name;
      if ((conflicting === undefined && !users?.hasUnknown) || storage.mountsWithoutLabel(claim)) return undefined;
      if (conflicting === undefined || storage.hasUnknown) return UNKNOWN_ELSEWHERE;
      return {
        severity: "breaking",
        message: `${conflicting} mounts the same claim with another SELinux label or none. From 1.37 only one of the two can start on a node.`,
        fix: "Give both the same seLinuxOptions, or set securityContext.seLinuxChangePolicy: Recursive on each that has a level.",
        value: { claim: claim.slice(claim.indexOf("/") + 1), option },
      };
    }

    return {
      concerns: describesStorage,
      object: (manifest) => storage.add(manifest),
      pod(pod) {
        const mountsOf = indexMounts(pod);
        for (const volume of pod.spec.isPartial ? [] : pod.spec.get("volumes").items()) {
          const claimName = volume.get("persistentVolumeClaim", "claimName");
          const name = claimName.scalar();
          const namespace = name === undefined ? undefined : namespaceOf(pod.owner);
          if (name === undefined || namespace === undefined) continue;

          const claim = `${namespace}/${name}`;
          for (const option of mountOptionsOf(mountsOf(volume), pod)) {
            addUser(claim, { name: context.objectLabel(), option });
            if (option !== NO_OPTION && option !== NOT_KNOWN)
              context.defer(claimName, decide.bind(undefined, claim, option));
          }
        }
      },
    };
  },
};

/** Like the kubelet, uses the labels of the containers that mount the volume and ignores containers without one. */
function mountOptionsOf(mounts: readonly Mount[], pod: Pod): string[] {
  if (mounts.length === 0) return [];

  const policy = pod.spec.get("securityContext", "seLinuxChangePolicy");
  if (policy.text() === "Recursive") return [NO_OPTION];
  const labels = mounts.map(({ container }) => securitySettingOf(container, pod, "seLinuxOptions"));
  const options = labels.filter((label) => label.get("level").scalar()).map(fileLabelOf);
  if (policy.isUnknown || labels.some(({ raw }) => holdsUnknown(raw))) return [NOT_KNOWN];
  return options.length === 0 ? [NO_OPTION] : [...new Set(options)];
}

/** A file's label takes only the user and the level from the process's. The order of categories does not matter. */
function fileLabelOf(options: Field): string {
  const [sensitivity = "", categories = ""] = options.get("level").scalar()?.split(":") ?? [];
  return [options.get("user").scalar() || "system_u", sensitivity, categories.split(",").sort().join()].join(":");
}
