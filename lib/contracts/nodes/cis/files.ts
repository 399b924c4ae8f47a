import type { NodeFile, NodeFileRole } from "../facts";
import {
  notApplicable,
  passIf,
  undetermined,
  type Control,
  type ControlOutcome,
  type NodeObservation,
} from "./control";

export const FILE_CONTROLS: readonly Control[] = [
  ...modeAndOwner(["4.1.1", "4.1.2"], "the kubelet's unit and its drop-ins", "kubelet-unit", 0o600),
  ...modeAndOwner(["4.1.3", "4.1.4"], "kube-proxy's kubeconfig", "kube-proxy-kubeconfig", 0o600),
  ...modeAndOwner(["4.1.5", "4.1.6"], "the kubelet's kubeconfig", "kubelet-kubeconfig", 0o600),
  ...modeAndOwner(["4.1.7", "4.1.8"], "the kubelet's client CA file", "client-ca", 0o644),
  ...modeAndOwner(["4.1.9", "4.1.10"], "the kubelet's configuration files", "kubelet-config", 0o600),
];

function modeAndOwner(
  [modeId, ownerId]: [string, string],
  what: string,
  role: NodeFileRole,
  maxMode: number,
): Control[] {
  const each = (property: "mode" | "owner", passes: (value: string) => boolean) => (observed: NodeObservation) => {
    const files = filesOf(role, observed);
    if (!Array.isArray(files)) return files;
    const wrong = files.filter((file) => !passes(file[property]));
    const shown = (wrong.length > 0 ? wrong : files).map((file) => `${file.path} has ${property} ${file[property]}`);
    return passIf(wrong.length === 0, shown.join("; "));
  };
  return [
    {
      id: modeId,
      title: `The mode of ${what} allows no more than ${maxMode.toString(8)}`,
      evaluate: each("mode", (mode) => (Number.parseInt(mode, 8) & ~maxMode) === 0),
    },
    { id: ownerId, title: `Root owns ${what}`, evaluate: each("owner", (owner) => owner === "root:root") },
  ];
}

/** The files with this role, or the outcome that explains why there are none. */
function filesOf(role: NodeFileRole, { facts, config }: NodeObservation): NodeFile[] | ControlOutcome {
  if (!facts?.files) return undetermined("The host's files were not inspected");
  const files = facts.files.filter((file) => file.role === role);
  if (role === "kube-proxy-kubeconfig" && files.length === 0)
    return notApplicable("No kubeconfig of kube-proxy was found on the host's disk");

  // The host reads this path from files that may have changed since the kubelet started.
  const inUse = role === "client-ca" ? config?.get("authentication", "x509", "clientCAFile").text() : undefined;
  if (inUse !== undefined && !files.some(({ path }) => path === inUse))
    return undetermined(`The kubelet uses ${inUse}, which was not inspected`);
  return files.length > 0 ? files : undetermined("No such file was found on the host");
}
