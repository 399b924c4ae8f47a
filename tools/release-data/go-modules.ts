import { spawnSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

interface Download {
  Dir?: string;
  Sum?: string;
  Error?: string;
}

const folders = new Map<string, string>();

/** The folder of k8s.io/NAME at a version. Go downloads it if need be, and checks it against its checksum database. */
export function moduleFolder(name: string, version: string): string {
  const module = `k8s.io/${name}@${version}`;
  const folder = folders.get(module) ?? download(module);
  folders.set(module, folder);
  return folder;
}

/** A Go file without its comments, which often quote the very code that is looked for. */
export function readGoCode(file: string): string {
  return readFileSync(file, "utf8").replace(/"(?:[^"\\\n]|\\.)*"|`[^`]*`|\/\/.*|\/\*[^]*?\*\//g, (text) =>
    text.startsWith("/") ? "" : text,
  );
}

function download(module: string): string {
  const { stdout, stderr } = go("mod", "download", "-json", module);
  const result = (stdout === "" ? { Error: stderr } : JSON.parse(stdout)) as Download;
  if (result.Dir !== undefined) return result.Dir;

  // Go unpacks and verifies a module that it is too old to build, but does not say where. It is only read here.
  const folder = join(go("env", "GOMODCACHE").stdout.trim(), module);
  if (result.Sum !== undefined && existsSync(folder)) return folder;
  throw new Error(`Could not download ${module}: ${result.Error ?? stderr}`);
}

function go(...args: string[]): { stdout: string; stderr: string } {
  // Outside any module, so that no go.mod or go.sum is read or changed.
  const env = { ...process.env, GOTOOLCHAIN: "local", GOWORK: "off" };
  const result = spawnSync("go", args, { cwd: tmpdir(), env, encoding: "utf8" });
  if (result.error) throw new Error(`Could not run go (${result.error.message}). Install it from https://go.dev/dl/.`);
  return result;
}
