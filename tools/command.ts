import colors from "picocolors";

/** Runs a tool's main function. A failure is shown as its message, without a stack trace. */
export function command(main: () => Promise<void>): void {
  main().catch((error: unknown) => {
    console.error(`\n${colors.red("error:")} ${error instanceof Error ? error.message : String(error)}`);
    process.exitCode = 1;
  });
}
