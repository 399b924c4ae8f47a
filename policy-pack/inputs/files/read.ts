import { readFileSync, statSync } from "node:fs";
import { resolve } from "node:path";
import { staticPodFolderOf } from "../../../lib/kubernetes/manifest";
import { decodeText } from "../../../lib/util/yaml/decode";
import { Limit } from "../../../lib/util/yaml/limits";
import { unpack, type Packed } from "../../../lib/util/yaml/packed";
import { fileSystemError, type InputError, type Item } from "../input-error";
import { dropReferencesToFoundFiles, nodeFileSubjects } from "./node-files";
import { isInStaticPodFolder, KUBELET_DROP_IN, type Source } from "./sources";
import { isTemplateFile, isYtt, mentionsObject, templateSubjectOf, unrenderedSubject } from "./templates";
import { subjectsInText, type TextOrigin } from "./text-subjects";

export const STANDARD_INPUT = "<stdin>";

export function readFile({ path, isNamed, project }: Source, parsed?: Packed): Iterable<Item> {
  let bytes: Buffer;
  try {
    if (statSync(path).size > Limit.fileBytes) return [tooLarge(path)];
    bytes = readFileSync(path);
  } catch (error) {
    return [fileSystemError(path, error)];
  }
  const text = decodeText(bytes);
  if (!isNamed && isTemplateFile(path)) return [templateSubjectOf(path, text) ?? []].flat();
  const ofHost = nodeFileSubjects(text, path, isNamed);
  if (ofHost) return ofHost;
  const inStaticPodFolder = isInStaticPodFolder(path, project) || staticPodFolderOf(resolve(path));
  const origin = { file: path, inStaticPodFolder, partial: KUBELET_DROP_IN.test(path), isNamed };
  return itemsInFile(text, origin, parsed);
}

/** A file's objects, and a subject that is not inspected if it makes more through another program. */
function* itemsInFile(text: string, origin: TextOrigin & { readonly file: string }, parsed?: Packed): Generator<Item> {
  const { file } = origin;
  const isYttTemplate = isYtt(text);
  let isEmpty = true;
  for (const item of itemsInText(text, isYttTemplate ? { ...origin, partial: true } : origin, parsed)) {
    isEmpty = false;
    if (!origin.isNamed && "identity" in item) dropReferencesToFoundFiles(item);
    // A ytt overlay may leave out its type, and the whole file is reported below.
    if (!isYttTemplate || origin.isNamed || "identity" in item) yield item;
  }
  if (isYttTemplate && (!isEmpty || mentionsObject(text))) yield unrenderedSubject(file, "a ytt template");
  else if (isEmpty && !origin.isNamed) yield* [templateSubjectOf(file, text) ?? []].flat();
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

export async function readStandardInput(stdin: AsyncIterable<Buffer> | undefined): Promise<Iterable<Item>> {
  const file = STANDARD_INPUT;
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of stdin ?? []) {
    if ((size += chunk.length) > Limit.fileBytes) return [tooLarge(file)];
    chunks.push(chunk);
  }
  const text = decodeText(Buffer.concat(chunks));
  return nodeFileSubjects(text, file, true) ?? itemsInText(text, { file, isNamed: true });
}

function tooLarge(file: string): InputError {
  return { file, message: `it is past the limit of ${Limit.fileBytes / 2 ** 20} MiB. Split it into smaller files.` };
}
