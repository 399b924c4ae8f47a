import { execFile } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { promisify } from "node:util";
import { Field } from "../../lib/util/field";
import { findUp } from "../../lib/util/find-up";
import { parseJson } from "../../lib/util/json";
import { decodeText } from "../../lib/util/yaml/decode";
import { readDocuments } from "../../lib/util/yaml/documents";
import { UsageError } from "../../lib/util/errors";
import { realPathOf } from "../../lib/util/paths";

export interface ProjectOptions {
  readonly cwd?: string;
  /** The stack's settings, if they are not where Pulumi looks for them. */
  readonly configFile?: string;
}

export interface ConfigValue {
  readonly value?: string;
  readonly objectValue?: unknown;
  readonly secret?: boolean;
}

const EXTENSIONS = ["yaml", "yml", "json"];

/** Reads a Pulumi project on disk, and one of its stacks through the `pulumi` on PATH. It changes nothing. */
export class PulumiProject {
  readonly folder: string;
  /** The path of Pulumi.yaml. */
  readonly file: string;
  /** The project's `main`, which is a file or a folder. */
  readonly program: string;
  readonly name: string;
  readonly settingsFile: string | undefined;

  constructor(
    readonly stack: string,
    { cwd = ".", configFile }: ProjectOptions,
  ) {
    const file = findUp(
      cwd,
      EXTENSIONS.map((extension) => `Pulumi.${extension}`),
    );
    if (file === undefined)
      throw new UsageError(
        `There is no Pulumi.yaml in or above ${resolve(cwd)}. Name the project's folder with --cwd.`,
      );
    const project = readYaml(file);
    this.folder = realPathOf(dirname(file));
    this.file = file;
    this.program = resolve(this.folder, project.get("main").text() ?? "");
    this.name = project.get("name").scalar() ?? "";
    const stem = join(
      resolve(this.folder, project.get("stackConfigDir").text() ?? ""),
      `Pulumi.${stack.replace(/.*\//, "")}`,
    );
    this.settingsFile =
      configFile === undefined
        ? EXTENSIONS.map((extension) => `${stem}.${extension}`).find(existsSync)
        : resolve(configFile);
  }

  /** Returns the stack's state, with secrets still encrypted. */
  async state(): Promise<Field> {
    return Field.root(JSON.parse(await this.runPulumi("stack", "export"))).get("deployment");
  }

  /** The resources that the program declares today, in the shape of a state. */
  async preview(): Promise<Field> {
    const result = Field.root(JSON.parse(await this.runPulumi("preview", "--json", "--show-sames", ...this.settings)));
    const declared = result
      .get("steps")
      .items()
      .map((step) => step.get("newState"));
    return Field.root({ resources: declared.filter((state) => state.isPresent).map((state) => state.raw) });
  }

  /** Fails with the cause if there is no Pulumi, no login or no such stack. */
  async requireStack(): Promise<void> {
    await this.runPulumi("stack", "history", "--page-size=1");
  }

  /** Returns the stack's config, with secrets decrypted. */
  async config(): Promise<Record<string, ConfigValue | undefined>> {
    return JSON.parse(await this.runPulumi("config", "--json", "--show-secrets", ...this.settings)) as Record<
      string,
      ConfigValue
    >;
  }

  /** The config as the settings file has it, where `secure` marks each secret. */
  storedConfig(): Field {
    return this.settingsFile === undefined ? Field.root({}) : readYaml(this.settingsFile).get("config");
  }

  private get settings(): string[] {
    return this.settingsFile === undefined ? [] : ["--config-file", this.settingsFile];
  }

  private async runPulumi(...args: string[]): Promise<string> {
    try {
      const whole = [...args, `--stack=${this.stack}`, "--non-interactive"];
      return (await promisify(execFile)("pulumi", whole, { cwd: this.folder, maxBuffer: Infinity })).stdout;
    } catch (error) {
      const { code, stdout = "", stderr = "" } = error as { code?: unknown; stdout?: string; stderr?: string };
      if (code === "ENOENT")
        throw new UsageError("There is no `pulumi` on PATH. Install it: https://www.pulumi.com/docs/install/");
      const reason = (errorsIn(stdout) || stderr).replace(/^error: /, "").trim();
      throw new UsageError(`Pulumi cannot read the stack "${this.stack}": ${reason}`);
    }
  }
}

/** With --json, Pulumi prints a program's errors in its result. */
function errorsIn(output: string): string {
  const errors = Field.root(parseJson(output))
    .get("diagnostics")
    .items()
    .filter((one) => one.get("severity").raw === "error");
  return errors.map((error) => error.get("message").text()).join("");
}

function readYaml(file: string): Field {
  const [document] = readDocuments(decodeText(readFileSync(file)));
  return Field.root(document && "value" in document ? document.value : {});
}
