import colors from "picocolors";

export function heading(title: string, ...explanation: string[]): void {
  console.log(["", colors.bold(colors.cyan(`━━ ${title} `.padEnd(80, "━"))), ...explanation, ""].join("\n"));
}

/** Shows the command that is about to run, as the reader would type it in a project of their own. */
export function typed(commandLine: string): void {
  console.log(colors.bold(`$ ${commandLine}`));
}

export function outcome(text: string): void {
  console.log(`${colors.green("✔")} ${text}`);
}
