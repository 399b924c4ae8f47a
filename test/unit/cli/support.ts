import { plimsollCommand } from "../../../tools/checkout";
import { run } from "../../../tools/run";
import { container, DIGEST, deployment, object } from "../policy-pack/support/objects";

export const plimsoll = (cwd, args, { input = undefined, env = {} } = {}) =>
  run(process.execPath, [plimsollCommand, ...args], { cwd, input, env: { PATH: process.env.PATH, ...env } });

/** `plimsoll check --format json`, with its report parsed. */
export async function check(cwd, args = [], options = {}) {
  const result = await plimsoll(cwd, ["check", ...args, "--format", "json"], options);
  return { ...result, ...(result.stdout && JSON.parse(result.stdout)) };
}

/** Causes no finding in the default profile or the regulated one. */
export const flawless = (podSpec = {}) =>
  deployment({
    hostUsers: false,
    containers: [
      container({ image: `registry.example.com/api@${DIGEST}`, resources: { requests: { cpu: 1, memory: "1Gi" } } }),
    ],
    ...podSpec,
  });

/** Causes one finding, from removed-api, on its first line. */
export const oldBudget = (name = "nightly") => object("policy/v1beta1", "PodDisruptionBudget", {}, { name });

export const exception = (fields = {}) => ({
  rule: "removed-api",
  scope: { namespace: "risk" },
  owner: "risk-engineering",
  reason: "Its chart is being replaced.",
  expires: "2999-12-31",
  ...fields,
});
