import { plimsoll } from "../support";

test.each([
  ["job/api --cpu-limit 1", "Give deployment/NAME"],
  ["deployment/../secrets --cpu-limit 1", "Give deployment/NAME"],
  ["deployment/api", "at least one of --cpu-request"],
  ["deployment/api --cpu-limit 2Gi", "Give cores"],
  ["deployment/api --memory-limit 512m", "with its unit"],
  ["deployment/api --cpu-limit 1 --timeout soon", "number of seconds"],
  ["deployment/api --cpu-limit 1", "Cannot read missing.yaml: there is no such file"],
])("resize %s is refused before any cluster is asked", async (args, words) => {
  const result = await plimsoll(__dirname, [
    "resize",
    "-n",
    "risk",
    "--kubeconfig",
    "missing.yaml",
    ...args.split(" "),
  ]);
  expect(result).toMatchObject({ exitCode: 2, stderr: expect.stringContaining(words) });
});
