import { apiLifecycle, replacementApi } from "../../../lib/kubernetes/releases/apis";
import type { Manifest } from "../../../lib/kubernetes/manifest";
import { formatMinor, type Minor } from "../../../lib/kubernetes/version";
import type { Rule } from "../../engine/rule";

export const removedApi: Rule = {
  id: "removed-api",
  docs: {
    summary: "No object or configuration file uses an API version that the target has removed.",
    why:
      "The API server refuses a removed version, so the next deployment fails, and a component that is given a " +
      "configuration file in one does not start. Only built-in kinds count: a custom resource is never judged by " +
      "its group. Mandatory.",
    fix: "Move to the version that the finding names. Fields may differ between versions, so check the object too.",
    dora: "Art. 7, 8(3), 8(7) and 9(4)(f); RTS Art. 10(4) and 17(1)(h)",
  },
  create: ({ target }, context) => ({
    object(manifest) {
      const { apiVersion, kind, root } = manifest;
      const { removed = Infinity, configFile } = apiLifecycle(apiVersion, kind) ?? {};
      if (removed > target) return;
      const consequence = configFile ? "can no longer read it" : "does not serve it";
      context.report(root.get("apiVersion"), {
        severity: "breaking",
        message: `${apiVersion} ${kind} was removed in ${formatMinor(removed)}, so ${formatMinor(target)} ${consequence}.`,
        fix: fixFor(manifest, target),
        value: { apiVersion, kind },
      });
    },
  }),
};

function fixFor({ apiVersion, group, kind }: Manifest, target: Minor): string {
  if (kind === "PodSecurityPolicy") return "Remove it, and label namespaces for Pod Security admission instead.";
  const replacement = replacementApi(apiVersion, kind, target);
  if (!replacement) return `Remove it: ${formatMinor(target)} has no such kind.`;
  if (group === "kubeadm.k8s.io")
    return `Convert it to ${replacement}: run \`kubeadm config migrate\` before the upgrade.`;
  const renamedTo = apiLifecycle(apiVersion, kind)?.renamedToKind;
  return `Use ${replacement}${renamedTo ? ` ${renamedTo}` : ""}.`;
}
