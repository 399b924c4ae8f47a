import { existsSync } from "node:fs";
import { mkdir, readFile, writeFile } from "node:fs/promises";
import { delimiter, dirname, join } from "node:path";
import { pathToFileURL } from "node:url";
import { dump, load } from "js-yaml";
import { plimsollCommand } from "./checkout";
import { mustRun, run, type Result, type RunOptions } from "./run";

/** Where a stack's Kubernetes objects go. There is no default, so that nothing reaches a cluster by accident. */
export type Destination = { readonly renderTo: string } | { readonly kubeconfig: string };

export interface LocalStackOptions {
  /** The folder with Pulumi.yaml. Nothing is written there. */
  readonly project: string;
  /** Holds the backend, the stack's settings and PULUMI_HOME. */
  readonly home: string;
  /** The toolchain folder with Pulumi and its plugins. */
  readonly bin: string;
  readonly stack: string;
  readonly destination: Destination;
  readonly passphrase: string;
  readonly env?: NodeJS.ProcessEnv;
}

type Display = Pick<RunOptions, "attached" | "onOutput">;

/** Variables by which the user's own Pulumi account, cluster or Plimsoll settings would get in. */
const AMBIENT = /^(PULUMI_|PLIMSOLL_|KUBERNETES_|KUBECONFIG$)/;

/** A stack that the real Pulumi CLI runs on a local backend, apart from everything else on the machine. */
export class LocalStack {
  private constructor(private readonly options: LocalStackOptions) {}

  /** Creates the stack, or takes it up again. Its config is then the destination's alone. */
  static async open(options: LocalStackOptions): Promise<LocalStack> {
    const { project, home } = options;
    const projectFile = join(project, "Pulumi.yaml");
    if (!existsSync(projectFile)) throw new Error(`${project} is not a Pulumi project: it has no Pulumi.yaml.`);
    const { name } = load(await readFile(projectFile, "utf8")) as { name: string };

    // `stack init` and `config set` write beside Pulumi.yaml, so they run in a stand-in project of the same name.
    await mkdir(join(home, "backend"), { recursive: true });
    await writeFile(join(home, "Pulumi.yaml"), dump({ name, runtime: "nodejs" }));
    await writeFile(join(home, "no-cluster.kubeconfig"), "");
    const local = new LocalStack(options);
    await local.manage(["stack", "select", "--create", options.stack]);
    await local.editConfig(() => destinationConfig(options.destination));
    return local;
  }

  /** Adds to the stack's config. Values may be objects; `undefined` removes a key. */
  async setConfig(values: Readonly<Record<string, unknown>>): Promise<void> {
    await this.editConfig((config) => ({ ...config, ...values }));
  }

  async setSecret(key: string, value: string): Promise<void> {
    await this.manage(["config", "set", "--secret", key, "--", value]);
  }

  /** Runs a command that runs or deploys the program: `preview`, `up`, `refresh` or `destroy`. */
  operate(args: readonly string[], display?: Display, from?: string): Promise<Result> {
    return this.pulumi([...args, "--config-file", this.settingsFile], display, from);
  }

  /** Runs any command, in the project's folder or `from` another. */
  pulumi(args: readonly string[], display?: Display, from = this.options.project): Promise<Result> {
    return run(join(this.options.bin, "pulumi"), args, { ...this.inFolder(from), ...display });
  }

  /** Runs a command that needs only the stack, such as `stack export`, and returns what it prints. */
  manage(args: readonly string[]): Promise<string> {
    return mustRun(join(this.options.bin, "pulumi"), args, this.inFolder(this.options.home));
  }

  /** Runs the `plimsoll` command where it finds this stack, and no other. */
  plimsoll(args: readonly string[], options?: Omit<RunOptions, "cwd">): Promise<Result> {
    const { cwd, env } = this.inFolder(this.options.project);
    return run(process.execPath, [plimsollCommand, ...args], { ...options, cwd, env: { ...env, ...options?.env } });
  }

  /** In which any program that runs Pulumi finds this stack, and no other. */
  get env(): NodeJS.ProcessEnv | undefined {
    return this.inFolder(this.options.project).env;
  }

  get settingsFile(): string {
    return join(this.options.home, `Pulumi.${this.options.stack}.yaml`);
  }

  private async editConfig(edit: (config: object) => object): Promise<void> {
    const settings = load(await readFile(this.settingsFile, "utf8")) as { config?: object };
    await writeFile(
      this.settingsFile,
      dump({ ...settings, config: edit(settings.config ?? {}) }, { skipInvalid: true }),
    );
  }

  private inFolder(cwd: string): RunOptions {
    const { home, bin, stack, destination, passphrase, env } = this.options;
    return {
      cwd,
      env: {
        ...Object.fromEntries(Object.entries(process.env).filter(([name]) => !AMBIENT.test(name))),
        PATH: [bin, dirname(process.execPath), process.env.PATH].join(delimiter),
        PWD: cwd,
        // Even when it only renders, the provider contacts the cluster in ~/.kube/config unless told of another.
        KUBECONFIG: "kubeconfig" in destination ? destination.kubeconfig : join(home, "no-cluster.kubeconfig"),
        PULUMI_STACK: stack,
        PULUMI_HOME: join(home, "pulumi-home"),
        PULUMI_BACKEND_URL: pathToFileURL(join(home, "backend")).href,
        PULUMI_CONFIG_PASSPHRASE: passphrase,
        PULUMI_SKIP_UPDATE_CHECK: "true",
        PULUMI_DISABLE_AUTOMATIC_PLUGIN_ACQUISITION: "true",
        PULUMI_NODEJS_TRANSPILE_ONLY: "true",
        // A provider built from source has an older number than its SDK, and this silences the warning.
        PULUMI_DEV: "true",
        ...env,
      },
    };
  }
}

function destinationConfig(destination: Destination): object {
  return "renderTo" in destination
    ? { "kubernetes:renderYamlToDirectory": destination.renderTo }
    : { "kubernetes:kubeconfig": destination.kubeconfig };
}
