// Two parts of the input are rivals if they cannot be in one cluster, or are by convention not meant to be.
import { dirname } from "node:path";
import { ENFORCE_LABEL } from "../../../lib/kubernetes/pod-security/levels";
import { Multimap } from "../../../lib/util/multimap";
import { textAt } from "../../../lib/util/raw-values";
import { environmentOf } from "../../../policy-pack/inputs/gitops/environment";
import { deployerKindOf } from "../../../policy-pack/inputs/gitops/kinds";
import { keyOf, namesOf, type Values } from "../../../policy-pack/inputs/gitops/objects";

/** What one root puts in one cluster. */
export interface Unit {
  /** The root's file or folder, from the top of the repository. */
  readonly path: string;
  readonly isFile: boolean;
  /** It is below a kustomization or a chart that does not list it, so it may not be deployed at all. */
  readonly isUnlisted: boolean;
  /** Set if the objects are sent to a cluster that has a name of its own. */
  readonly destination: string | undefined;
  readonly isGitOps: boolean;
  /** It is a folder of plain files, which only its objects can tell from another. */
  readonly isPlain?: boolean;
  readonly objects: readonly Values[];
  /** The real paths of the files that its workloads are built from. */
  readonly workloadFiles: readonly string[];
}

export const isWorkload = ({ kind }: Values) =>
  typeof kind === "string" && /^(?:Deployment|(?:Stateful|Daemon|Replica)Set|(?:Cron)?Job|Pod|Rollout)$/.test(kind);

/** Units that claim the same thing are rivals unless their variants are equal. */
interface Claim {
  readonly unit: Unit;
  readonly variant: () => unknown;
}

export function findRivals(units: readonly Unit[]): Map<Unit, Set<Unit>> {
  const claims = new Multimap<Claim>();
  for (const unit of units) {
    // Such a root is judged apart in any case, and must not divide what is deployed.
    if (unit.isUnlisted && unit.destination === undefined) continue;
    for (const object of unit.objects) {
      const variant = variantOf(object, unit);
      if (variant) claims.add(keyOf(object.kind, namesOf(object)), { unit, variant });
    }
    // Overlays on one base are siblings, even if they give its objects other names or namespaces.
    const folder = unit.isFile ? dirname(unit.path) : unit.path;
    for (const file of unit.workloadFiles) claims.add(`file ${file}`, { unit, variant: () => folder });
    const environment = unit.destination === undefined && !unit.isPlain ? environmentOf(unit.path) : undefined;
    if (environment) claims.add(`folder ${environment.parent}`, { unit, variant: () => environment.name });
  }

  const rivals = new Map(units.map((unit) => [unit, new Set<Unit>()]));
  const ids = new Map(units.map((unit, index) => [unit, index]));
  const compared = new Set<string>();
  for (const [, all] of claims.entries()) {
    if (all.length < 2) continue;
    const numbers = new Map<unknown, number>();
    const variants = all.map(({ variant }) => {
      const value = variant();
      return numbers.get(value) ?? numbers.set(value, numbers.size).size - 1;
    });
    // Siblings usually clash on many objects in the same way.
    const pattern = all.map(({ unit }, index) => `${ids.get(unit) ?? 0}:${variants[index] ?? 0}`).join();
    if (numbers.size === 1 || compared.has(pattern)) continue;
    compared.add(pattern);
    for (const [a, { unit }] of all.entries())
      for (const [b, other] of all.entries())
        if (variants[a] !== variants[b] && other.unit !== unit) rivals.get(unit)?.add(other.unit);
  }
  return rivals;
}

/** Parts of one cluster may repeat a Namespace or a ConfigMap. They do not repeat a workload. */
function variantOf(object: Values, unit: Unit): Claim["variant"] | undefined {
  if (namesOf(object).name === "") return undefined;
  if (isWorkload(object) || deployerKindOf(object)) return () => unit;
  if (object.kind !== "Namespace") return () => JSON.stringify(object);
  const level = textAt(object, "metadata", "labels", ENFORCE_LABEL);
  return level === "" ? undefined : () => level;
}
