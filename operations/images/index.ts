import { join, relative } from "node:path";
import { byName, distinct } from "../../lib/util/natural-order";
import { ImageLock, LOCK_FILE } from "../../lib/contracts/images/lock";
import { Multimap } from "../../lib/util/multimap";
import { plural } from "../../lib/util/wording";
import { UsageError } from "../../lib/util/errors";
import { PulumiProject, type ProjectOptions } from "../pulumi/project";
import { defaultImages, imagesOfStack, type ImageUse } from "./list";
import { pin } from "./pin";

export interface ImagesOptions extends ProjectOptions {
  readonly stack?: string;
  readonly mirror?: string;
  readonly pin?: boolean;
  readonly update?: boolean;
}

/** Lists the images, and pins them if asked. `result` is the JSON output, so its field names are API. */
export async function listImages(options: ImagesOptions) {
  const { stack, mirror, cwd = ".", update = false } = options;
  if (update && !options.pin) throw new UsageError("--update changes what is pinned, so give --pin too.");
  const project = stack === undefined ? undefined : new PulumiProject(stack, options);
  const lock = ImageLock.nearest(project?.program ?? cwd);
  const listing = project ? await imagesOfStack(project, lock, mirror) : defaultImages(lock, mirror);

  let { uses } = listing;
  const notes = listing.notInspected.map(({ resource, reason }) => `Not inspected: ${resource}. ${reason}`);
  if (!project) notes.push("These are the components' default images. For those of your own program, give --stack.");
  if (options.pin) {
    const file = lock.file ?? join(project?.folder ?? cwd, LOCK_FILE);
    const outcome = await pin(uses, lock, file, update);
    uses = outcome.uses;
    const left = distinct(uses.filter(({ image }) => !image.includes("@")).map(({ image }) => image));
    notes.push(
      `Looked up ${plural(outcome.lookedUp, "tag")} for ${relative(".", file)}. Commit that file.`,
      ...left.map((image) => `Not pinned: ${image}. No component names it, so write its digest in your program.`),
    );
  }
  return { result: { images: mergeUses(uses), notInspected: listing.notInspected }, notes };
}

function mergeUses(uses: readonly ImageUse[]) {
  const byImage = new Multimap<ImageUse>();
  for (const use of uses) byImage.add(`${use.image} ${use.mirror ?? ""}`, use);
  return [...byImage.entries()]
    .sort(([a], [b]) => byName(a, b))
    .map(([, same]) => {
      const [{ image, mirror }] = same as [ImageUse];
      return { image, mirror, pinned: image.includes("@"), usedBy: distinct(same.flatMap(({ usedBy }) => usedBy)) };
    });
}
