import { existsSync, mkdirSync, readdirSync, readFileSync, symlinkSync } from "node:fs";
import { join, resolve } from "node:path";
import { load } from "js-yaml";
import { checkout, policyPack } from "../../tools/checkout";
import { LocalStack } from "../../tools/local-stack";
import type { Result } from "../../tools/run";
import { toolchain, type ProgramName } from "../../tools/toolchain";
import type { Cluster, Json } from "./cluster";
import { SPARE_MEMORY } from "./control-plane/daemons";
import { watchForExistingObjects } from "./existing-objects";
import { pulumiPrograms } from "./programs";
import { scratchFolder, writeFiles } from "./scratch";

export interface ProjectOptions {
  /** An existing project, absolute or relative to the checkout. */
  readonly folder?: string;
  /** Or the files of a new one. It gets a Node.js Pulumi.yaml and a tsconfig.json unless they are among them. */
  readonly files?: Readonly<Record<string, string>>;
  /** Deploy to this cluster. Default: render manifests, with no cluster. */
  readonly cluster?: Cluster;
  /** Run `preview` and `up` under the checkout's pack, or the pack in this folder. Default: none. */
  readonly pack?: boolean | string;
  /** Stack config by full key, such as `plimsoll:target`. Values may be objects. */
  readonly config?: Readonly<Record<string, unknown>>;
  readonly secrets?: Readonly<Record<string, string>>;
  readonly env?: NodeJS.ProcessEnv;
  /** The working folder for `preview`, `up`, `refresh` and `destroy`. Default: the project's. */
  readonly from?: string;
  /** Where the stack's state is kept. A later project with the same one takes the stack up. Default: a new folder. */
  readonly home?: string;
  /** Further programs for Pulumi to find, such as other languages' hosts. */
  readonly programs?: readonly ProgramName[];
}

export interface Operation extends Result {
  /** The warnings that the command's writes, dry runs included, drew from the API server. Throws with no cluster. */
  apiWarnings(): string[];
}

export type Project = Awaited<ReturnType<typeof pulumiProject>>;

/**
 * A Pulumi project with a new, empty stack of its own. A failed command does not throw: look at its exit code. A command
 * throws only if the program creates an object that already exists.
 */
export async function pulumiProject(options: ProjectOptions) {
  const { cluster, pack, config = {}, secrets = {}, env } = options;
  const folder = projectFolder(options);
  const home = options.home ?? scratchFolder();
  const renderTo = join(home, "rendered");
  const stack = await LocalStack.open({
    project: folder,
    home,
    bin: await toolchain([...pulumiPrograms, ...(options.programs ?? [])]),
    stack: "test",
    destination: cluster ? { kubeconfig: cluster.kubeconfig } : { renderTo },
    passphrase: "test",
    // Only a stack that a later run takes up needs its state written after every step.
    env: { ...SPARE_MEMORY, PULUMI_SKIP_CHECKPOINTS: String(options.home === undefined), ...env },
  });
  await stack.setConfig(config);
  for (const [key, value] of Object.entries(secrets)) await stack.setSecret(key, value);
  const packFlags = pack ? ["--policy-pack", pack === true ? policyPack : pack] : [];
  const checkForExistingObjects = watchForExistingObjects(home, cluster);

  async function checked(command: Promise<Result>): Promise<Result> {
    const result = await command;
    checkForExistingObjects(result.output);
    return result;
  }

  async function operate(...args: string[]): Promise<Operation> {
    const earlier = cluster?.warnings().length;
    const result = await checked(
      stack.operate([...args, "--non-interactive", "--suppress-progress", "--color=never"], {}, options.from),
    );
    // Reads are left out: the provider's own waiting watches deprecated kinds, whatever the program declares.
    const drawn = cluster
      ?.warnings()
      .slice(earlier)
      .filter(({ request }) => !request.startsWith("GET "));
    return {
      ...result,
      apiWarnings() {
        if (!drawn) throw new Error("This project only renders, so no API server saw it. Give it a `cluster`.");
        return [...new Set(drawn.map(({ text }) => text))];
      },
    };
  }

  return {
    folder,
    stack,
    preview: (...flags: string[]) => operate("preview", ...packFlags, ...flags),
    up: (...flags: string[]) => operate("up", "--yes", ...packFlags, ...flags),
    refresh: (...flags: string[]) => operate("refresh", "--yes", ...flags),
    destroy: (...flags: string[]) => operate("destroy", "--yes", ...flags),
    /** Any other command, in the project's folder. */
    pulumi: (...args: string[]) => checked(stack.pulumi(args)),
    setConfig: (values: Readonly<Record<string, unknown>>) => stack.setConfig(values),
    /** The resources in the stack's state, with secrets encrypted as they are stored. */
    async state(): Promise<Json[]> {
      return JSON.parse(await stack.manage(["stack", "export"])).deployment.resources ?? [];
    },
    async outputs(): Promise<Json> {
      return JSON.parse(await stack.manage(["stack", "output", "--json", "--show-secrets"]));
    },
    /** The objects that `up` rendered. */
    rendered: () => readManifests(renderTo),
  };
}

export function readManifests(folder: string): Json[] {
  if (!existsSync(folder)) return [];
  const names = readdirSync(folder, { recursive: true, encoding: "utf8" }).filter((name) => name.endsWith(".yaml"));
  return names.sort().map((name) => load(readFileSync(join(folder, name), "utf8")));
}

function projectFolder({ folder, files }: ProjectOptions): string {
  if (folder !== undefined && !files) return resolve(checkout, folder);
  if (folder !== undefined || !files) throw new Error("Give pulumiProject either `folder` or `files`.");

  const project = scratchFolder({
    "Pulumi.yaml": "name: test\nruntime: nodejs\n",
    "package.json": JSON.stringify({ name: "test" }),
    "tsconfig.json": JSON.stringify({ compilerOptions: { target: "es2023", module: "node20", strict: true } }),
  });
  writeFiles(project, files);
  mkdirSync(join(project, "node_modules"), { recursive: true });
  symlinkSync(checkout, join(project, "node_modules/plimsoll"));
  symlinkSync(join(checkout, "node_modules/@pulumi"), join(project, "node_modules/@pulumi"));
  return project;
}
