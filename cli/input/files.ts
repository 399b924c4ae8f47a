import { existsSync, readdirSync, readFileSync, realpathSync, statSync } from "node:fs";
import { join, resolve, sep } from "node:path";
import { isStaticPodPath } from "../../kubernetes/manifest";
import { decodeText } from "../../kubernetes/yaml/decode";
import { Limit } from "../../kubernetes/yaml/limits";
import { unpack, type Packed } from "../../kubernetes/yaml/packed";
import { messageOf } from "../../policy-pack/cannot-run";
import { portablePath } from "../../policy-pack/exceptions";
import type { Subject } from "../../policy-pack/subject";
import { subjectsInText, type TextOrigin } from "../../policy-pack/text-subjects";
import { wildcard } from "../../policy-pack/wildcard";
import { STANDARD_INPUT, type InputError } from "../output/report";

export type Item = Subject | InputError;

/** Something to read: a file, or a folder that another program must render. */
export interface Source {
  readonly path: string;
  readonly type: "file" | "chart" | "kustomization";
  /** The user named it, as opposed to a folder above it. */
  readonly isNamed: boolean;
  readonly bytes: number;
}

export interface FileOptions {
  /** Absolute. */
  readonly staticPods: readonly string[];
  readonly ignore: readonly string[];
  /** What the patterns in `ignore` start from. */
  readonly folder: string;
}

const MANIFEST_NAME = /\.(?:ya?ml|json)$/i;
const KUBELET_DROP_IN = /\.conf\.d[\\/][^\\/]+\.conf$/;
export const KUSTOMIZATION_FILES = ["kustomization.yaml", "kustomization.yml", "Kustomization"];

/** The sources in and below the paths, in a stable order and each only once. */
export function findSources(paths: readonly string[], options: FileOptions): (Source | InputError)[] {
  const found: (Source | InputError)[] = [];
  const seen = new Set<string>();
  const ignored = options.ignore.map((pattern) => wildcard(pattern.replace(/^\.\/|\/$/g, "")));

  /** Below a kustomization only further ones count: its loose files are its own resources, patches and data. */
  function visit(path: string, isNamed: boolean, isInKustomization = false): void {
    if (!isNamed && ignored.some((matches) => matches(portablePath(options.folder, path)))) return;
    const mayBeManifest =
      isNamed ||
      isInStaticPodFolder(path, options) ||
      (!isInKustomization && (MANIFEST_NAME.test(path) || KUBELET_DROP_IN.test(path) || isStaticPod(path, options)));
    try {
      const stats = statSync(path);
      // A pipe, as from `<(helm template …)`, has no real path.
      const identity = stats.isFIFO() ? path : realpathSync(path);
      if (seen.has(identity) || !(stats.isDirectory() || (mayBeManifest && (isNamed || stats.isFile())))) return;
      seen.add(identity);
      const type = stats.isDirectory() ? typeOfFolder(path) : "file";
      if (type && !(isInKustomization && type === "chart")) found.push({ path, type, isNamed, bytes: stats.size });
      if (type === "file" || type === "chart") return;
      for (const name of readdirSync(path).sort()) {
        if (!/^\.|^node_modules$/.test(name)) visit(join(path, name), false, isInKustomization || type !== undefined);
      }
    } catch (error) {
      const isDanglingLink = (error as NodeJS.ErrnoException).code === "ENOENT" && !mayBeManifest;
      if (!isDanglingLink) found.push(unreadable(path, error));
    }
  }

  for (const path of paths) visit(path, true);
  return found;
}

function typeOfFolder(folder: string): Source["type"] | undefined {
  if (existsSync(join(folder, "Chart.yaml"))) return "chart";
  return KUSTOMIZATION_FILES.some((name) => existsSync(join(folder, name))) ? "kustomization" : undefined;
}

function isStaticPod(file: string, options: FileOptions): boolean {
  return isStaticPodPath(resolve(file)) || isInStaticPodFolder(file, options);
}

function isInStaticPodFolder(file: string, { staticPods }: FileOptions): boolean {
  return staticPods.some((folder) => resolve(file).startsWith(folder + sep));
}

export function readFile({ path, isNamed }: Source, options: FileOptions, parsed?: Packed): Iterable<Item> {
  let bytes: Buffer;
  try {
    if (statSync(path).size > Limit.fileBytes) return [tooLarge(path)];
    bytes = readFileSync(path);
  } catch (error) {
    return [unreadable(path, error)];
  }
  const text = decodeText(bytes);
  // Settings files such as tsconfig.json allow comments, and are none of our business.
  if (!isNamed && /\.json$/i.test(path) && !text.includes("apiVersion") && /^\s*\/[/*]|\s\/\/\s|,\s*[}\]]/m.test(text))
    return [];
  const origin = { file: path, inStaticPodFolder: isStaticPod(path, options), partial: KUBELET_DROP_IN.test(path) };
  return itemsInText(text, origin, parsed);
}

export function* itemsInText(
  text: string,
  origin: TextOrigin & { readonly file: string },
  parsed?: Packed,
): Generator<Item> {
  for (const item of subjectsInText(text, origin, parsed && unpack(parsed))) {
    yield "identity" in item
      ? item
      : { file: origin.file, line: origin.isRendered ? undefined : item.line, message: item.message };
  }
}

export async function readStandardInput(): Promise<Iterable<Item>> {
  const file = STANDARD_INPUT;
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of process.stdin as AsyncIterable<Buffer>) {
    if ((size += chunk.length) > Limit.fileBytes) return [tooLarge(file)];
    chunks.push(chunk);
  }
  return itemsInText(decodeText(Buffer.concat(chunks)), { file });
}

function tooLarge(file: string): InputError {
  return { file, message: `it is past the limit of ${Limit.fileBytes / 2 ** 20} MiB. Split it into smaller files.` };
}

function unreadable(file: string, error: unknown): InputError {
  const reasons: Record<string, string> = {
    ENOENT: "there is no such file or folder. Check the path.",
    EACCES: "permission to read it is denied.",
  };
  return { file, message: reasons[(error as NodeJS.ErrnoException).code ?? ""] ?? messageOf(error) };
}
