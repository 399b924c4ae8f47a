import type { Minor } from "../../lib/kubernetes/version";
import { discovered } from "./apis";
import { GoTypes, type GoField, type GoType } from "./go-types";
import { RELEASES } from "./releases";

/** One path below a kind's `spec`, through every release. */
export interface SpecField {
  /** Such as `apps/StatefulSet`, or `/Pod` in the core group. */
  readonly kind: string;
  readonly path: string;
  /** The Go type that declares it, and its name: `PodSpec.hostUsers`. */
  readonly declaredAs: string;
  readonly parent: SpecField | undefined;
  readonly isBoolean: boolean;
  /** Its kind already had a stable version when it was added. */
  readonly joinedStableKind: boolean;
  /** Its comments, in each release that has it. */
  readonly comments: Map<Minor, string>;
  /** The versions of the kind that have it, and the last release in which each does. */
  readonly versions: Map<string, Minor>;
}

export interface SpecFields {
  /** A field comes after its parent. */
  readonly fields: readonly SpecField[];
  /** For each kind, the last release that serves each version. */
  readonly kinds: ReadonlyMap<string, ReadonlyMap<string, Minor>>;
}

/** The groups whose Go package is not k8s.io/api/ and the first word of the group. */
const PACKAGES: Partial<Record<string, string>> = {
  "": "k8s.io/api/core",
  "apiextensions.k8s.io": "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions",
  "internal.apiserver.k8s.io": "k8s.io/api/apiserverinternal",
};

/** Drivers write the first two. The third has had no new field in years, and is in a module of its own. */
const LEFT_OUT = ["ResourceSlice", "CSINode", "APIService"];

/** Every field of every served kind's `spec`. A pod's fields are listed under Pod, and not under each template. */
export function readSpecFields(): SpecFields {
  const fields = new Map<string, SpecField>();
  const kinds = new Map<string, Map<string, Minor>>();
  for (const release of RELEASES) {
    const types = new GoTypes(release);
    const stable = new Set([...kinds].flatMap(([kind, versions]) => (versions.has("v1") ? kind : [])));
    for (const api of discovered(release)) {
      const [, group = "", version = "", name = ""] = /^(?:(.*)\/)?(\w+) (\w+)$/.exec(api) ?? [];
      if (LEFT_OUT.includes(name)) continue;
      const kind = `${group}/${name}`;
      kinds.set(kind, (kinds.get(kind) ?? new Map<string, Minor>()).set(version, release.minor));

      const add = (owner: string, { key, type, comment }: GoField, prefix: string, parent?: SpecField): SpecField => {
        const path = prefix + key;
        const field = fields.get(`${kind} ${path}`) ?? {
          ...{ kind, path, parent, declaredAs: `${owner.replace(/.*\./, "")}.${key}` },
          isBoolean: "name" in type && type.name === "bool",
          joinedStableKind: stable.has(kind),
          comments: new Map<Minor, string>(),
          versions: new Map<string, Minor>(),
        };
        field.comments.set(release.minor, `${field.comments.get(release.minor) ?? ""}\n${comment}`);
        field.versions.set(version, release.minor);
        fields.set(`${kind} ${path}`, field);
        return field;
      };
      const walk = (declared: GoType, path: string, above: readonly string[], parent?: SpecField): void => {
        const type = types.resolve(declared);
        if ("list" in type) return walk(type.list, `${path}[]`, above, parent);
        if ("map" in type) return walk(type.map, `${path}.*`, above, parent);
        if (above.includes(type.name) || (parent && /\.(?:PodSpec|ObjectMeta)$/.test(type.name))) return;
        for (const member of types.fieldsOf(type) ?? []) {
          if (member.key === "status") continue;
          const field = add(type.name, member, path && `${path}.`, parent);
          walk(member.type, field.path, [...above, type.name], field);
        }
      };

      const goPackage = PACKAGES[group] ?? `k8s.io/api/${group.replace(/\..*/, "")}`;
      const members = types.fieldsOf({ name: `${goPackage}/${version}.${name}` });
      if (!members) throw new Error(`Found no Go type for ${api} in 1.${release.minor}. Add its group to PACKAGES.`);
      const spec = members.find(({ key }) => key === "spec");
      if (spec) walk(spec.type, "", []);
    }
  }
  return { fields: [...fields.values()], kinds };
}
