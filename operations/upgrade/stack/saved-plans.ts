import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { sha256 } from "../../../lib/util/sha256";
import { RefusalError } from "../../evidence/record/errors";
import { isMap } from "../../../lib/util/field";
import { parseJson } from "../../../lib/util/json";
import { UsageError } from "../../../lib/util/errors";

/** Stores Pulumi's plans by digest. A plan holds every input, so the record holds only its digest. */
export class SavedPlans {
  constructor(private readonly folder: string) {}

  /** `files` is saved too, so that a refusal can name the files that have changed. */
  save(plan: Buffer, files: Readonly<Record<string, string>>): string {
    const digest = sha256(plan);
    mkdirSync(this.folder, { recursive: true });
    writeFileSync(join(this.folder, `${digest}.json`), plan, { mode: 0o600 });
    writeFileSync(join(this.folder, `${digest}.files.json`), JSON.stringify(files), { mode: 0o600 });
    return digest;
  }

  read(digest: string): Buffer {
    const file = resolve(this.folder, `${digest}.json`);
    if (!existsSync(file))
      throw new UsageError(
        `Pulumi's saved plan, ${file}, is not there. Bring it from where the plan was made, or name its folder with --plans.`,
      );
    const plan = readFileSync(file);
    if (sha256(plan) !== digest)
      throw new RefusalError(`${file} is not the saved plan that was signed. Make a new plan.`);
    return plan;
  }

  changedFiles(digest: string, now: Readonly<Record<string, string>>): string[] {
    const file = join(this.folder, `${digest}.files.json`);
    const then = existsSync(file) ? parseJson(readFileSync(file, "utf8")) : undefined;
    return isMap(then) ? Object.keys({ ...then, ...now }).filter((path) => then[path] !== now[path]) : [];
  }
}
