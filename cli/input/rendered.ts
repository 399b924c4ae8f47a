import { readFileSync } from "node:fs";
import { basename, join, resolve } from "node:path";
import { Field } from "../../kubernetes/field";
import type { Minor } from "../../kubernetes/version";
import { decodeText } from "../../kubernetes/yaml/decode";
import { readDocuments } from "../../kubernetes/yaml/documents";
import { renderChart, renderKustomization } from "../../policy-pack/renderers";
import type { ProgramResult } from "../../policy-pack/run-program";
import type { InputError } from "../output/report";
import { itemsInText, KUSTOMIZATION_FILES, type Item, type Source } from "./files";

export interface ChartOptions {
  readonly target: Minor;
  readonly values: readonly string[];
  readonly namespace?: string;
}

export async function readChart(
  { path, isNamed }: Source,
  { target, values, namespace = "default" }: ChartOptions,
): Promise<Item[]> {
  // A library chart has no objects of its own.
  if (!isNamed && firstDocument(join(path, "Chart.yaml"))?.get("type").text() === "library") return [];
  // Helm would take "-" for its own standard input, which is empty, and go on without the values.
  const valueFiles = values.map((file) => (file === "-" ? resolve(file) : file));
  const result = await renderChart({ chart: resolve(path), release: "release", target, valueFiles, namespace });
  if (result.status !== "done") return [failure(path, "Helm", result)];
  // Helm heads each object with the template that it came from.
  return result.stdout.split(/^(?=---\n# Source: )/m).flatMap((text) => {
    const template = /^# Source: [^/\n]+\/(.+)/m.exec(text)?.[1] ?? "";
    return [...itemsInText(text, { file: join(path, template), isRendered: true, defaultNamespace: namespace })];
  });
}

export async function readKustomization({ path }: Source): Promise<Iterable<Item>> {
  const result = await renderKustomization(resolve(path));
  if (result.status !== "done") return [failure(path, "kustomize or kubectl", result)];
  return itemsInText(result.stdout, { file: kustomizationIn(path)?.file ?? path, isRendered: true });
}

/**
 * Leaves out the bases and components that another of the kustomizations builds on. Alone they are
 * unfinished, and what is deployed is the overlay.
 */
export function withoutBases<Found extends Source | InputError>(sources: readonly Found[]): Found[] {
  const partsByFolder = new Map(
    sources.flatMap((source) =>
      "type" in source && source.type === "kustomization"
        ? [[resolve(source.path), partsOf(source.path)] as const]
        : [],
    ),
  );
  // Starting only from those that none includes keeps the members of a cycle, whose error must be shown.
  const included = new Set([...partsByFolder.values()].flat());
  const covered = new Set([...partsByFolder].flatMap(([folder, parts]) => (included.has(folder) ? [] : parts)));
  for (const path of covered) for (const part of partsByFolder.get(path) ?? []) covered.add(part);
  return sources.filter((source) => !("type" in source) || source.isNamed || !covered.has(resolve(source.path)));
}

function partsOf(folder: string): string[] {
  const root = kustomizationIn(folder)?.root;
  return ["resources", "bases", "components"]
    .flatMap((key) => root?.get(key).texts() ?? [])
    .map((entry) => resolve(folder, entry));
}

function kustomizationIn(folder: string): { file: string; root: Field } | undefined {
  for (const file of KUSTOMIZATION_FILES.map((name) => join(folder, name))) {
    const root = firstDocument(file);
    if (root) return { file, root };
  }
  return undefined;
}

function firstDocument(file: string): Field | undefined {
  try {
    const [document] = readDocuments(decodeText(readFileSync(file)));
    return document && "value" in document ? Field.root(document.value) : undefined;
  } catch {
    return undefined;
  }
}

function failure(folder: string, program: string, result: Exclude<ProgramResult, { status: "done" }>): InputError {
  const because = (message: string) => ({ file: folder, message });
  if (result.status === "failed") return because(`${program} could not render it: ${result.stderr}`);
  if (result.status === "timed-out")
    return because(`${program} did not finish in ${result.seconds} s. Check the way to what it downloads.`);
  return because(
    `rendering ${basename(resolve(folder))} takes ${program}, which is not on PATH. Install it, or pipe in the rendered objects.`,
  );
}
