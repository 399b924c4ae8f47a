import { FEATURE_GATES } from "../../../lib/kubernetes/releases/feature-gates";
import type { Field } from "../../../lib/util/field";
import { roleOf, type Pod } from "../../../lib/kubernetes/pods";
import type { Problem, Rule } from "../../engine/rule";

const UNSTATED: Problem = {
  severity: "practice",
  message:
    "The container has a memory limit and no resize policy for it, so a resize changes the limit under a process that may have sized itself at start.",
  fix: "Add a resizePolicy for memory: RestartContainer, or NotRequired if the program follows its limit.",
  value: "unstated",
};

export const resizePolicy: Rule = {
  id: "resize-policy",
  docs: {
    summary: "A container says how its memory may be resized, in a way that Kubernetes accepts.",
    why:
      "Pods can be resized in place, and by default without a restart. A JVM, Node.js or a database reads its memory " +
      "limit once, so it does not use a higher one and is killed by a lower one. Reported as good practice, on " +
      "clusters that can resize: a long-running container with a memory limit and no policy for memory. Mandatory: " +
      "a policy that the API server refuses, such as a restart in a pod that never restarts.",
    fix: "Set `resizePolicy` to `NotRequired` for cpu and `RestartContainer` for memory, unless the program follows its limit.",
    dora: "Art. 7(c); RTS Art. 9(1)",
  },
  create({ target, cluster }, context) {
    const canResize = FEATURE_GATES.isEnabled(
      "InPlacePodVerticalScaling",
      cluster.version ?? target,
      cluster.featureGates,
    );
    return {
      container(container, pod) {
        const policies = container.get("resizePolicy");
        const seen = new Set<string | undefined>();
        for (const policy of policies.items()) {
          const resource = policy.get("resourceName").text();
          context.report(policy, validatePolicy(policy, seen, container, pod));
          seen.add(resource);
        }
        const isUnstated =
          policies.isAbsent || (policies.isPresent && [...seen].every((resource) => resource === "cpu"));
        if (
          canResize &&
          isUnstated &&
          container.get("resources", "limits", "memory").isPresent &&
          isLongRunning(container, pod)
        ) {
          context.report(policies, UNSTATED);
        }
      },
    };
  },
};

function validatePolicy(
  policy: Field,
  earlier: ReadonlySet<unknown>,
  container: Field,
  { spec }: Pod,
): Problem | undefined {
  const refuse = (what: string, fix: string): Problem => ({
    severity: "breaking",
    message: `The API server refuses ${what}.`,
    fix,
  });
  const resource = policy.get("resourceName").text();
  const restart = policy.get("restartPolicy").text();

  if (resource !== undefined && resource !== "cpu" && resource !== "memory")
    return refuse("a resize policy for this resource", "Name cpu or memory.");
  if (resource !== undefined && earlier.has(resource))
    return refuse("two resize policies for one resource", "Keep one.");
  if (restart === undefined || restart === "NotRequired") return undefined;
  if (restart !== "RestartContainer")
    return refuse("this restartPolicy for a resize", "Use NotRequired or RestartContainer.");
  const neverRestarts =
    spec.get("restartPolicy").text() === "Never" ||
    (roleOf(container) === "init" && container.get("restartPolicy").isAbsent);
  return neverRestarts
    ? refuse("RestartContainer for a container that is never restarted", "Use NotRequired.")
    : undefined;
}

function isLongRunning(container: Field, { spec, isStatic }: Pod): boolean {
  const role = roleOf(container);
  const restarts = spec.get("restartPolicy").text() ?? "Always";
  return (
    !isStatic &&
    restarts === "Always" &&
    (role === "app" || role === "sidecar") &&
    spec.get("os", "name").text() !== "windows"
  );
}
