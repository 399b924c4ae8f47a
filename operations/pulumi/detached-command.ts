import { spawn, type ChildProcess } from "node:child_process";
import { once } from "node:events";
import { PulumiCommand } from "@pulumi/pulumi/automation";

type Listener = (text: string) => void;

/** Pulumi failed, and its output already holds the reason. */
export class PulumiFailed extends Error {}

/** On Windows a detached program gets a console of its own, and a signal can only kill it. */
const CAN_DETACH = process.platform !== "win32";

/**
 * Runs the Automation API's commands in a session of their own. Pulumi does not handle SIGHUP, so in the terminal's
 * session a hang-up would kill it in the middle of an update, with the stack locked.
 */
export class DetachedCommand implements PulumiCommand {
  private running: ChildProcess | undefined;
  private isInterrupted = false;

  private constructor(
    readonly command: string,
    readonly version: PulumiCommand["version"],
  ) {}

  static async find(): Promise<DetachedCommand> {
    const { command, version } = await PulumiCommand.get();
    return new DetachedCommand(command, version);
  }

  /** Acts like Ctrl-C. Pulumi first finishes the steps that it has begun, and stops at once on a second call. */
  readonly interrupt = (): void => {
    this.isInterrupted = true;
    if (CAN_DETACH) this.running?.kill("SIGINT");
  };

  async run(args: string[], cwd: string, env: NodeJS.ProcessEnv, onOutput?: Listener, onError?: Listener) {
    if (this.isInterrupted) throw new PulumiFailed();
    const child = spawn(this.command, [...args, "--non-interactive"], {
      cwd,
      env: { ...process.env, ...env, PULUMI_AUTOMATION_API: "true" },
      stdio: ["ignore", "pipe", "pipe"],
      detached: CAN_DETACH,
    });
    this.running = child;
    let stdout = "";
    child.stdout.setEncoding("utf8").on("data", onOutput ?? ((text: string) => (stdout += text)));
    child.stderr.setEncoding("utf8").on("data", (text: string) => onError?.(text));
    const [code] = (await once(child, "close")) as [number | null];
    if (code !== 0) throw new PulumiFailed();
    return { stdout, stderr: "", code };
  }
}
