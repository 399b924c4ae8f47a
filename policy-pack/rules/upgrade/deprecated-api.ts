import { type ApiLifecycle, apiLifecycle, existsIn, replacementApi } from "../../../lib/kubernetes/releases/apis";
import { callerIn, isControlPlane } from "../../../lib/kubernetes/api-callers";
import { isMap } from "../../../lib/util/field";
import type { Manifest } from "../../../lib/kubernetes/manifest";
import { formatMinor, type Minor } from "../../../lib/kubernetes/version";
import { notice, practice, type Outcome, type Rule } from "../../engine/rule";
import { callerValue, describeCalls } from "./shared/callers";
import { CustomDefinitions, placeOf, type Place } from "./shared/custom-definitions";

export const deprecatedApi: Rule = {
  id: "deprecated-api",
  docs: {
    summary: "Nothing uses an API version that the target has deprecated.",
    why:
      "A deprecated version still works on the target, and is what a later upgrade will remove. Good practice where " +
      "the cluster already has a better version to move to, and only ever advisory where it has none yet. Endpoints " +
      "that the control plane keeps for itself are not reported. A custom resource is judged by its " +
      "CustomResourceDefinition, if that is in the input or the cluster. With an audit log, each client that calls a " +
      "deprecated built-in API is named, other than the control plane.",
    fix: "Move to the version that the finding names. Fields may differ between versions, so check the object too.",
    dora: "Art. 7, 8(7) and 9(4)(f); RTS Art. 8(2)(a)(iii) and 10(4)",
  },
  create: ({ target, cluster }, context) => ({
    object(manifest) {
      const caller = callerIn(manifest);
      const type = caller ?? manifest;
      const { apiVersion, kind } = type;
      const lifecycle = apiLifecycle(apiVersion, kind);
      if (lifecycle?.deprecated === undefined || lifecycle.deprecated > target || !existsIn(lifecycle, target)) return;
      if (caller ? isControlPlane(caller) : kind === "Endpoints" && isManagedByControlPlane(manifest)) return;

      const today = successorOf(type, lifecycle, cluster.version ?? target);
      const later = successorOf(type, lifecycle, target);
      const removal = lifecycle.removed === undefined ? "" : `, and goes in ${formatMinor(lifecycle.removed)}`;
      context.report(manifest.root.get("apiVersion"), {
        value: caller ? callerValue(caller) : { apiVersion, kind },
        severity: today && !caller?.isAlwaysRefused ? "practice" : "notice",
        message: `${apiVersion} ${kind} is deprecated since ${formatMinor(lifecycle.deprecated)}${removal}.${caller ? ` ${describeCalls(caller)}` : ""}`,
        fix: today
          ? `Use ${today}.`
          : later
            ? `Use ${later} once the cluster is on ${formatMinor(target)}.`
            : `${formatMinor(target)} has no later version of it: plan to do without it, or to move when one comes.`,
      });
    },
    afterRules(manifest, origin) {
      const { apiVersion, group, kind, root } = manifest;
      if (!group.includes(".")) return;
      const definitions = CustomDefinitions.of(context);
      definitions.add(manifest, origin);
      // A cluster lists a custom resource in its preferred version, whichever it was written in.
      if (origin.isLive || apiLifecycle(apiVersion, kind)) return;
      const decide = customDeprecation.bind(undefined, definitions, `${kind}.${group}`, apiVersion, placeOf(origin));
      context.defer(root.get("apiVersion"), decide);
    },
  }),
};

function customDeprecation(all: CustomDefinitions, type: string, apiVersion: string, place: Place): Outcome {
  const { definitions } = all.candidatesFor(type, place);
  const versions = definitions.flatMap(({ served }) => served?.get(apiVersion) ?? []);
  if (versions.length === 0 || versions.some(({ isDeprecated }) => !isDeprecated)) return undefined;
  const message = "The CustomResourceDefinition of this kind has deprecated this version.";
  const hasBetter = definitions.some(({ served }) => [...(served?.values() ?? [])].some((one) => !one.isDeprecated));
  return hasBetter
    ? practice(message, "Use a version that the definition serves and has not deprecated.")
    : notice(message, "It serves no other version yet: plan to move when one comes.");
}

function successorOf(
  { apiVersion, kind }: Pick<Manifest, "apiVersion" | "kind">,
  lifecycle: ApiLifecycle,
  minor: Minor,
): string | undefined {
  if (kind === "Endpoints") return "discovery.k8s.io/v1 EndpointSlice";
  const replacement = replacementApi(apiVersion, kind, minor);
  if (replacement === undefined || replacement === apiVersion || !existsIn(lifecycle, minor)) return undefined;
  return lifecycle.renamedToKind ? `${replacement} ${lifecycle.renamedToKind}` : replacement;
}

/** The control plane creates Endpoints for itself and for each Service with a selector. Users cannot migrate those. */
function isManagedByControlPlane({ root }: Manifest): boolean {
  const metadata = root.get("metadata");
  const has = (map: string, key: string) => {
    const { raw } = metadata.get(map);
    return isMap(raw) && key in raw;
  };
  return (
    has("labels", "endpoints.kubernetes.io/managed-by") ||
    has("annotations", "endpoints.kubernetes.io/last-change-trigger-time") ||
    (metadata.get("name").raw === "kubernetes" && metadata.get("namespace").raw === "default")
  );
}
