import { delimiter, join } from "node:path";
import { toolchain } from "../toolchain";
import { versions } from "../toolchain/versions";
import { plimsoll } from "./check";
import { writeEstate, writeOverlays } from "./corpus";
import { writeKubeconformSchemas } from "./kubeconform-schemas";
import { describeTarget, measureAll, timed } from "./measure";

const ROUNDS = Number(process.env.BENCH_ROUNDS ?? 9);
const OVERLAYS = 120;

/** kubeconform's line for this many objects, with none invalid and none that it could not read. */
const summary = (objects: number, skipped: number) =>
  `Summary: ${objects} resources found [^\\n]* Valid: ${objects - skipped}, Invalid: 0, Errors: 0, Skipped: ${skipped}\\n`;

export async function benchmarkKubeconform(scratch: string): Promise<void> {
  const schemas = writeKubeconformSchemas(join(scratch, "schemas"), versions.kubernetes);
  const kubeconform = ["kubeconform", "-strict", "-summary", `-schema-location=${schemas}`] as const;

  const folder = writeEstate(join(scratch, "10000"), 10_000, 100);
  // 25 of the objects have an API that was removed, and so have no schema.
  const onFiles = [...kubeconform, "-ignore-missing-schemas", folder] as const;
  const files = await measureAll({
    ours: plimsoll(scratch, folder, 10_000, ROUNDS),
    peer: {
      name: "kubeconform -strict",
      runs: ROUNDS,
      run: () => timed(scratch, onFiles, new RegExp(summary(10_000, 25))),
    },
  });
  describeTarget("time against kubeconform", files.ours.seconds / files.peer.seconds, 0.9);

  process.env.PATH = [await toolchain(["kustomize"]), process.env.PATH].join(delimiter);
  const each = writeOverlays(join(scratch, "apps"), OVERLAYS);
  const loop = [
    "sh",
    "-c",
    'for overlay in apps/*/overlays/*; do kustomize build "$overlay" | "$@"; done',
    "sh",
  ] as const;
  const everyOverlay = new RegExp(`^(?:${summary(each, 0)}){${OVERLAYS}}$`);
  const runs = Math.min(ROUNDS, 3);
  const overlays = await measureAll({
    ours: { ...plimsoll(scratch, "apps", each * OVERLAYS, runs), name: `plimsoll check, ${OVERLAYS} overlays` },
    peer: {
      name: "a loop over kustomize and kubeconform",
      runs,
      run: () => timed(scratch, [...loop, ...kubeconform], everyOverlay),
    },
  });
  describeTarget("time against the loop", overlays.ours.seconds / overlays.peer.seconds, 0.25);
}
