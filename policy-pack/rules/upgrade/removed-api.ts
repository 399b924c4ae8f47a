import { apiLifecycle, replacementApi } from "../../../lib/kubernetes/releases/apis";
import { callerIn, isControlPlane, type ApiCaller } from "../../../lib/kubernetes/api-callers";
import { STORED_RELEASE, takesPrecedence, type StoredRelease } from "../../../lib/kubernetes/helm-release";
import { isKind, type Manifest } from "../../../lib/kubernetes/manifest";
import { formatMinor, type Minor } from "../../../lib/kubernetes/version";
import type { Field } from "../../../lib/util/field";
import type { Problem, Rule } from "../../engine/rule";
import { callerValue, describeCalls } from "./shared/callers";

export const removedApi: Rule = {
  id: "removed-api",
  docs: {
    summary: "No object or configuration file uses an API version that the target has removed.",
    why:
      "The API server refuses a removed version, so the next deployment fails, and a component that is given a " +
      "configuration file in one does not start. Only built-in kinds count: a custom resource is never judged by " +
      "its group. A release that Helm has stored counts too, since `helm upgrade` fails if the manifest of the " +
      "revision that it starts from has such a version. So does a client that an audit log shows calling one. " +
      "Mandatory, except for the control plane's own calls and for calls that the server already refuses.",
    fix: "Move to the version that the finding names. Fields may differ between versions, so check the object too.",
    dora: "Art. 7, 8(3), 8(7) and 9(4)(f); RTS Art. 10(4) and 17(1)(h)",
  },
  create({ target }, context) {
    /** For each Helm release, the revision that an upgrade would start from. */
    const current = new Map<string, StoredRelease>();
    const ifCurrent = (release: StoredRelease, problem: Problem) => {
      const newest = current.get(release.id);
      return newest && takesPrecedence(newest, release) ? undefined : problem;
    };

    function checkRelease(root: Field): void {
      const release = root.raw as StoredRelease;
      const other = current.get(release.id);
      if (!other || takesPrecedence(release, other)) current.set(release.id, release);
      for (const type of release.types) {
        const { removed = Infinity } = apiLifecycle(type.apiVersion, type.kind) ?? {};
        if (removed <= target)
          context.defer(root, ifCurrent.bind(undefined, release, inRelease(type, removed, target)));
      }
    }

    return {
      object(manifest) {
        const { apiVersion, kind, root } = manifest;
        if (isKind(manifest, STORED_RELEASE) && apiVersion === "") return checkRelease(root);
        const caller = callerIn(manifest);
        if (caller) return context.report(root, inCalls(caller, target));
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
    };
  },
};

function inRelease({ apiVersion, kind }: StoredRelease["types"][number], removed: Minor, target: Minor): Problem {
  const replacement = replacementApi(apiVersion, kind, target);
  return {
    severity: "breaking",
    message: `The manifest that Helm stored for this release has ${apiVersion} ${kind}, which was removed in ${formatMinor(removed)}, so \`helm upgrade\` fails from then on, whatever the new chart holds.`,
    fix:
      `Before the cluster reaches ${formatMinor(removed)}, run \`helm upgrade\` with a chart that ${replacement ? `uses ${replacement}` : "leaves it out"}. ` +
      "After that, first run the plugin `helm mapkubeapis` on the release, with `--mapfile` if its own list lacks this version.",
    value: { apiVersion, kind },
  };
}

function inCalls(caller: ApiCaller, target: Minor): Problem | undefined {
  const { apiVersion, kind, isAlwaysRefused } = caller;
  const { removed = Infinity } = apiLifecycle(apiVersion, kind) ?? {};
  if (removed > target) return undefined;
  const message = `${apiVersion} ${kind} was removed in ${formatMinor(removed)}, so ${formatMinor(target)} does not serve it. ${describeCalls(caller)}`;
  const value = callerValue(caller);
  if (isControlPlane(caller))
    return { severity: "notice", message, fix: "Nothing, if it is the control plane: the upgrade replaces it.", value };
  const replacement = replacementApi(apiVersion, kind, target);
  const fix = `Change or upgrade the client, so that it ${replacement ? `calls ${replacement}` : "does without this API"}.`;
  return isAlwaysRefused
    ? { severity: "notice", message: `${message} The server already refused each of them.`, fix, value }
    : { severity: "breaking", message, fix, value };
}

function fixFor({ apiVersion, group, kind }: Manifest, target: Minor): string {
  if (kind === "PodSecurityPolicy") return "Remove it, and label namespaces for Pod Security admission instead.";
  const replacement = replacementApi(apiVersion, kind, target);
  if (!replacement) return `Remove it: ${formatMinor(target)} has no such kind.`;
  if (group === "kubeadm.k8s.io")
    return `Convert it to ${replacement}: run \`kubeadm config migrate\` before the upgrade.`;
  const renamedTo = apiLifecycle(apiVersion, kind)?.renamedToKind;
  return `Use ${replacement}${renamedTo ? ` ${renamedTo}` : ""}.`;
}
