export const ExitCode = { clear: 0, blocked: 1, couldNotRun: 2 } as const;
