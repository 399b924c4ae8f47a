import { openFile, STANDARD_INPUT, type FileText } from "../../policy-pack/inputs/files/read";
import type { Source } from "../../policy-pack/inputs/files/sources";
import { mayHoldDeployers } from "../../policy-pack/inputs/gitops/kinds";
import type { InputError } from "../../policy-pack/inputs/input-error";
import type { Projects } from "./projects";

/** Up to this much text is kept between the search for GitOps objects and the rules. The rest is read again. */
const KEPT_CHARACTERS = 2 ** 25;

/** The texts of the files. A GitOps object in any of them changes how the others are judged, so all are searched first. */
export class Texts {
  private readonly kept = new Map<Source, FileText | InputError>();
  private room = KEPT_CHARACTERS;

  addStandardInput(file: FileText | InputError, { working: project }: Projects): Source {
    const source = {
      path: STANDARD_INPUT,
      realPath: STANDARD_INPUT,
      type: "file",
      isNamed: true,
      bytes: 0,
      project,
    } as const;
    this.kept.set(source, file);
    return source;
  }

  withDeployers(sources: readonly Source[]): Map<Source, FileText> {
    const marked = new Map<Source, FileText>();
    for (const source of sources) {
      const file = source.type === "file" ? this.peek(source) : undefined;
      if (file && mayHoldDeployers(file.text)) marked.set(source, file);
    }
    return marked;
  }

  peek(source: Source): FileText | undefined {
    let file = this.kept.get(source);
    if (!file) {
      file = openFile(source);
      // A pipe can be read only once, and only a named path can be one.
      if (source.isNamed || !("text" in file) || (this.room -= file.text.length) > 0) this.kept.set(source, file);
    }
    return "text" in file ? file : undefined;
  }

  take(source: Source): FileText | InputError {
    const file = this.kept.get(source) ?? openFile(source);
    this.kept.delete(source);
    return file;
  }
}
