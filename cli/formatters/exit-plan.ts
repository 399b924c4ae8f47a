import { plural, truncatedList } from "../../lib/util/wording";
import { tableIfAny, type Cell } from "./table";
import { bold } from "./terminal";
import type { ExitPlan } from "../../operations/exit-plan";
import type { VolumeReport } from "../../operations/exit-plan/volumes";

export function formatExitPlan({
  images,
  classes,
  providerNames,
  data,
  outsideKubernetes,
  notInspected,
}: ExitPlan): string {
  const atRisk = data.filter(({ downloaded, backups }) => !downloaded && !backups.some(({ portable }) => portable));
  const steps = [
    step(
      `Mirror ${plural(images.length, "image")}`,
      ["IMAGE", "PINNED", "HELD BY", "USED BY"],
      images.map(({ image, pinned, provider, usedBy }) => [
        image,
        pinned ? "yes" : "no",
        provider ?? "-",
        truncatedList(usedBy, 1),
      ]),
    ),
    step(
      `Provide ${plural(classes.length, "class", "classes")}`,
      ["KIND", "NAME", "DEFINED", "USED BY"],
      classes.map(({ kind, name, inThisStack, driver, usedBy }) => [
        kind,
        name,
        inThisStack ? `here${driver ? `, for ${driver}` : ""}` : "elsewhere",
        truncatedList(usedBy, 1),
      ]),
    ),
    step(
      `Replace ${plural(providerNames.length, "name")} that only one provider knows`,
      ["PROVIDER", "TYPE", "NAME", "USED BY"],
      providerNames.map(({ provider, type, name, usedBy }) => [provider, type, name, truncatedList(usedBy, 1)]),
    ),
    step(
      `Move the data of ${plural(data.length, "claim")}${atRisk.length > 0 ? `, ${atRisk.length} with no backup that another provider can restore` : ""}`,
      ["OBJECT", "SIZE", "CLASSIFICATION", "BACKUP"],
      data.map((one) => [
        one.object,
        `${one.copies === 1 ? "" : `${one.copies ?? "?"} × `}${one.size ?? "?"}`,
        one.classification ?? "?",
        describeBackups(one),
      ]),
    ),
    step(
      "Build again what is outside Kubernetes",
      ["TYPE", "HOLDS DATA", "NAMES"],
      outsideKubernetes.map(({ type, holdsData, names }) => [type, holdsData ? "yes" : "-", truncatedList(names)]),
    ),
    step(
      "Look by hand at what was not inspected",
      ["RESOURCE", "WHY"],
      notInspected.map(({ resource, reason }) => [resource, reason]),
    ),
  ].filter(Boolean);
  return steps.map((text, at) => `${at + 1}. ${text}`).join("\n") || "Nothing in this stack is tied to a provider.\n";
}

function step(title: string, heading: readonly string[], rows: readonly (readonly Cell[])[]): string {
  const table = tableIfAny(heading, rows);
  return table && `${bold(title)}\n${table.replace(/^(?=.)/gm, "   ")}`;
}

function describeBackups({ backups, downloaded }: VolumeReport): string {
  if (downloaded) return "not needed: a Job downloads it";
  const each = backups.map(
    ({ by, schedule = "?", to, portable }) =>
      `${by}, at "${schedule}"${to ? ` to ${to}` : ""}${portable ? "" : ", as snapshots that stay with the provider"}`,
  );
  return each.join("; ") || "none in this stack";
}
