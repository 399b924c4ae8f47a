import {
  isBefore,
  oldestSupportedContainerd,
  SUPPORTS_CRI_V1,
  type Series,
} from "../../../lib/kubernetes/releases/container-runtimes";
import type { Field } from "../../../lib/util/field";
import { Kind } from "../../../lib/kubernetes/kinds";
import { anyKindOf, isKind } from "../../../lib/kubernetes/manifest";
import { statementsMatching } from "./shared/script-statements";
import { formatMinor, type Minor } from "../../../lib/kubernetes/version";
import type { Outcome, Problem, Rule } from "../../engine/rule";

const UPGRADE =
  "Move the node to containerd 2.3, the long-term release, or to the CRI-O of the same minor as Kubernetes.";

const DOCKERSHIM: Problem = {
  severity: "breaking",
  message: "This is dockershim's socket. Nothing has served it since 1.24, so the kubelet will not start.",
  fix: "Use unix:///run/containerd/containerd.sock, or cri-dockerd's socket.",
};

const INSTALLS_CONTAINERD =
  /(?:^|[;&|])(?=[^;&|]*\binstall\b)[^;&|]*\bcontainerd(?:\.io)?[=-]["']?(\d+)\.(\d+)|\/containerd\/releases\/download\/v(\d+)\.(\d+)/;

export const containerRuntime: Rule = {
  id: "container-runtime",
  docs: {
    summary: "Nodes run a container runtime that the target works with.",
    why:
      "Mandatory: dockershim's socket, and a runtime too old to speak the kubelet's protocol. Good practice: a " +
      "containerd that its makers do not support on the target, which from 1.36 is anything before 2.2. " +
      "Versions are read from Nodes and from scripts that install containerd.",
    fix: `${UPGRADE} Drain the node first, and note that containerd 2 renamed the tables of its configuration.`,
    dora: "Art. 7, 8(7) and 9(4)(f); RTS Art. 10(4) and 17(1)(h)",
  },
  create({ target }, context) {
    const checkSocket = (socket: Field) =>
      context.report(socket, /\/dockershim(?:\.sock)?$/.test(socket.text() ?? "") ? DOCKERSHIM : undefined);
    return {
      concerns: anyKindOf(Kind.KubeletConfiguration, Kind.InitConfiguration, Kind.JoinConfiguration, Kind.Node),
      object(manifest) {
        const { root } = manifest;
        if (isKind(manifest, Kind.KubeletConfiguration)) checkSocket(root.get("containerRuntimeEndpoint"));
        else if (isKind(manifest, Kind.InitConfiguration) || isKind(manifest, Kind.JoinConfiguration))
          checkSocket(root.get("nodeRegistration", "criSocket"));
        else if (isKind(manifest, Kind.Node)) {
          const runtime = root.get("status", "nodeInfo", "containerRuntimeVersion");
          const [, name, major, minor] = /^(containerd|cri-o):\/\/v?(\d+)\.(\d+)/.exec(runtime.text() ?? "") ?? [];
          if (name === "containerd" || name === "cri-o")
            context.report(runtime, checkRuntimeVersion(name, [Number(major), Number(minor)], target));
        }
      },
      commandLine({ component, flags }) {
        for (const { name, value } of flags)
          if (component === "kubelet" && name === "container-runtime-endpoint") checkSocket(value);
      },
      script(script) {
        for (const { field, match } of statementsMatching(script, INSTALLS_CONTAINERD)) {
          const [major, minor] = [Number(match[1] ?? match[3]), Number(match[2] ?? match[4])];
          const outcome = checkRuntimeVersion("containerd", [major, minor], target);
          context.report(field, outcome && { ...outcome, value: { major, minor } });
        }
      },
    };
  },
};

function checkRuntimeVersion(name: "containerd" | "cri-o", series: Series, target: Minor): Outcome {
  const runtime = `${name} ${series.join(".")}`;
  if (isBefore(series, SUPPORTS_CRI_V1[name])) {
    return {
      severity: "breaking",
      message: `${runtime} does not speak CRI v1, so the kubelet will not start.`,
      fix: UPGRADE,
    };
  }
  const oldest = oldestSupportedContainerd(target);
  if (name !== "containerd" || !isBefore(series, oldest)) return undefined;
  const message = `${runtime} is not supported on ${formatMinor(target)}, which takes ${oldest.join(".")} or later.`;
  return { severity: "practice", message, fix: UPGRADE };
}
