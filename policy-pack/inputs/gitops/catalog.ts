import { isDeepStrictEqual } from "node:util";
import { isMap, textOf } from "../../../lib/util/field";
import { Multimap } from "../../../lib/util/multimap";
import { realPathOf } from "../../../lib/util/paths";
import { mapAt, textAt } from "../../../lib/util/raw-values";
import { environmentOf } from "./environment";
import { sourceOfInstance } from "./flux-instance";
import { groupOf, namesOf, type SourceObject, type Values } from "./objects";

/** The kinds that GitOps objects refer to. */
const REFERRED_KINDS =
  /^(?:ConfigMap|Secret|(?:Git|Helm|OCI)Repository|Bucket|HelmChart(?:Config)?|ArtifactGenerator)$/;
const REFERRED_GROUPS = /^$|^source\.\w+\.fluxcd\.io$|^helm\.cattle\.io$/;

/** A file, kustomization or chart, with all that it deploys. */
export interface Owner {
  readonly path: string;
  /** The keys of the GitOps objects in it. */
  readonly deployers: ReadonlySet<string>;
}

/** The object that refers to another. */
export interface Asker {
  readonly owner: Owner;
  readonly key: string;
  readonly destination: string | undefined;
}

interface Entry {
  readonly value: Values;
  readonly owner: Owner;
  readonly destination?: string;
  /** The real path of a file that was read only for the sake of references. */
  readonly looseFile?: string;
}

/** Finds the sources, ConfigMaps and Secrets that GitOps objects name, without taking those of another cluster. */
export class Catalog {
  private readonly byKind = new Multimap<Entry>();
  private readonly byName = new Multimap<Entry>();
  private readonly kindsRead = new Set<string>();

  constructor(
    /** The objects of the plain files that mention a kind. They are read only if a root lacks what it refers to. */
    private readonly looseObjects: (kind: string) => Iterable<SourceObject>,
    private readonly isDeployed: (realPath: string) => boolean,
  ) {}

  add(given: Entry): void {
    const source = sourceOfInstance(given.value);
    const entry = source ? { ...given, value: source } : given;
    const kind = textAt(entry.value, "kind");
    if (!REFERRED_KINDS.test(kind) || !REFERRED_GROUPS.test(groupOf(entry.value))) return;
    this.byKind.add(kind, entry);
    this.byName.add(`${kind}/${namesOf(entry.value).name}`, entry);
  }

  /** Undefined if there is no such object, or if several that differ are equally near. */
  find(asker: Asker, kind: string, namespace: string, name: string): Values | undefined {
    const named = () => {
      const all = this.byName.get(`${kind}/${name}`);
      const exact = all.filter(({ value }) => namesOf(value).namespace === namespace);
      // What names no namespace is put in one by the command that applies it.
      return [...exact, ...all.filter(({ value }) => !namespace !== !namesOf(value).namespace)];
    };
    const own = named().filter(({ owner }) => owner === asker.owner);
    if (own.length > 0) return (own.find(({ destination }) => destination === asker.destination) ?? own[0])?.value;

    this.readLooseFiles(kind);
    const others = named().filter((entry) => this.isVisible(entry, asker));
    const nearness = others.map(({ owner }) => sharedFolders(owner.path, asker.owner.path));
    const most = Math.max(...nearness);
    const [first, ...rest] = others.filter((_entry, index) => nearness[index] === most);
    return rest.every(({ value }) => isDeepStrictEqual(value, first?.value)) ? first?.value : undefined;
  }

  all(asker: Asker, kind: string): Values[] {
    this.readLooseFiles(kind);
    return this.byKind
      .get(kind)
      .filter((entry) => this.isVisible(entry, asker))
      .map(({ value }) => value);
  }

  private isVisible({ owner, looseFile }: Entry, asker: Asker): boolean {
    if (owner === asker.owner) return true;
    if (owner.deployers.has(asker.key) || (looseFile !== undefined && this.isDeployed(looseFile))) return false;
    const [theirs, ours] = [environmentOf(owner.path), environmentOf(asker.owner.path)];
    return theirs?.parent !== ours?.parent || theirs?.name === ours?.name;
  }

  private readLooseFiles(kind: string): void {
    if (this.kindsRead.has(kind) || !REFERRED_KINDS.test(kind)) return;
    this.kindsRead.add(kind);
    for (const { value, file } of this.looseObjects(kind))
      if ((sourceOfInstance(value) ?? value).kind === kind)
        this.add({ value, owner: { path: file, deployers: new Set() }, looseFile: realPathOf(file) });
  }
}

function sharedFolders(a: string, b: string): number {
  const [first, second] = [a, b].map((path) => path.split(/[\\/]/)) as [string[], string[]];
  const differs = first.findIndex((name, index) => name !== second[index]);
  return differs < 0 ? first.length : differs;
}

/** The entries of a ConfigMap or a Secret. One that is encrypted or is still a variable has the value undefined. */
export function entriesOf(object: Values): Map<string, string | undefined> {
  const entries = (key: string, isEncoded: boolean) =>
    Object.entries(mapAt(object, key)).map(([name, value]) => {
      const text = textOf(value);
      if (isMap(value) || /^ENC\[|^\$\{\w+\}$/.test(text)) return [name, undefined] as const;
      return [name, isEncoded ? Buffer.from(text, "base64").toString() : text] as const;
    });
  return new Map([...entries("data", object.kind === "Secret"), ...entries("stringData", false)]);
}
