import { apiLifecycle, existsIn, replacementApi, type ApiLifecycle } from "../../../lib/kubernetes/releases/apis";
import { FEATURE_GATES, type GateSettings } from "../../../lib/kubernetes/releases/feature-gates";
import { FieldIndex } from "../../../lib/util/field-index";
import { GATED_KINDS, gatedFieldsOf, type GatedField } from "../../../lib/kubernetes/releases/gated-fields";
import { type Field, isMap } from "../../../lib/util/field";
import type { Manifest } from "../../../lib/kubernetes/manifest";
import type { Pod } from "../../../lib/kubernetes/pods";
import { formatMinor, type Minor } from "../../../lib/kubernetes/version";
import { breaking, type Problem, type Rule } from "../../engine/rule";

interface Cluster {
  readonly minor: Minor;
  readonly gates: GateSettings;
  /** The release that the cluster is being upgraded to. */
  readonly target: Minor;
}

interface MissingField extends GatedField {
  readonly problem: Problem;
}

export const unavailableFeature: Rule = {
  id: "unavailable-feature",
  docs: {
    summary: "Nothing uses an API or a field that the cluster does not have today.",
    why:
      "The API server drops a field whose feature gate is off and accepts the rest, so a pod can run without its " +
      "user namespace or its certificate while the deployment succeeds. This rule is judged against " +
      "`cluster.version` and `cluster.featureGates`, and against the target only when no version is stated. A field " +
      "or an API that is too new, or whose gate is off, is mandatory, and so is a field that the target has " +
      "deleted. An API that needs only `--runtime-config`, which cannot be seen from here, is only ever advisory.",
    fix:
      "Upgrade first, or do without the feature. If the cluster does have the gate on, say so under " +
      "`cluster.featureGates` in `plimsoll.yaml`.",
    dora: "Art. 7 and 9(4)(e); RTS Art. 11(2)(b) and 17(1)(a)",
  },
  create({ target, cluster: { version, featureGates } }, context) {
    const cluster = { minor: version ?? target, gates: featureGates, target };
    let podFields: FieldIndex<MissingField> | undefined;
    const specFields = new Map<ApiLifecycle, FieldIndex<MissingField>>();

    function reportIfUsed(field: Field, missing: MissingField): boolean {
      const used = needsGate(field, missing);
      if (used) context.report(field, missing.problem);
      return used;
    }

    return {
      object(manifest) {
        const { apiVersion, kind, root } = manifest;
        const lifecycle = apiLifecycle(apiVersion, kind);
        if (!lifecycle) return;
        const problem = apiProblem(manifest, lifecycle, cluster);
        if (problem) context.report(root.get("apiVersion"), problem);
        if (problem?.severity === "breaking" || kind === "Pod") return;
        let fields = specFields.get(lifecycle);
        if (!fields) specFields.set(lifecycle, (fields = indexMissing(gatedFieldsOf(apiVersion, kind), cluster)));
        fields.walk(root.get("spec"), reportIfUsed);
      },
      pod(pod) {
        podFields ??= indexMissing(gatedFieldsOf("v1", "Pod"), cluster);
        if (isPodSpec(pod)) podFields.walk(pod.spec, reportIfUsed);
      },
    };
  },
};

/** An operator's own spec may list containers too, and then its `resources` are not a pod's. */
function isPodSpec({ spec, owner }: Pod): boolean {
  return !spec.isPartial || owner.root.isPartial || /template$/i.test(String(spec.parent?.key));
}

function needsGate(field: Field, { only, except }: GatedField): boolean {
  if (!field.isPresent) return false;
  const { raw } = field;
  if (only) return only.includes(raw);
  const isEmpty = Array.isArray(raw) ? raw.length === 0 : isMap(raw) && Object.keys(raw).length === 0;
  return !isEmpty && !except?.includes(raw);
}

function indexMissing(fields: readonly GatedField[], cluster: Cluster): FieldIndex<MissingField> {
  return new FieldIndex(
    fields.flatMap((field) => {
      const problem = fieldProblem(field, cluster);
      return problem ? [{ ...field, problem }] : [];
    }),
  );
}

function fieldProblem({ gate, since, deleted, only, refused }: GatedField, cluster: Cluster) {
  const { minor } = cluster;
  const release = `Kubernetes ${formatMinor(minor)}`;
  const what = only ? "this value" : "this field";
  if (deleted && deleted.in <= cluster.target) {
    return breaking(
      `Kubernetes deleted ${what} in ${formatMinor(deleted.in)}.`,
      deleted.for ? `Use ${deleted.for} from that release on.` : "Remove it before the upgrade.",
    );
  }
  const arrives = since ?? FEATURE_GATES.history(gate)[0]?.since ?? 0;
  if (minor < arrives) {
    return breaking(
      `${release} does not have ${what}, which arrives in ${formatMinor(arrives)}.`,
      upgradeAdvice(gate, arrives),
    );
  }
  const consequence = refused ? `refuses ${what}` : `drops ${what} without an error`;
  return gateProblem(gate, cluster, `${release} ${consequence}`);
}

function apiProblem({ apiVersion, kind }: Manifest, lifecycle: ApiLifecycle, cluster: Cluster): Problem | undefined {
  const { introduced = 0, configFile, servedByDefault } = lifecycle;
  // A configuration file is read by the programs of the release that is being installed.
  const minor = configFile ? cluster.target : cluster.minor;

  if (minor < introduced) {
    const older = replacementApi(apiVersion, kind, minor);
    return breaking(
      `Kubernetes ${formatMinor(minor)} does not have ${apiVersion} ${kind}, which arrives in ${formatMinor(introduced)}.`,
      `Upgrade to ${formatMinor(introduced)} first, or ${older ? `use ${older}` : "do without it"}.`,
    );
  }
  if (!existsIn(lifecycle, minor)) return undefined;

  const gates = GATED_KINDS.get(kind) ?? [];
  for (const gate of gates) {
    const problem = gateProblem(gate, cluster, `Kubernetes ${formatMinor(minor)} does nothing with a ${kind}`);
    if (problem) return problem;
  }
  // A user who turned the gate on is assumed to have enabled the API too.
  if (servedByDefault || gates.some((gate) => cluster.gates[gate])) return undefined;
  const best = replacementApi(apiVersion, kind, minor) ?? apiVersion;
  const flag = `--runtime-config=${apiVersion}=true`;
  return {
    severity: "notice",
    message: `Kubernetes ${formatMinor(minor)} serves ${apiVersion} only when asked to.`,
    fix: apiLifecycle(best, kind)?.servedByDefault ? `Use ${best}.` : `Check that the API server runs with ${flag}.`,
  };
}

function gateProblem(gate: string, { minor, gates }: Cluster, consequence: string): Problem | undefined {
  if (!FEATURE_GATES.state(gate, minor) || FEATURE_GATES.isEnabled(gate, minor, gates)) return undefined;
  const onFrom = FEATURE_GATES.next(gate, minor, (state) => state.default);
  return {
    severity: "breaking",
    message: `${consequence}, because the feature gate ${gate} is off.`,
    fix:
      `Turn ${gate} on in the cluster and list it under cluster.featureGates, or ` +
      `${onFrom ? `upgrade to ${formatMinor(onFrom)} first` : "do without the feature"}.`,
  };
}

function upgradeAdvice(gate: string, arrives: Minor): string {
  const onFrom = FEATURE_GATES.isEnabled(gate, arrives)
    ? arrives
    : FEATURE_GATES.next(gate, arrives, (state) => state.default);
  return onFrom
    ? `Upgrade to ${formatMinor(onFrom)} first, or do without it.`
    : `Upgrade to ${formatMinor(arrives)} and turn on the feature gate ${gate} first, or do without it.`;
}
