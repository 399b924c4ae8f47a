import { progressTo } from "../../operations/pulumi/progress";
import type { LocalStack } from "../local-stack";

/** Runs a Pulumi command in view of the user, and returns its exit code. */
export async function showPulumi(stack: LocalStack, args: readonly string[]): Promise<number> {
  if (process.stdout.isTTY && process.stdin.isTTY) return (await stack.operate(args, { attached: true })).exitCode;

  const progress = progressTo(console.log);
  const plain = ["--non-interactive", "--suppress-progress", "--color=never"];
  const { exitCode } = await stack.operate([...args, ...plain], { onOutput: progress.write });
  await progress.end();
  return exitCode;
}
