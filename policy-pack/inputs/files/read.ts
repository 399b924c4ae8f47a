import { readFileSync, statSync } from "node:fs";
import { resolve } from "node:path";
import { staticPodFolderOf } from "../../../lib/kubernetes/manifest";
import { decodeText } from "../../../lib/util/yaml/decode";
import type { YamlDocument, YamlError } from "../../../lib/util/yaml/documents";
import { Limit } from "../../../lib/util/yaml/limits";
import { unpack, type Packed } from "../../../lib/util/yaml/packed";
import { fileSystemError, type InputError, type Item } from "../input-error";
import { dropReferencesToFoundFiles, nodeFileSubjects } from "./node-files";
import { isInStaticPodFolder, KUBELET_DROP_IN, type Source } from "./sources";
import { isTemplateFile, isYtt, mentionsObject, templateSubjectOf, unrenderedSubject } from "./templates";
import { placeholdersIn, subjectsInText, type TextOrigin } from "./text-subjects";

export const STANDARD_INPUT = "<stdin>";

/** A text that was read or rendered, and where it came from. */
export interface FileText {
  readonly text: string;
  readonly origin: TextOrigin & { readonly file: string };
}

export function openFile({
  path,
  isNamed,
  project,
}: Pick<Source, "path" | "isNamed" | "project">): FileText | InputError {
  let bytes: Buffer;
  try {
    if (statSync(path).size > Limit.fileBytes) return tooLarge(path);
    bytes = readFileSync(path);
  } catch (error) {
    return fileSystemError(path, error);
  }
  const inStaticPodFolder = isInStaticPodFolder(path, project) || staticPodFolderOf(resolve(path));
  const origin = { file: path, inStaticPodFolder, partial: KUBELET_DROP_IN.test(path), isNamed };
  return { text: decodeText(bytes), origin };
}

export function itemsInFile({ text, origin }: FileText, parsed?: Packed): Iterable<Item> {
  const { file, isNamed = false } = origin;
  if (!isNamed && isTemplateFile(file)) return [templateSubjectOf(file, text) ?? []].flat();
  return nodeFileSubjects(text, file, isNamed) ?? itemsInYaml(text, origin, parsed);
}

/** A file's objects, and a subject that is not inspected if it makes more through another program. */
function* itemsInYaml(text: string, origin: FileText["origin"], parsed?: Packed): Generator<Item> {
  const { file } = origin;
  const isYttTemplate = isYtt(text);
  let isEmpty = true;
  const read = documentReader({ text, origin: isYttTemplate ? { ...origin, partial: true } : origin });
  for (const item of read(parsed && unpack(parsed))) {
    isEmpty = false;
    if (!origin.isNamed && "identity" in item) dropReferencesToFoundFiles(item);
    // A ytt overlay may leave out its type, and the whole file is reported below.
    if (!isYttTemplate || origin.isNamed || "identity" in item) yield item;
  }
  if (isYttTemplate && (!isEmpty || mentionsObject(text))) yield unrenderedSubject(file, "a ytt template");
  else if (isEmpty && !origin.isNamed) yield* [templateSubjectOf(file, text) ?? []].flat();
}

/** Reads documents of one text, by default all of them. They may have been changed since they were parsed. */
export type DocumentReader = (documents?: Iterable<YamlDocument | YamlError>) => Iterable<Item>;

export function documentReader({ text, origin }: FileText): DocumentReader {
  const placeholders = placeholdersIn(text, origin);
  return function* (documents) {
    for (const item of subjectsInText(text, origin, documents, placeholders)) {
      yield "identity" in item
        ? item
        : { file: origin.file, line: origin.isRendered ? undefined : item.line, message: item.message };
    }
  };
}

export async function openStandardInput(stdin: AsyncIterable<Buffer> | undefined): Promise<FileText | InputError> {
  const file = STANDARD_INPUT;
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of stdin ?? []) {
    if ((size += chunk.length) > Limit.fileBytes) return tooLarge(file);
    chunks.push(chunk);
  }
  return { text: decodeText(Buffer.concat(chunks)), origin: { file, isNamed: true } };
}

function tooLarge(file: string): InputError {
  return { file, message: `it is past the limit of ${Limit.fileBytes / 2 ** 20} MiB. Split it into smaller files.` };
}
