import pMap from "p-map";
import { parseImageReference } from "../../kubernetes/image-reference";
import { tagOf, type ImageLock } from "../../kubernetes/images/lock";
import { CannotRun } from "../../policy-pack/cannot-run";
import { runProgram } from "../../policy-pack/run-program";
import { replaceFile } from "../output/file";
import type { ImageUse } from "./list";

const LOOKUPS_AT_ONCE = 4;

/** Whether the lock decides this image's digest. One that the program itself writes is not ours to change. */
function isLocks({ image, followsLock }: ImageUse, lock: ImageLock): boolean {
  const [, digest] = image.split("@");
  return followsLock && (digest === undefined || digest === lock.digestOf(image));
}

/** Looks up each tag that the lock lacks, or with `update` every tag. Unless all are found, nothing is written. */
export async function pin(uses: readonly ImageUse[], lock: ImageLock, file: string, update: boolean) {
  const ours = uses.filter((use) => isLocks(use, lock));
  const wanted = ours.filter(({ image }) => update || lock.digestOf(image) === undefined);
  // The digest that counts is the one in the place that the cluster pulls from.
  const places = new Map(wanted.map(({ image, mirror }) => [tagOf(image), tagOf(mirror ?? image)]));
  const answers = await pMap(places, async ([image, place]) => ({ image, ...(await lookUp(place)) }), {
    concurrency: LOOKUPS_AT_ONCE,
  });

  const failures = answers.flatMap(({ failure }) => failure ?? []);
  if (failures.length > 0)
    throw new CannotRun(
      `Nothing was pinned. Copy these to your mirror, or log in with \`crane auth login\`:\n  ${failures.join("\n  ")}`,
    );
  for (const { image, digest = "" } of answers) lock.set(image, digest);
  replaceFile(file, lock.toString());

  const pinned = (use: ImageUse) => ({ ...use, image: lock.pinned(tagOf(use.image)) });
  return { lookedUp: answers.length, uses: uses.map((use) => (ours.includes(use) ? pinned(use) : use)) };
}

async function lookUp(image: string): Promise<{ digest?: string; failure?: string }> {
  const result = await runProgram("crane", ["digest", "--", image], { seconds: 60 });
  if (result.status === "missing")
    throw new CannotRun(
      "--pin asks registries through `crane`, which is not on PATH. Install it: https://github.com/google/go-containerregistry",
    );
  if (result.status === "timed-out") return { failure: `${image}: no answer in ${result.seconds} s` };
  if (result.status === "failed") return { failure: `${image}: ${result.stderr.replace(/^[^]*Error: /, "")}` };
  const digest = result.stdout.trim();
  return parseImageReference(`${image}@${digest}`) ? { digest } : { failure: `${image}: crane printed no digest` };
}
