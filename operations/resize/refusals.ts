/** Why a pod was not resized. */
export interface Refusal {
  readonly cause: string;
  readonly fix: string;
}

const BY_ROLLING = "change the program instead, which rolls the pods";

/** The API server gives most refusals no code, so they are recognised by their message. */
const API_REFUSALS: readonly (readonly [RegExp, string])[] = [
  [
    /QOS Class may not change/,
    "A pod keeps its quality-of-service class. If its requests equal its limits, give both the same new value. If " +
      `they differ, keep one pair apart. To change the class, ${BY_ROLLING}.`,
  ],
  [/must be less than or equal to \w+ limit/, "Keep the request at or below the limit: give a new limit too."],
  [/exceeded quota/, "Raise the namespace's quota first, or ask for less."],
  [
    /usage per (?:Container|Pod) is|limit to request ratio/,
    "Stay within the namespace's LimitRange, or raise it first.",
  ],
  [/enough allocatable resources/, `No resize can move a pod to a larger node. Ask for less, or ${BY_ROLLING}.`],
  [/cannot patch resource/, "This user needs the verb patch on pods/resize in the namespace."],
  [/could not find the requested resource/, `Resizing needs Kubernetes 1.33 or later. Upgrade, or ${BY_ROLLING}.`],
];

export function refusalByApiServer(message: string): Refusal {
  const [, fix = `If the pod cannot be resized in place, ${BY_ROLLING}.`] =
    API_REFUSALS.find(([pattern]) => pattern.test(message)) ?? [];
  return { cause: `The API server refused: ${message}`, fix };
}

export const BY_KUBELET = {
  infeasible: (message: string): Refusal => ({
    cause: `Its node can never do it: ${message}`,
    fix: `Ask for less, or ${BY_ROLLING}.`,
  }),
  deferred: (message: string): Refusal => ({
    cause: `Its node has no room for it now: ${message}`,
    fix: `Free some room there and try again, wait longer with --timeout, or ${BY_ROLLING}.`,
  }),
  failing: (message: string): Refusal => ({
    cause: `Its kubelet could not apply it: ${message}`,
    fix: `A memory limit cannot go below what the container uses. Ask for more, or ${BY_ROLLING}.`,
  }),
  silent: {
    cause: "Its kubelet did not report the new size in time.",
    fix: "Check that the node is Ready, or wait longer with --timeout.",
  },
  unready: {
    cause: "The container did not become ready again in time.",
    fix: "Read its log: it may need more than it was given. If it is only slow to start, wait longer with --timeout.",
  },
};

export const POD_GONE: Refusal = {
  cause: "It was deleted during the resize.",
  fix: "Wait for any rollout to end, and try again.",
};
