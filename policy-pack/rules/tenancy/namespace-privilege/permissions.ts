import { Multimap } from "../../../../lib/util/multimap";
import type { AccessRule } from "../../../../lib/kubernetes/rbac";
import type { Permission } from "../../../engine/settings";

type Lists = Omit<AccessRule, "field">;

/** A rule's permissions are the product of its lists. A rule with more than this many is recorded unexpanded. */
const MAX_EXPANDED_PERMISSIONS = 256;

/** Expands a rule into a baseline's form, such as `get apps/deployments`, `get /secrets tls` or `get url:/metrics`. */
export function permissionsOf(rule: Lists): Permission[] {
  const { verbs, groups, resources, names, urls } = rule;
  const count = verbs.length * (groups.length * resources.length * Math.max(1, names.length) + urls.length);
  if (count === 0) return [];
  const isAmbiguous =
    [...verbs, ...resources].some((word) => /\s/.test(word)) || groups.some((group) => /[/:]/.test(group));
  if (count > MAX_EXPANDED_PERMISSIONS || isAmbiguous) {
    const sorted = (list: readonly string[]) => (list.length > 0 ? [...new Set(list)].sort() : undefined);
    return [
      {
        verbs: sorted(verbs),
        apiGroups: sorted(groups),
        resources: sorted(resources),
        resourceNames: sorted(names),
        nonResourceURLs: sorted(urls),
      },
    ];
  }
  const suffixes = names.length > 0 ? names.map((name) => ` ${name}`) : [""];
  const targets = [
    ...groups.flatMap((group) =>
      resources.flatMap((resource) => suffixes.map((suffix) => `${group}/${resource}${suffix}`)),
    ),
    ...urls.map((url) => `url:${url}`),
  ];
  return verbs.flatMap((verb) => targets.map((thing) => `${verb} ${thing}`));
}

function listsOf(permission: Permission): Lists {
  if (typeof permission !== "string") {
    const { verbs = [], apiGroups = [], resources = [], resourceNames = [], nonResourceURLs = [] } = permission;
    return { verbs, groups: apiGroups, resources, names: resourceNames, urls: nonResourceURLs };
  }
  const [, verb, url, group, resource, name] = /^(\S*) (?:url:(.*)|([^/]*)\/(\S*)(?: (.*))?)$/s.exec(permission) ?? [];
  const listOf = (word: string | undefined) => (word === undefined ? [] : [word]);
  return {
    verbs: listOf(verb),
    groups: listOf(group),
    resources: listOf(resource),
    names: listOf(name),
    urls: listOf(url),
  };
}

/** What a role allowed when the baseline was recorded. */
export class ApprovedPermissions {
  private readonly onResources: Products;
  private readonly onUrls: Products;

  constructor(permissions: readonly Permission[]) {
    const rules = permissions.map(listsOf);
    this.onResources = new Products(rules.map(resourceProductOf));
    this.onUrls = new Products(rules.map(urlProductOf));
  }

  include(rule: Lists): boolean {
    return covers([this.onResources], resourceProductOf(rule)) && covers([this.onUrls], urlProductOf(rule));
  }
}

/** A Cartesian product: every tuple that takes one word from each list. */
type Product = readonly (readonly string[])[];

const ANY = "*";

function resourceProductOf({ groups, resources, names, verbs }: Lists): Product {
  // In resourceNames, an asterisk is a literal name and not a wildcard.
  return [groups, resources, names.length > 0 ? names.map((name) => `=${name}`) : [ANY], verbs];
}

function urlProductOf({ urls, verbs }: Lists): Product {
  return [urls, verbs];
}

/**
 * A union of products, stored as a trie with one level for each list. Words that occur in the same products share a
 * branch, so the tuples are never enumerated. Branches are built on demand.
 */
class Products {
  private static made = 0;
  readonly id = Products.made++;
  private readonly positionsByWord = new Multimap<number>();
  private readonly branchByWord = new Map<string, Products>();
  private readonly branchByPositions = new Map<string, Products>();

  constructor(
    private readonly products: readonly Product[],
    private readonly depth = 0,
  ) {
    for (const [position, product] of products.entries())
      for (const word of product[depth] ?? []) this.positionsByWord.add(word, position);
  }

  /** The branch for the products that have exactly this word in the next list. Undefined if none has. */
  branchOf(word: string): Products | undefined {
    const positions = this.positionsByWord.get(word);
    let branch = this.branchByWord.get(word);
    if (!branch && positions.length > 0) {
      const distinct = [...new Set(positions)];
      const id = distinct.join();
      branch =
        this.branchByPositions.get(id) ??
        new Products(
          distinct.map((position) => this.products[position] ?? []),
          this.depth + 1,
        );
      this.branchByPositions.set(id, branch);
      this.branchByWord.set(word, branch);
    }
    return branch;
  }
}

/** Whether every tuple of the product is in one of the unions, literally or through wildcards. */
function covers(unions: readonly Products[], asked: Product): boolean {
  if (asked.some((list) => list.length === 0)) return true;
  const [words, ...rest] = asked;
  if (!words) return unions.length > 0;
  const distinct = new Map<string, Products[]>();
  for (const word of words) {
    const branches = [...new Set([word, ANY])].flatMap((one) => unions.flatMap((union) => union.branchOf(one) ?? []));
    distinct.set(branches.map(({ id }) => id).join(), branches);
  }
  return [...distinct.values()].every((branches) => covers(branches, rest));
}
