// When several kustomizations can be built in one run of kustomize, with the result that each has alone.
//
// kustomize builds each folder under `resources` by itself. Only these steps then see all objects together:
// - It refuses two objects with the same identity.
// - It updates references to renamed objects. It looks for those in the referrer's namespace, unless one of the two is
//   cluster-scoped, or the referrer is a RoleBinding.
// - It applies `vars`, `configurations`, `crds` and `openapi`, which hold for the whole run.
// - It drops local configuration, and sorts.
// So each member's namespaces get a prefix of its own, which is taken off again. A member with any of the rest is built
// alone, and so is one whose output is not as expected.
import { memoizer } from "../../../lib/util/memoize";
import { peekText } from "../../../lib/util/yaml/peek-file";
import type { Tree } from "./tree";

const LOCAL_FIELDS = new Set(
  `apiVersion kind metadata resources bases components namespace namePrefix nameSuffix labels commonLabels
   commonAnnotations images replicas patches patchesStrategicMerge patchesJson6902 replacements configMapGenerator
   secretGenerator generatorOptions`.split(/\s+/),
);

/** The kinds whose references cross namespaces, and those whose namespace kustomize gives no prefix. */
const CROSSES_NAMESPACES =
  /\bkind["']?\s*:\s*["']?(?:(?:Cluster)?RoleBinding|ClusterRole|\w+WebhookConfiguration|\w+AdmissionPolicy\w*|APIService|CustomResourceDefinition|Node|PersistentVolume|(?:Storage|Priority|Ingress|Runtime|Device|VolumeAttributes)Class)\b|local-config/;

const sizes = memoizer<number>();

/** About how many objects the tree has, or Infinity if it must be built alone. */
export function sizeInBatch(tree: Tree, run: object): number {
  if (tree.hasRemote || tree.opaque !== undefined || tree.top.root.get("kind").text() === "Component") return Infinity;
  let size = 1;
  for (const { root } of tree.kustomizations.values()) {
    if (!root.entries().every(({ key }) => LOCAL_FIELDS.has(String(key)))) return Infinity;
    size += sizeOf(JSON.stringify(root.raw));
  }
  for (const file of [...tree.resources, ...tree.otherFiles]) size += sizes(run, file, () => sizeOf(peekText(file)));
  return size;
}

export function sizeOf(text: string): number {
  return CROSSES_NAMESPACES.test(text) ? Infinity : (text.match(/^\W*apiVersion\b/gm)?.length ?? 0);
}

const MARK = "plimsoll-batch-";

/** A kustomization that marks all objects in `folder`. A Namespace has no namespace, so its apiVersion is marked. */
export function marking(folder: string, member: number): object {
  const prefix = `${MARK}${member}-`;
  const transformer = {
    apiVersion: "builtin",
    kind: "PrefixTransformer",
    metadata: { name: "mark" },
    prefix,
    fieldSpecs: [{ path: "metadata/namespace", create: true }],
  };
  const operations = [
    { op: "test", path: "/apiVersion", value: "v1" },
    { op: "replace", path: "/apiVersion", value: `${prefix}/v1` },
  ];
  return {
    resources: [folder],
    patches: [{ target: { kind: "Namespace" }, patch: JSON.stringify(operations) }],
    transformers: [JSON.stringify(transformer)],
  };
}

const MARKED_NAMESPACE = new RegExp(`^apiVersion: ${MARK}(\\d+)-/v1\n`);
const MARKED_OBJECT = new RegExp(`(?<=^metadata:\n(?:(?: .*)?\n)*?)  namespace: ${MARK}(\\d+)-(.*)\n`, "m");
/** A name that YAML would print in quotes once it has no prefix. */
const NEEDS_QUOTES = /^(?:y|n|yes|no|on|off|true|false|null)$|^[^a-z]|[^a-z0-9-]/;

/** Each member's own output, or undefined for a member that must be built again alone. */
export function splitOutput(output: string, members: number): (string | undefined)[] {
  const parts = Array.from({ length: members }, () => ({ objects: [] as string[], namespaces: new Set<string>() }));
  if (CROSSES_NAMESPACES.test(output)) return [];
  for (const marked of output === "" ? [] : output.split(/^---\n/m)) {
    const match = MARKED_NAMESPACE.exec(marked) ?? MARKED_OBJECT.exec(marked);
    const [line = "", member, namespace] = match ?? [];
    const restored = namespace === undefined ? "apiVersion: v1\n" : namespace && `  namespace: ${namespace}\n`;
    const object = marked.slice(0, match?.index) + restored + marked.slice((match?.index ?? 0) + line.length);
    const part = parts[Number(member)];
    if (!part || object.includes(MARK)) return [];
    // kustomize prints Namespaces first.
    if (namespace === undefined) part.objects.splice(part.objects.findLastIndex(isNamespace) + 1, 0, object);
    else part.objects.push(object);
    if (namespace !== undefined) part.namespaces.add(namespace);
  }
  // kustomize treats no namespace as "default", and sorts it last. The prefix changes both.
  return parts.map(({ objects, namespaces }) =>
    (namespaces.has("") && namespaces.size > 1) || [...namespaces].some((name) => NEEDS_QUOTES.test(name))
      ? undefined
      : objects.join("---\n"),
  );
}

const isNamespace = (object: string) => /^kind: Namespace$/m.test(object);
