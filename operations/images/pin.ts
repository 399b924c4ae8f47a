import pMap from "p-map";
import { parseImageReference } from "../../lib/kubernetes/image-reference";
import { tagOf, type ImageLock } from "../../lib/contracts/images/lock";
import { UsageError } from "../../lib/util/errors";
import { runProgram } from "../../lib/util/run-program";
import { replaceFile } from "../../lib/util/replace-file";
import type { ImageUse } from "./list";

const CONCURRENT_LOOKUPS = 4;

/** Whether the lock file decides this image's digest. A digest that the program sets is left alone. */
function isPinnedByLock({ image, followsLock }: ImageUse, lock: ImageLock): boolean {
  const [, digest] = image.split("@");
  return followsLock && (digest === undefined || digest === lock.digestOf(image));
}

/** Looks up each tag that the lock file lacks, or with `update` every tag. If any lookup fails, nothing is written. */
export async function pin(uses: readonly ImageUse[], lock: ImageLock, file: string, update: boolean) {
  const locked = uses.filter((use) => isPinnedByLock(use, lock));
  const wanted = locked.filter(({ image }) => update || lock.digestOf(image) === undefined);
  // The digest is looked up in the registry from which the cluster pulls.
  const references = new Map(wanted.map(({ image, mirror }) => [tagOf(image), tagOf(mirror ?? image)]));
  const answers = await pMap(references, async ([image, reference]) => ({ image, ...(await lookUp(reference)) }), {
    concurrency: CONCURRENT_LOOKUPS,
  });

  const failures = answers.flatMap(({ failure }) => failure ?? []);
  if (failures.length > 0)
    throw new UsageError(
      `Nothing was pinned. Copy these to your mirror, or log in with \`crane auth login\`:\n  ${failures.join("\n  ")}`,
    );
  for (const { image, digest = "" } of answers) lock.set(image, digest);
  replaceFile(file, lock.toString());

  const pinned = (use: ImageUse) => ({ ...use, image: lock.pinned(tagOf(use.image)) });
  return { lookedUp: answers.length, uses: uses.map((use) => (locked.includes(use) ? pinned(use) : use)) };
}

async function lookUp(image: string): Promise<{ digest?: string; failure?: string }> {
  const result = await runProgram("crane", ["digest", "--", image], { seconds: 60 });
  if (result.status === "missing")
    throw new UsageError(
      "--pin asks registries through `crane`, which is not on PATH. Install it: https://github.com/google/go-containerregistry",
    );
  if (result.status === "timed-out") return { failure: `${image}: no answer in ${result.seconds} s` };
  if (result.status === "failed") return { failure: `${image}: ${result.stderr.replace(/^[^]*Error: /, "")}` };
  const digest = result.stdout.trim();
  return parseImageReference(`${image}@${digest}`) ? { digest } : { failure: `${image}: crane printed no digest` };
}
