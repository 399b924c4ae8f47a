import type { Progress } from "./source";

export interface Output {
  readonly isTTY?: boolean;
  write(text: string): unknown;
}

/** Shows a step's status: on one line that changes in a terminal, and as a line now and then in a log. */
export async function withProgress(output: Output, title: string, step: (progress: Progress) => Promise<void>) {
  const start = Date.now();
  const clearLine = output.isTTY ? "\r\x1b[K" : "";
  const line = (status: string) => `${clearLine}  ${title}: ${status} (${clock(Date.now() - start)})`;
  let status = "starting";
  const timer = setInterval(() => output.write(line(status) + (output.isTTY ? "" : "\n")), output.isTTY ? 250 : 20_000);
  try {
    await step((latest) => (status = latest));
    output.write(`${line("ready")}\n`);
  } finally {
    clearInterval(timer);
    output.write(clearLine);
  }
}

function clock(ms: number): string {
  const seconds = Math.round(ms / 1000);
  return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
}
