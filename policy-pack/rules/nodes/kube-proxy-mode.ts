import type { Field } from "../../../lib/util/field";
import { Kind } from "../../../lib/kubernetes/kinds";
import { anyKindOf, isKind } from "../../../lib/kubernetes/manifest";
import type { Rule } from "../../engine/rule";

export const kubeProxyMode: Rule = {
  id: "kube-proxy-mode",
  docs: {
    summary: "kube-proxy runs in a mode that has a future, and that mode is stated.",
    why:
      "IPVS mode is deprecated since 1.35. Upstream plans to turn it off in 1.40 and delete it in 1.43, and moving a " +
      "live cluster takes time, so it is mandatory in every profile until excepted. So is a mode that the target " +
      "does not have. Leaving the mode empty is reported as good practice for targets from 1.37, because the " +
      "default is planned to change from iptables to nftables in 1.40.",
    fix:
      "Set `mode: nftables` (kernel 5.13 or later), or `iptables`. With nftables, NodePorts answer only on the " +
      "node's primary addresses and not on localhost, and the network plugin must support the mode.",
    dora: "Art. 7, 8(7) and 9(4)(f); RTS Art. 8(2)(a)(iii) and 10(4)",
  },
  create({ target }, context) {
    const modern = target >= 31 ? "nftables" : "iptables";

    function checkMode(field: Field, modes = ["", "iptables", "nftables", "kernelspace"]): void {
      const mode = field.text();
      if (mode === undefined || modes.includes(mode)) return;
      context.report(field, {
        severity: "breaking",
        message:
          mode === "ipvs"
            ? "kube-proxy runs in IPVS mode, which is deprecated since 1.35, planned to be off in 1.40 and gone in 1.43."
            : "kube-proxy has no such mode, and will not start.",
        fix: `Set the mode to ${modern}.`,
      });
    }

    return {
      concerns: anyKindOf(Kind.KindCluster, Kind.KubeProxyConfiguration),
      object(manifest) {
        const { root } = manifest;
        if (isKind(manifest, Kind.KindCluster))
          checkMode(root.get("networking", "kubeProxyMode"), ["", "iptables", "nftables", "none"]);
        if (!isKind(manifest, Kind.KubeProxyConfiguration)) return;
        const mode = root.get("mode");
        checkMode(mode);
        if (target >= 37 && (mode.isAbsent || mode.text() === "")) {
          context.report(mode, {
            severity: "practice",
            message: "kube-proxy's mode is left to a default that is planned to change in 1.40.",
            fix: "Set the mode to nftables, or to iptables to keep today's behaviour.",
          });
        }
      },
      commandLine({ component, flags }) {
        if (component !== "kube-proxy") return;
        for (const { name, value } of flags)
          if (name === "proxy-mode" && !value.text()?.includes("$")) checkMode(value);
      },
    };
  },
};
