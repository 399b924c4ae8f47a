// A Flux repository may leave a required field out of every object of a kind, and add it with one patch.
// A file or an overlay that no cluster deploys is read without that patch.
import { join } from "node:path";
import { valueAt } from "../../../lib/util/field";
import { Multimap } from "../../../lib/util/multimap";
import { listAt, textAt } from "../../../lib/util/raw-values";
import { peekText } from "../../../lib/util/yaml/peek-file";
import { withAbsencesUndetermined } from "../files/unlisted";
import type { Item } from "../input-error";
import { kustomizationIn } from "../kustomize/kustomization-file";
import type { Deployment } from "./deployment";
import { parseValue } from "./objects";

const UNDEPLOYED = {
  message:
    "This field is not set. A patch adds it to the objects of this kind that Flux deploys, but no cluster in the input deploys this one.",
  fix: "Deploy it from a cluster, delete it, or name it under `ignore`.",
};

/** The patches that Flux applies to every object of a kind, whatever its name. */
export class CommonPatches {
  private readonly byKind = new Multimap<() => unknown>();

  constructor(deployments: readonly Deployment[]) {
    const ofFlux = deployments.filter(({ object }) => object.value.kind === "Kustomization");
    for (const { spec } of ofFlux) this.add(spec);
    const folders = ofFlux.flatMap(({ reached, run }) =>
      [...reached].filter((path) => run.kustomizations.listingOf(path)),
    );
    for (const folder of new Set(folders)) this.add(kustomizationIn(folder)?.root.raw, folder);
  }

  private add(owner: unknown, folder?: string): void {
    for (const entry of listAt(owner, "patches")) {
      const kind = textAt(entry, "target", "kind");
      if (kind === "" || textAt(entry, "target", "name") !== "") continue;
      const text = () => textAt(entry, "patch") || (folder ? peekText(join(folder, textAt(entry, "path"))) : "");
      this.byKind.add(kind, () => parseValue(text()));
    }
  }

  asUndeployed(item: Item): Item {
    if (!("identity" in item)) return item;
    const patches = this.byKind.get(item.identity.kind);
    if (patches.length === 0) return item;
    return withAbsencesUndetermined(item, UNDEPLOYED, (path) => patches.some((read) => sets(read(), path.split("."))));
  }
}

function sets(patch: unknown, keys: readonly string[]): boolean {
  if (!Array.isArray(patch)) return valueAt(patch, keys) != null;
  return patch.some(
    (step) => /^(?:add|replace)$/.test(textAt(step, "op")) && textAt(step, "path") === `/${keys.join("/")}`,
  );
}
