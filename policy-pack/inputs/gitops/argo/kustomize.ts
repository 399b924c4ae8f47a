import { textOf } from "../../../../lib/util/field";
import { listAt, mapAt, textAt } from "../../../../lib/util/raw-values";
import type { Deployment } from "../deployment";
import { type SourceObject, type Values } from "../objects";
import { buildFolder, overlayOf } from "../build";
import { pathIn } from "../repositories";
import { withTargetNamespace } from "../target-namespace";
import type { SourceFolder } from "./source";

export async function buildKustomizeSource(
  deployment: Deployment,
  options: Values,
  { root, path, folder }: SourceFolder,
): Promise<readonly SourceObject[]> {
  const { namePrefix, nameSuffix, commonAnnotations, patches } = options;
  const pairs = overlayOf(mapAt(options, "commonLabels"));
  const includeSelectors = options.labelWithoutSelector !== true;
  const overlay = overlayOf({
    namePrefix,
    nameSuffix,
    commonAnnotations,
    patches,
    labels: pairs && [{ pairs, includeSelectors, includeTemplates: options.labelIncludeTemplates === true }],
    images: listAt(options, "images").map((image) => imageOf(textOf(image))),
    replicas: listAt(options, "replicas").map((entry) => ({
      name: textAt(entry, "name"),
      count: Number(textAt(entry, "count")),
    })),
    components: listAt(options, "components").filter(
      (component) => options.ignoreMissingComponents !== true || pathIn(root, path, textOf(component)) !== undefined,
    ),
  });
  return withTargetNamespace(
    await buildFolder(deployment, { folder, overlay, repository: root }),
    textAt(options, "namespace"),
  );
}

/** Reads the argument of `kustomize edit set image`: `[old=]name[:tag][@digest]`. */
function imageOf(text: string): Values {
  const [, old, name, newTag, digest] = /^(?:([^=]+)=)?([^@]*?)(?::([^:/@]+))?(?:@(.+))?$/s.exec(text) ?? [];
  return { name: old ?? name, ...(old && { newName: name }), ...(newTag && { newTag }), ...(digest && { digest }) };
}
