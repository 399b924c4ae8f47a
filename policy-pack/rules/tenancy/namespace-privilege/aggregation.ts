// The controller manager copies the rules of every ClusterRole that a selector matches into the role that has the selector.
import { Kind } from "../../../../lib/kubernetes/kinds";
import { indexKeysOf } from "../../../../lib/kubernetes/label-index";
import { matches, selectorOf, type Labels, type Selector } from "../../../../lib/kubernetes/label-selector";
import { isKind, type Manifest } from "../../../../lib/kubernetes/manifest";
import { Multimap } from "../../../../lib/util/multimap";

/** The known selectors of a ClusterRole, in an order that does not depend on how they were written. */
export function aggregationSelectorsOf(role: Manifest) {
  if (!isKind(role, Kind.ClusterRole)) return [];
  return role.root
    .get("aggregationRule", "clusterRoleSelectors")
    .items()
    .flatMap((field) => {
      const selector = selectorOf(field)
        ?.map((requirement) => ({ ...requirement, values: requirement.values.toSorted() }))
        .sort((a, b) => (JSON.stringify(a) < JSON.stringify(b) ? -1 : 1));
      return selector ? [{ field, selector }] : [];
    });
}

const ANY_LABELS = "";

/** Indexes the aggregated ClusterRoles. It starts with the built-in ones, which users' files do not declare. */
export class AggregatedRoles {
  private readonly known = new Set<string>();
  /** Each selector is under a `key` or `key=value` that a role must have to match it, or else under ANY_LABELS. */
  private readonly byLabel = new Multimap<{ readonly role: string; readonly selector: Selector }>();

  constructor() {
    for (const name of ["view", "edit", "admin"]) {
      const key = `rbac.authorization.k8s.io/aggregate-to-${name}`;
      this.add(`ClusterRole/${name}`, [{ key, operator: "In", values: ["true"] }]);
    }
  }

  add(role: string, selector: Selector): void {
    this.known.add(JSON.stringify([role, selector]));
    const listed = selector.find(({ operator }) => operator === "In");
    const terms = listed?.values.map((value) => `${listed.key}=${value}`) ?? [
      selector.find(({ operator }) => operator === "Exists")?.key ?? ANY_LABELS,
    ];
    for (const term of terms) this.byLabel.add(term, { role, selector });
  }

  has(role: string, selector: Selector): boolean {
    return this.known.has(JSON.stringify([role, selector]));
  }

  /** The roles that take the rules of a ClusterRole with these labels. */
  selecting(labels: Labels): string[] {
    const candidates = [ANY_LABELS, ...indexKeysOf(labels)].flatMap((term) => this.byLabel.get(term));
    return [...new Set(candidates.filter(({ selector }) => matches(selector, labels)).map(({ role }) => role))].sort();
  }
}
