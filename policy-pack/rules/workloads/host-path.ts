import { posix } from "node:path";
import type { Field } from "../../../lib/util/field";
import { Kind } from "../../../lib/kubernetes/kinds";
import { anyKindOf } from "../../../lib/kubernetes/manifest";
import { isPartOfNode, type Pod } from "../../../lib/kubernetes/pods";
import { indexMounts, type Mount } from "../../../lib/kubernetes/volume-mounts";
import type { Problem, Rule } from "../../engine/rule";
import { hostPathValues } from "../shared/volume-baseline-values";
import { nodeAgentAt, partOfAgent } from "./shared/node-agent";

export const hostPath: Rule = {
  id: "host-path",
  docs: {
    summary: "No pod mounts a part of the node that gives the node away, and few mount any.",
    why:
      "A pod that mounts the node's root, a runtime socket, the kubelet's files or the cluster's keys controls the " +
      "node or every pod on it, even read-only, and one that can write to a system folder does too. Those are " +
      "mandatory, in pods and in PersistentVolumes. Any other hostPath ties the pod to a node and escapes its " +
      "quota, and is reported as good practice. Static pods and kube-system's kube-proxy need the node's files, " +
      "so there only the root and runtime sockets are reported.",
    fix:
      "Use an emptyDir, a ConfigMap or a PersistentVolumeClaim. A node agent that needs the host should mount the " +
      "narrowest path, read-only, under an exception.",
    dora: "Art. 9(2); RTS Art. 11(2)(b)",
  },
  create: (_settings, context) => ({
    pod(pod) {
      const volumes = pod.spec
        .get("volumes")
        .items()
        .filter((volume) => volume.get("hostPath").isPresent);
      if (volumes.length === 0) return;
      const [mountsOf, valueOf, needsHostFiles] = [indexMounts(pod), hostPathValues(pod), isPartOfNode(pod)];
      const agent = nodeAgentAt(pod);
      const fix = agent || pod.isStatic ? FIX_FOR_AGENT : FIX;
      for (const volume of volumes) {
        const path = volume.get("hostPath", "path");
        const risk = checkPath(path, () => mountsOf(volume).some((mount) => isWritable(mount, pod)), needsHostFiles);
        if (!risk) continue;
        const partOf = agent && partOfAgent(agent, "host-path", risk.privilege);
        context.report(path, { ...risk, fix, value: valueOf(volume), partOf });
      }
    },
    concerns: anyKindOf(Kind.PersistentVolume),
    object(manifest) {
      const path = manifest.root.get("spec", "hostPath", "path");
      const risk = checkPath(path, () => true, false);
      context.report(path, risk && { ...risk, fix: FIX_FOR_VOLUME });
    },
  }),
};

/** Each of these is exposed by a mount of itself or of any folder above it. */
const SOCKETS = [
  "/run/containerd/containerd.sock",
  "/run/crio/crio.sock",
  "/run/docker.sock",
  "/run/cri-dockerd.sock",
  "/run/dockershim.sock",
  "/run/k3s/containerd/containerd.sock",
];
const CREDENTIALS = [
  "/etc/kubernetes/pki",
  "/etc/kubernetes/admin.conf",
  "/etc/kubernetes/kubelet.conf",
  "/etc/shadow",
  "/etc/ssh",
  "/root/.ssh",
  "/root/.kube",
  "/var/lib/kubelet/pki",
  "/var/lib/kubelet/pods",
  "/var/lib/etcd",
  "/var/lib/containerd",
];
/** Writing in or above one of these runs code on the node. */
const SYSTEM_FOLDERS = [
  "/bin",
  "/boot",
  "/etc",
  "/lib",
  "/lib64",
  "/proc",
  "/root",
  "/sbin",
  "/sys",
  "/usr",
  "/var/spool/cron",
  "/run/systemd",
];
/** These are mounted without `readOnly` out of habit, and hold nothing that the node runs. */
const HARMLESS = ["/etc/localtime", "/etc/timezone", "/usr/share/zoneinfo"];

const FIX = "Use an emptyDir, a ConfigMap or a PersistentVolumeClaim, or record an exception for a node agent.";
const FIX_FOR_AGENT = "For its host paths, record an exception for host-path with this workload as its scope.";
const FIX_FOR_VOLUME = "Use a CSI driver, or a `local` volume on a disk of its own, or record an exception.";

/** `privilege` names the access in the list of what a node agent needs. */
type Risk = Pick<Problem, "severity" | "message"> & { readonly privilege: string };

function checkPath(field: Field, isWritable: () => boolean, needsHostFiles: boolean): Risk | undefined {
  const given = field.text();
  if (given === undefined) return undefined;
  const path = posix.resolve("/", given).replace(/^\/var\/run(?=\/|$)/, "/run");
  const opens = (what: string, privilege: string): Risk => ({
    severity: "breaking",
    message: `This hostPath ${what}.`,
    privilege,
  });

  if (path === "/") return opens("is the node's root (/), so the pod controls the node", "the node's root folder");
  if (SOCKETS.some((socket) => contains(path, socket)))
    return opens(
      "exposes the container runtime's socket, so the pod controls the node",
      "the container runtime's socket",
    );
  if (needsHostFiles) return undefined;
  if (CREDENTIALS.some((secret) => contains(path, secret) || contains(secret, path))) {
    return opens("exposes the node's credentials or other pods' data", "the node's credentials or other pods' data");
  }
  const isSystem = SYSTEM_FOLDERS.some((folder) => contains(folder, path) || contains(path, folder)) || path === "/dev";
  if (isSystem && !HARMLESS.some((folder) => contains(folder, path)) && isWritable()) {
    return opens(
      "is a system folder and is mounted writable, so the pod can run code on the node",
      "write access to a system folder",
    );
  }
  return {
    severity: "practice",
    message: "A hostPath ties the pod to one node and escapes its storage quota.",
    privilege: "hostPath volumes",
  };
}

function contains(folder: string, path: string): boolean {
  return path === folder || path.startsWith(`${folder}/`);
}

function isWritable({ mount }: Mount, { owner }: Pod): boolean {
  const readOnly = mount.get("readOnly");
  // A wrapped object may be completed by patches, but its mounts are as they were written.
  const isUnset = owner.root.path === "" ? readOnly.isAbsent : readOnly.raw == null;
  return isUnset || readOnly.boolean() === false;
}
