import { spawnSync } from "node:child_process";
import { existsSync, lstatSync, readdirSync, readFileSync, readlinkSync, statSync } from "node:fs";
import { basename, dirname, join, relative } from "node:path";
import { sha256 } from "../../../lib/util/sha256";
import type { Plan } from "../../evidence/record/schema";
import { foldersUpFrom } from "../../../lib/util/find-up";
import { UsageError } from "../../../lib/util/errors";
import { isWithin, realPathOf } from "../../../lib/util/paths";

/** These are skipped in a project that has no git repository to say what to ignore. */
const NOT_CODE = new Set([".git", ".plimsoll", "node_modules", "venv", ".venv", "__pycache__"]);

/** The files that a plan covers: all of the project's repository that git does not ignore, or else the project's folder. */
export class Code {
  readonly root: string;
  private readonly files: readonly string[];

  /** `entries` are the project's Pulumi.yaml and its `main`. They are included even if git ignores them. */
  constructor(project: string, entries: readonly string[] = []) {
    this.root = [...foldersUpFrom(project)].find(isRepository) ?? project;
    const listed = filesIn(this.root);
    const ignored = entries
      .map(realPathOf)
      .filter((entry) => existsSync(entry) && !listed.some((file) => isWithin(file, entry)));
    this.files = [...new Set([...listed, ...ignored.flatMap(withSiblingFiles)])];
  }

  /** Whether a change to the code could change what is read from this path. */
  includes(path: string): boolean {
    const ancestors = [...foldersUpFrom(path)].map((step) => join(realPathOf(dirname(step)), basename(step)));
    return [realPathOf(path), ...ancestors].some((each) => this.files.includes(each));
  }

  /**
   * Returns each file's digest by its path from the root. `excluded` holds the folders that the change itself writes.
   */
  digests(excluded: readonly string[]): Record<string, string> {
    const covered = this.files.filter((file) => !excluded.some((path) => isWithin(file, path)));
    return Object.fromEntries(covered.map((file) => [relative(this.root, file), digestOfFile(file)]));
  }

  /** Returns the current commit. It counts as modified if any covered file differs from it or is not in it. */
  commit(covered: Readonly<Record<string, string>>): Plan["commit"] {
    const id = isRepository(this.root) ? git(this.root, "rev-parse", "--verify", "--quiet", "HEAD").stdout.trim() : "";
    if (!id) return undefined;
    const committed = new Set(git(this.root, "ls-tree", "-rz", "--name-only", "HEAD").stdout.split("\0"));
    // A submodule stands for the files in it.
    const isCommitted = (path: string): boolean =>
      committed.has(path) || (path.includes("/") && isCommitted(dirname(path)));
    const hasEdits = git(this.root, "status", "--porcelain", "--untracked-files=no").stdout !== "";
    return { id, isModified: hasEdits || !Object.keys(covered).every(isCommitted) };
  }
}

const isRepository = (folder: string) => existsSync(join(folder, ".git"));

const git = (cwd: string, ...args: string[]) => spawnSync("git", args, { cwd, encoding: "utf8", maxBuffer: Infinity });

/** Git lists a submodule as a folder, and still lists a deleted file. */
function filesIn(folder: string): string[] {
  const names = isRepository(folder) ? listedByGit(folder) : readdirSync(folder).filter((name) => !NOT_CODE.has(name));
  return [...new Set(names)].sort().flatMap((name) => {
    const path = join(folder, name);
    const stats = lstatSync(path, { throwIfNoEntry: false });
    return stats?.isDirectory() ? filesIn(path) : stats?.isFile() || stats?.isSymbolicLink() ? path : [];
  });
}

const withSiblingFiles = (entry: string) => [entry, ...filesIn(statSync(entry).isDirectory() ? entry : dirname(entry))];

function listedByGit(folder: string): string[] {
  const { status, stdout, stderr, error } = git(folder, "ls-files", "-z", "--cached", "--others", "--exclude-standard");
  if (status !== 0) throw new UsageError(`git cannot list the files in ${folder}: ${error?.message ?? stderr.trim()}`);
  return stdout.split("\0").filter(Boolean);
}

/** The digest of a symbolic link covers both its target's path and the target's contents. */
function digestOfFile(file: string): string {
  const content = statSync(file, { throwIfNoEntry: false })?.isFile() ? sha256(readFileSync(file)) : "";
  return lstatSync(file).isSymbolicLink() ? sha256(`${readlinkSync(file)}\0${content}`) : content;
}
