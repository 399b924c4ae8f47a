import { readdirSync, readFileSync } from "node:fs";
import { cp, mkdir, readFile, rm, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { coerce, gte } from "semver";
import { mustRun, run } from "../run";
import type { Progress, Source } from "./source";

/** Leaving out debug data saves time and disk. */
const COMPILE_FLAGS = ["-trimpath", "-buildvcs=false", "-gcflags=all=-dwarf=false"];

/** A folder with our go.mod and go.sum, which pin what is built and verify what is downloaded. */
export interface GoModule {
  readonly folder: string;
  readonly patch?: Patch;
}

/** A dependency that is built from a changed copy, at which a `replace` in go.mod points. */
export interface Patch {
  /** As `path@version`. */
  readonly module: string;
  /** Its `h1:` hash, which go.sum does not keep for a replaced module. */
  readonly sum: string;
  readonly copyTo: string;
  readonly edits: readonly { readonly file: string; readonly from: string; readonly to: string }[];
  readonly copies: readonly { readonly from: string; readonly to: string }[];
}

export interface GoBuild {
  readonly name: string;
  readonly module: GoModule;
  /** An import path, or `./folder` for a program of ours. */
  readonly main: string;
  /** Variables that the linker sets, such as the version. */
  readonly variables?: Readonly<Record<string, string>>;
  readonly minutes: number;
}

/** A program compiled from Go modules. */
export function goBuild({ name, module, main, variables = {}, minutes }: GoBuild): Source {
  const linkFlags = ["-s", "-w", ...Object.entries(variables).map(([variable, value]) => `-X ${variable}=${value}`)];
  const flags = [...COMPILE_FLAGS, `-ldflags=${linkFlags.join(" ")}`];
  return {
    name,
    file: name,
    buildMinutes: minutes,
    recipe: () => [pins(module), module.patch, main, flags, ownSources(module, main)],
    async fill(folder, progress) {
      await requireGo(module);
      progress("downloading Go modules");
      const workspace = join(folder, "workspace");
      await cp(module.folder, workspace, { recursive: true });
      if (module.patch) await applyPatch(module.patch, workspace);
      await compile(workspace, flags, main, join(folder, name), progress);
      await rm(workspace, { recursive: true });
    },
  };
}

/** YAML files from the source of a pinned Go module, joined into one. */
export function goModuleYaml(name: string, module: GoModule, dependency: string, files: readonly string[]): Source {
  return {
    name,
    file: name,
    recipe: () => [pins(module), dependency, files],
    async fill(folder) {
      const source = await goModuleSource(module, dependency);
      const documents = await Promise.all(files.map((file) => readFile(join(source, file), "utf8")));
      await writeFile(join(folder, name), documents.join("\n---\n"));
    },
  };
}

/** The read-only folder, in Go's module cache, of a module that `module` pins. */
export async function goModuleSource(module: GoModule, dependency: string): Promise<string> {
  await requireGo(module);
  return (await download(dependency, module.folder)).Dir;
}

const pins = ({ folder }: GoModule) => ["go.mod", "go.sum"].map((file) => readFileSync(join(folder, file), "utf8"));

function ownSources({ folder }: GoModule, main: string): string[] {
  if (!main.startsWith("./")) return [];
  const files = readdirSync(join(folder, main)).sort();
  return files.map((file) => readFileSync(join(folder, main, file), "utf8"));
}

function inModule(cwd: string) {
  // Whatever the user's own settings, build for this machine, from our go.mod alone.
  return {
    cwd,
    env: { ...process.env, CGO_ENABLED: "0", GOWORK: "off", GOFLAGS: "-mod=readonly", GOOS: "", GOARCH: "" },
  };
}

async function requireGo(module: GoModule): Promise<void> {
  const needed = /^go (\S+)/m.exec(readFileSync(join(module.folder, "go.mod"), "utf8"))?.[1] ?? "";
  const fix = `Install Go ${needed} or newer (https://go.dev/dl/) and run this again.`;
  // Inside the module, a Go that is allowed to upgrade itself does so first.
  const answer = await run("go", ["env", "GOVERSION"], inModule(module.folder)).catch(() => undefined);
  if (!answer) throw new Error(`Go is needed, and there is no \`go\` on PATH. ${fix}`);
  const found = answer.exitCode === 0 ? coerce(answer.stdout) : null;
  if (!found) throw new Error(`The \`go\` on PATH did not run: ${answer.output.trim()}\n${fix}`);
  if (!gte(found, coerce(needed) ?? found)) throw new Error(`Go ${found.version} is too old. ${fix}`);
}

async function download(dependency: string, cwd: string): Promise<{ Dir: string; Sum: string }> {
  const json = await mustRun("go", ["mod", "download", "-json", dependency], inModule(cwd));
  return JSON.parse(json) as { Dir: string; Sum: string };
}

async function applyPatch(patch: Patch, workspace: string): Promise<void> {
  // Inside the workspace, Go would follow the `replace` to the copy that is yet to be made.
  const elsewhere = join(workspace, "download");
  await mkdir(elsewhere);
  await writeFile(join(elsewhere, "go.mod"), "module download\n");
  const { Dir, Sum } = await download(patch.module, elsewhere);
  if (Sum !== patch.sum) {
    throw new Error(`${patch.module} has the hash ${Sum}, not the pinned ${patch.sum}. Check your GOPROXY.`);
  }

  const copy = join(workspace, patch.copyTo);
  // Go's module cache is read-only, and a copy must not inherit that.
  for (const entry of readdirSync(Dir, { recursive: true, withFileTypes: true })) {
    if (!entry.isFile()) continue;
    const parent = join(copy, entry.parentPath.slice(Dir.length));
    await mkdir(parent, { recursive: true });
    await writeFile(join(parent, entry.name), await readFile(join(entry.parentPath, entry.name)));
  }
  for (const { file, from, to } of patch.edits) {
    const parts = (await readFile(join(copy, file), "utf8")).split(from);
    if (parts.length !== 2)
      throw new Error(`Expected \`${from}\` once in ${file} of ${patch.module}. Update the patch.`);
    await writeFile(join(copy, file), parts.join(to));
  }
  for (const { from, to } of patch.copies) await cp(join(copy, from), join(copy, to));
}

async function compile(workspace: string, flags: string[], main: string, output: string, progress: Progress) {
  const listStale = ["list", ...flags, "-deps", "-f", "{{if .Stale}}{{.ImportPath}}{{end}}", main];
  const toCompile = new Set((await mustRun("go", listStale, inModule(workspace))).split("\n").filter(Boolean));
  const total = toCompile.size;
  const report = () =>
    progress(toCompile.size ? `compiling, ${total - toCompile.size} of ${total} packages` : "linking");
  report();

  // With -v, Go names each package as it starts on it.
  const { exitCode, stderr } = await run("go", ["build", "-v", ...flags, "-o", output, main], {
    ...inModule(workspace),
    onOutput(text) {
      for (const line of text.split("\n")) toCompile.delete(line);
      report();
    },
  });
  if (exitCode !== 0) throw new Error(`go build failed:\n${stderr.replace(/^\S+\n/gm, "").trimEnd()}`);
}
