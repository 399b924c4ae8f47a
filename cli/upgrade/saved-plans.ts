import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { sha256 } from "../../evidence/digest";
import { Refusal } from "../../evidence/errors";
import { isMap } from "../../kubernetes/field";
import { parseJson } from "../../kubernetes/json";
import { CannotRun } from "../../policy-pack/cannot-run";

/** Pulumi's plans, by their digest. They hold every input, so the record has only that digest. */
export class SavedPlans {
  constructor(private readonly folder: string) {}

  /** `files` is kept so that a refusal can say which of them have changed. */
  keep(plan: Buffer, files: Readonly<Record<string, string>>): string {
    const digest = sha256(plan);
    mkdirSync(this.folder, { recursive: true });
    writeFileSync(join(this.folder, `${digest}.json`), plan, { mode: 0o600 });
    writeFileSync(join(this.folder, `${digest}.files.json`), JSON.stringify(files), { mode: 0o600 });
    return digest;
  }

  read(digest: string): Buffer {
    const file = resolve(this.folder, `${digest}.json`);
    if (!existsSync(file))
      throw new CannotRun(
        `Pulumi's saved plan, ${file}, is not there. Bring it from where the plan was made, or name its folder with --plans.`,
      );
    const plan = readFileSync(file);
    if (sha256(plan) !== digest) throw new Refusal(`${file} is not the saved plan that was signed. Make a new plan.`);
    return plan;
  }

  changedFiles(digest: string, now: Readonly<Record<string, string>>): string[] {
    const file = join(this.folder, `${digest}.files.json`);
    const then = existsSync(file) ? parseJson(readFileSync(file, "utf8")) : undefined;
    return isMap(then) ? Object.keys({ ...then, ...now }).filter((path) => then[path] !== now[path]) : [];
  }
}
