import { isDeepStrictEqual } from "node:util";
import * as pulumi from "@pulumi/pulumi";
import type { Json, Result } from "../../../support";
import type { Sandbox } from "./sandbox";

export interface RanStep extends Result {
  readonly name: string;
  readonly action: "create" | "update" | "delete";
  readonly host: string;
}

export interface Update<T = undefined> {
  readonly exitCode: number;
  /** What the user would see: each step's standard error, and all the output of one that failed. */
  readonly output: string;
  /** In the order in which they ended. */
  readonly steps: readonly RanStep[];
  /** What the program returned. After a failure its Outputs may never resolve. */
  readonly result: T;
}

/**
 * Plays Pulumi's engine and the command provider for one stack, over sandboxes by address. Other resources only echo
 * their inputs. Mocks are told no resource options, so aliases, `ignoreChanges` and `retainOnDelete` have no effect.
 */
export class Engine<Host extends Pick<Sandbox, "run"> = Sandbox> {
  /** The commands that succeeded, in the order of their dependencies. Secrets keep their wrappers. */
  readonly state = new Map<string, { inputs: Json; stdout: string; stderr: string }>();

  constructor(readonly hosts: Record<string, Host>) {}

  async up<T>(program: () => T): Promise<Update<T>> {
    const steps: RanStep[] = [];
    const failed = () => steps.some(({ exitCode }) => exitCode !== 0);
    const declared = new Set<string>();
    const running: Promise<unknown>[] = [];
    let stop!: () => void;
    const stopped = new Promise<void>((resolve) => (stop = resolve));

    const converge = async (name: string, inputs: Json) => {
      if (declared.has(name)) throw new Error(`Two commands are named ${name}.`);
      declared.add(name);
      let record = this.state.get(name);
      if (!isDeepStrictEqual(plain(record?.inputs), plain(inputs))) {
        const step = await this.execute(name, record && inputs.update ? "update" : "create", inputs);
        steps.push(step);
        if (step.exitCode !== 0) return stop();
        record = { inputs, stdout: step.stdout.replace(/\n$/, ""), stderr: step.stderr.replace(/\n$/, "") };
      }
      this.state.delete(name);
      this.state.set(name, record!);
      return { id: name, state: { ...inputs, stdout: record!.stdout, stderr: record!.stderr } };
    };
    const newResource = async ({ type, name, inputs }: pulumi.runtime.MockResourceArgs) => {
      if (type !== "command:remote:Command") return { id: name, state: inputs };
      const outcome = failed() ? undefined : converge(name, inputs);
      if (outcome) running.push(outcome);
      // Left unanswered, a command holds back all that depends on it.
      return (await outcome) ?? new Promise<never>(() => undefined);
    };

    await pulumi.runtime.setMocks({ newResource, call: () => ({}) }, "project", "stack");
    const result = program();
    await Promise.race([pulumi.runtime.disconnect(), stopped]);
    await Promise.all(running);

    for (const [name, { inputs }] of [...this.state].reverse()) {
      if (declared.has(name) || failed()) continue;
      if (inputs.delete) steps.push(await this.execute(name, "delete", inputs));
      if (!failed()) this.state.delete(name);
    }
    const shown = ({ name, exitCode, stderr, output }: RanStep) =>
      exitCode === 0 ? stderr : `error: ${name} exited with ${exitCode}:\n${output}`;
    return { exitCode: Number(failed()), output: steps.map(shown).join(""), steps, result };
  }

  destroy(): Promise<Update> {
    return this.up(() => undefined);
  }

  private async execute(name: string, action: RanStep["action"], inputs: Json): Promise<RanStep> {
    const { connection, stdin, [action]: commandLine } = plain(inputs);
    const { host } = connection;
    const refusal = `dial tcp ${host}: connection refused\n`;
    const unreachable = { exitCode: 255, stdout: "", stderr: refusal, output: refusal };
    return { name, action, host, ...((await this.hosts[host]?.run(commandLine, stdin)) ?? unreachable) };
  }
}

function plain(value: Json): Json {
  if (pulumi.runtime.isRpcSecret(value)) return plain(value.value);
  if (Array.isArray(value)) return value.map(plain);
  if (typeof value !== "object" || value === null) return value;
  return Object.fromEntries(Object.entries(value).map(([key, child]) => [key, plain(child)]));
}
