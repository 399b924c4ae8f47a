import { execFile } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { promisify } from "node:util";
import { Field } from "../../kubernetes/field";
import { decodeText } from "../../kubernetes/yaml/decode";
import { readDocuments } from "../../kubernetes/yaml/documents";
import { CannotRun } from "../../policy-pack/cannot-run";
import { findUp } from "../../policy-pack/config/locate";
import { realPathOf } from "../paths";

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

/** A Pulumi project on disk, and one of its stacks as the `pulumi` on PATH knows it. It changes nothing. */
export class PulumiProject {
  readonly folder: string;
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
      throw new CannotRun(`There is no Pulumi.yaml in or above ${resolve(cwd)}. Name the project's folder with --cwd.`);
    const project = readYaml(file);
    this.folder = realPathOf(dirname(file));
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

  /** With secrets as they are stored, which is encrypted. */
  async state(): Promise<Field> {
    return Field.root(JSON.parse(await this.ask("stack", "export"))).get("deployment");
  }

  /** With secrets in clear. */
  async config(): Promise<Record<string, ConfigValue | undefined>> {
    const settings = this.settingsFile === undefined ? [] : ["--config-file", this.settingsFile];
    return JSON.parse(await this.ask("config", "--json", "--show-secrets", ...settings)) as Record<string, ConfigValue>;
  }

  /** The config as the settings file has it, where `secure` marks each secret. */
  storedConfig(): Field {
    return this.settingsFile === undefined ? Field.root({}) : readYaml(this.settingsFile).get("config");
  }

  private async ask(...args: string[]): Promise<string> {
    try {
      const whole = [...args, `--stack=${this.stack}`, "--non-interactive"];
      return (await promisify(execFile)("pulumi", whole, { cwd: this.folder, maxBuffer: Infinity })).stdout;
    } catch (error) {
      const { code, stderr = "" } = error as { code?: unknown; stderr?: string };
      if (code === "ENOENT")
        throw new CannotRun("There is no `pulumi` on PATH. Install it: https://www.pulumi.com/docs/install/");
      throw new CannotRun(`Pulumi cannot read the stack "${this.stack}": ${stderr.replace(/^error: /, "").trim()}`);
    }
  }
}

function readYaml(file: string): Field {
  const [document] = readDocuments(decodeText(readFileSync(file)));
  return Field.root(document && "value" in document ? document.value : {});
}
