expect.extend({
  /** For a command's result. Unlike a check of its exit code, it shows the output of one that failed. */
  toSucceed: ({ exitCode, output }) => ({
    pass: exitCode === 0,
    message: () => `The command exited with ${exitCode}:\n${output}`,
  }),
});
