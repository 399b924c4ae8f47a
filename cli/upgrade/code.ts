import { spawnSync } from "node:child_process";
import { existsSync, lstatSync, readdirSync, readFileSync, readlinkSync, statSync } from "node:fs";
import { basename, dirname, join, relative } from "node:path";
import { sha256 } from "../../evidence/digest";
import type { Plan } from "../../evidence/schema";
import { foldersUpFrom } from "../../kubernetes/find-up";
import { CannotRun } from "../../policy-pack/cannot-run";
import { isWithin, realPathOf } from "../paths";

/** Where there is no git to say what is not code. */
const NOT_CODE = new Set([".git", ".plimsoll", "node_modules", "venv", ".venv", "__pycache__"]);

/** The files that a plan covers: all of the project's repository that git does not ignore, or else the project's folder. */
export class Code {
  readonly root: string;
  private readonly files: readonly string[];

  /** `entries` are the project's Pulumi.yaml and its `main`. They count even if git ignores them. */
  constructor(project: string, entries: readonly string[] = []) {
    this.root = [...foldersUpFrom(project)].find(isRepository) ?? project;
    const listed = filesIn(this.root);
    const ignored = entries
      .map(realPathOf)
      .filter((entry) => existsSync(entry) && !listed.some((file) => isWithin(file, entry)));
    this.files = [...new Set([...listed, ...ignored.flatMap(withNeighbours)])];
  }

  /** Whether a change to the code could change what is read from this path. */
  includes(path: string): boolean {
    const stations = [...foldersUpFrom(path)].map((step) => join(realPathOf(dirname(step)), basename(step)));
    return [realPathOf(path), ...stations].some((station) => this.files.includes(station));
  }

  /** By path from the root. `apart` are the folders that come and go with the change itself. */
  digests(apart: readonly string[]): Record<string, string> {
    const covered = this.files.filter((file) => !apart.some((path) => isWithin(file, path)));
    return Object.fromEntries(covered.map((file) => [relative(this.root, file), digestOf(file)]));
  }

  /** It is modified if it lacks any of these files, as they are now. */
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

/** Git lists a submodule as a folder, and a file that has been deleted as if it were there. */
function filesIn(folder: string): string[] {
  const names = isRepository(folder) ? listedByGit(folder) : readdirSync(folder).filter((name) => !NOT_CODE.has(name));
  return [...new Set(names)].sort().flatMap((name) => {
    const path = join(folder, name);
    const stats = lstatSync(path, { throwIfNoEntry: false });
    return stats?.isDirectory() ? filesIn(path) : stats?.isFile() || stats?.isSymbolicLink() ? path : [];
  });
}

const withNeighbours = (entry: string) => [entry, ...filesIn(statSync(entry).isDirectory() ? entry : dirname(entry))];

function listedByGit(folder: string): string[] {
  const { status, stdout, stderr, error } = git(folder, "ls-files", "-z", "--cached", "--others", "--exclude-standard");
  if (status !== 0) throw new CannotRun(`git cannot list the files in ${folder}: ${error?.message ?? stderr.trim()}`);
  return stdout.split("\0").filter(Boolean);
}

/** A link counts for where it leads, and for what the file there holds. */
function digestOf(file: string): string {
  const content = statSync(file, { throwIfNoEntry: false })?.isFile() ? sha256(readFileSync(file)) : "";
  return lstatSync(file).isSymbolicLink() ? sha256(`${readlinkSync(file)}\0${content}`) : content;
}
