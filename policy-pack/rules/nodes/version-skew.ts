import { MAX_NODE_SKEW } from "../../../lib/kubernetes/releases/support";
import type { Field } from "../../../lib/util/field";
import { parseImageReference } from "../../../lib/kubernetes/image-reference";
import { Kind } from "../../../lib/kubernetes/kinds";
import { anyKindOf, isKind, type Manifest } from "../../../lib/kubernetes/manifest";
import { componentRunBy, type Component } from "../../../lib/kubernetes/command-lines";
import { statementsMatching } from "./shared/script-statements";
import { formatMinor, parseMinor, type Minor } from "../../../lib/kubernetes/version";
import type { Outcome, Rule } from "../../engine/rule";

type Part = Component | "the control plane" | "kubectl";

/** How many minors each part may be behind the target. For the API server, that is the one step of an upgrade. */
const MAY_LAG: Readonly<Record<Part, number>> = {
  "the control plane": 1,
  "kube-apiserver": 1,
  "kube-controller-manager": 1,
  "kube-scheduler": 1,
  kubectl: 1,
  "kube-proxy": MAX_NODE_SKEW,
  kubelet: MAX_NODE_SKEW,
};

/** It matches from the start of a command, so that a long line is searched only once. */
const INSTALLS_KUBELET =
  /(?:^|[;&|])(?=[^;&|]*\b(?:apt|dnf|yum|zypper)\b)(?=[^;&|]*\binstall\b)[^;&|]*\bkubelet[=-]["']?(1\.\d+)\b/;

const INSTALLS_K3S = /\bINSTALL_(?:K3S|RKE2)_(?:VERSION|CHANNEL)=["']?v(1\.\d+)\b/;
/** An agent runs no control plane. */
const JOINS_AS_AGENT = /\bK3S_URL=|\bagent\b/;

export const versionSkew: Rule = {
  id: "version-skew",
  docs: {
    summary: "Every component's version is one that can work with the target.",
    why:
      "The control plane moves one minor at a time. A kubelet or kube-proxy may be up to three minors behind it and " +
      "never ahead, so an old node pool blocks the upgrade. Versions are read from Nodes, component images, the " +
      "configuration of kubeadm, kind, Cluster API and the distributions, and scripts that install the kubelet, k3s " +
      "or RKE2. Mandatory. A kubectl image more than one minor from the target is reported as good practice.",
    fix: "Upgrade the part that lags first, or choose a nearer target and get there one minor at a time.",
    dora: "Art. 7, 8(7) and 9(4)(f); RTS Art. 10(4) and 17(1)(h)",
  },
  create({ target }, context) {
    const checkVersion = (field: Field, part: Part, version = field.scalar()) => {
      const outcome = skewProblem(part, parseMinor(version ?? ""), target);
      context.report(field, outcome && { ...outcome, value: { part, version } });
    };
    return {
      understands: (manifest) => versionsIn(manifest).some(([field]) => field.raw != null),
      concerns: (type) =>
        type.group.endsWith("cluster.x-k8s.io") ||
        anyKindOf(Kind.Node, Kind.ClusterConfiguration, Kind.KindCluster)(type),
      object(manifest) {
        for (const [field, part] of versionsIn(manifest)) checkVersion(field, part);
        if (!isKind(manifest, Kind.KindCluster)) return;
        for (const node of manifest.root.get("nodes").items()) {
          const image = node.get("image");
          checkVersion(
            image,
            node.get("role").text() === "worker" ? "kubelet" : "the control plane",
            parseImageReference(image.text() ?? "")?.tag ?? "",
          );
        }
      },
      container(container) {
        const image = container.get("image");
        const component = componentRunBy(container);
        if (!component && image.isUnknown) return;
        const { repository = "", tag = "" } = parseImageReference(image.text() ?? "") ?? {};
        const part = component ?? (/(?:^|\/)kubectl$/.test(repository) ? "kubectl" : undefined);
        if (part) checkVersion(image, part, tag);
      },
      script(script) {
        for (const { field, match } of statementsMatching(script, INSTALLS_KUBELET))
          checkVersion(field, "kubelet", match[1]);
        const installs = statementsMatching(script, INSTALLS_K3S);
        const part = installs.length > 0 && JOINS_AS_AGENT.test(script.text() ?? "") ? "kubelet" : "the control plane";
        for (const { field, match } of installs) checkVersion(field, part, match[1]);
      },
    };
  },
};

function versionsIn(manifest: Manifest): [Field, Part][] {
  const { root, group, kind } = manifest;
  if (isKind(manifest, Kind.Node)) return [[root.get("status", "nodeInfo", "kubeletVersion"), "kubelet"]];
  if (isKind(manifest, Kind.ClusterConfiguration)) return [[root.get("kubernetesVersion"), "the control plane"]];
  if (group === "controlplane.cluster.x-k8s.io") return [[root.get("spec", "version"), "the control plane"]];
  if (group !== "cluster.x-k8s.io") return [];
  if (kind === "Cluster") return [[root.get("spec", "topology", "version"), "the control plane"]];
  return [
    [kind === "Machine" ? root.get("spec", "version") : root.get("spec", "template", "spec", "version"), "kubelet"],
  ];
}

function skewProblem(part: Part, minor: Minor | undefined, target: Minor): Outcome {
  const oldest = target - MAY_LAG[part];
  const newest = part === "kubectl" ? target + 1 : target;
  if (minor === undefined || (minor >= oldest && minor <= newest)) return undefined;
  return {
    severity: part === "kubectl" ? "practice" : "breaking",
    message: `This is ${part} at ${formatMinor(minor)}, and the target ${formatMinor(target)} takes ${formatMinor(oldest)} to ${formatMinor(newest)}.`,
    fix: minor < oldest ? `Bring it to ${formatMinor(oldest)} first.` : "Use an earlier version, or raise the target.",
  };
}
