import type { Manifest } from "../../../lib/kubernetes/manifest";
import { valueAt } from "../../../lib/util/field";
import { Multimap } from "../../../lib/util/multimap";
import { textAt } from "../../../lib/util/raw-values";
import { restore, store } from "../../../lib/util/stored-value";
import type { Project } from "../../../policy-pack/config/project";
import type { Subject } from "../../../policy-pack/engine/subject";
import { subjectOf } from "../../../policy-pack/inputs/object-subject";

interface Definition<Source> {
  readonly group: string;
  readonly text: string;
  readonly source: Source;
}

/** Keeps the CustomResourceDefinitions of each project, for the projects that lack them. */
export class SharedDefinitions<Source extends { readonly project: Project }> {
  private readonly byKind = new Multimap<Definition<Source>>();
  /** Overlays repeat a definition many times, so each text is kept once. */
  private readonly texts = new Map<string, string>();

  add({ root, apiVersion, kind }: Manifest, source: Source): void {
    if (root.isPartial) return;
    const spec = valueAt(root.raw, ["spec"]);
    const stored = store({ apiVersion, kind, spec });
    const text = this.texts.get(stored) ?? stored;
    this.texts.set(text, text);
    this.byKind.add(textAt(spec, "names", "kind"), {
      group: textAt(spec, "group"),
      text,
      source,
    });
  }

  /** The definitions of these kinds that the project does not have itself, from the sources that `mayLend`. */
  lentTo(project: Project, kinds: Iterable<string>, mayLend: (source: Source) => boolean): Subject[] {
    const texts = [...kinds].flatMap((kind) => {
      const all = this.byKind.get(kind);
      const own = new Set(all.flatMap(({ group, source }) => (source.project === project ? group : [])));
      return all.flatMap(({ group, text, source }) => (!own.has(group) && mayLend(source) ? text : []));
    });
    return [...new Set(texts)].flatMap((text) => subjectOf(restore(text)) ?? []);
  }
}
