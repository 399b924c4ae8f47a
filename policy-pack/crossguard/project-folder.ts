import { execFileSync } from "node:child_process";
import { readFileSync, readlinkSync, realpathSync } from "node:fs";
import { join } from "node:path";
import { isMap } from "../../kubernetes/field";
import { foldersUpFrom } from "../../kubernetes/find-up";
import { decodeText } from "../../kubernetes/yaml/decode";
import { readDocuments } from "../../kubernetes/yaml/documents";

/** The pack, its language host and the engine, with room for a wrapper or two. */
const ANCESTORS = 4;

/**
 * The folder of the Pulumi project that is being run, or undefined if that is in doubt.
 *
 * Pulumi tells a pack the project's name but not its folder. The engine works in or below that folder, with `--cwd`
 * too, so its working folder is the best witness. Where the system hides that, two weaker ones must not disagree.
 */
export function findProjectFolder(
  projectName: string,
  engineFolders: Iterable<string> = ancestorWorkingFolders(),
  weakerWitnesses: readonly (string | undefined)[] = [process.env.PWD, __dirname],
): string | undefined {
  for (const folder of engineFolders) {
    const project = projectAround(folder, projectName);
    if (project !== undefined) return project;
  }
  const candidates = new Set(weakerWitnesses.flatMap((folder) => (folder && projectAround(folder, projectName)) || []));
  return candidates.size === 1 ? [...candidates][0] : undefined;
}

/** Like Pulumi, takes the nearest project file. */
function projectAround(start: string, projectName: string): string | undefined {
  for (const folder of foldersUpFrom(start)) {
    const name = ["Pulumi.yaml", "Pulumi.yml", "Pulumi.json"].map((file) => nameIn(join(folder, file))).find(Boolean);
    if (name !== undefined) return name === projectName ? realpathSync(folder) : undefined;
  }
  return undefined;
}

function nameIn(projectFile: string): string | undefined {
  const [document] = readDocuments(attempt(() => decodeText(readFileSync(projectFile))) ?? "");
  return document && "value" in document && isMap(document.value) ? String(document.value.name) : undefined;
}

function* ancestorWorkingFolders(pid = process.ppid, generations = ANCESTORS): Generator<string> {
  const facts = attempt(() => (process.platform === "linux" ? fromProc : fromLsof)(String(pid)));
  if (facts?.folder) yield facts.folder;
  if (facts?.parent && generations > 1) yield* ancestorWorkingFolders(facts.parent, generations - 1);
}

interface ProcessFacts {
  readonly folder?: string;
  readonly parent: number;
}

function fromProc(pid: string): ProcessFacts {
  const parent = /^PPid:\s*(\d+)/m.exec(readFileSync(`/proc/${pid}/status`, "utf8"))?.[1];
  return { folder: readlinkSync(`/proc/${pid}/cwd`), parent: Number(parent) };
}

export function fromLsof(pid: string): ProcessFacts {
  const listing = execFileSync("lsof", ["-a", "-p", pid, "-d", "cwd", "-FRn"], {
    encoding: "utf8",
    stdio: ["ignore", "pipe", "ignore"],
  });
  return { folder: /^n(.+)/m.exec(listing)?.[1], parent: Number(/^R(\d+)/m.exec(listing)?.[1]) };
}

function attempt<T>(action: () => T): T | undefined {
  try {
    return action();
  } catch {
    return undefined;
  }
}
