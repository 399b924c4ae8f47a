import type { Field } from "../../../lib/util/field";
import { imageNameIn, parseImageReference } from "../../../lib/kubernetes/image-reference";
import { roleOf } from "../../../lib/kubernetes/pods";
import { pick } from "../../engine/finding-value";
import type { Problem, Rule } from "../../engine/rule";

/** Images that are always a sidecar when they share a pod with an application. */
const HELPER_IMAGE =
  /(?:^|\/)(?:istio\/proxyv2|linkerd\/proxy|cloud-sql-proxy|gce-proxy|alloydb-auth-proxy|oauth2-proxy|fluent-bit|filebeat|promtail|daprd|spiffe-helper|consul-dataplane)$/;
const SECRETS_AGENT_IMAGE = /(?:^|\/)(?:vault|openbao)$/;
const HELPER_NAME = /(?:^|-)sidecar$|^sidecar-|^(?:istio-proxy|linkerd-proxy|vault-agent)$/;

const ONLY_FOR_SIDECARS = ["lifecycle", "livenessProbe", "readinessProbe", "startupProbe"];

const PLAIN_HELPER: Problem = {
  severity: "practice",
  message:
    "This helper is an ordinary container, so it may start after the application and stop before it, and it keeps a Job from finishing.",
  fix: "Move it to initContainers and give it restartPolicy: Always. If a webhook injects it, turn on that injector's native sidecars.",
};

const NEVER_A_SIDECAR: Problem = {
  severity: "breaking",
  message: "The API server refuses probes and hooks on an init container that is not a sidecar.",
  fix: "Set restartPolicy: Always if it is meant to keep running, or else remove this.",
  value: "present",
};

export const nativeSidecar: Rule = {
  id: "native-sidecar",
  docs: {
    summary: "A helper that runs beside an application is a native sidecar.",
    why:
      "Ordinary containers start and stop in no set order, so during a drain an application can lose its proxy or " +
      "its secrets agent while it still serves. A native sidecar starts first and stops last. Reported as good " +
      "practice: a well-known proxy, log shipper or secrets agent, or a container with `sidecar` at either end of its " +
      "name, beside an application outside a DaemonSet. Mandatory: a probe or hook on an init container that lacks " +
      "`restartPolicy: Always`, which the API server refuses.",
    fix: "Move the helper to `initContainers` with `restartPolicy: Always`, and give it a startup probe if the application must wait for it.",
    dora: "Art. 7; RTS Art. 8(2)(a)(iii)",
  },
  create: (_settings, context) => ({
    pod({ spec, owner }) {
      const containers = spec.get("containers").items();
      // A node agent is the application, whatever its image.
      if (containers.length < 2 || owner.kind === "DaemonSet" || spec.isPartial) return;
      const helpers = containers.filter(isHelper);
      if (helpers.length < containers.length)
        for (const helper of helpers) context.report(helper, { ...PLAIN_HELPER, value: pick(helper, ["image"]) });
    },
    container(container) {
      if (roleOf(container) !== "init" || !container.get("restartPolicy").isAbsent) return;
      for (const key of ONLY_FOR_SIDECARS)
        if (container.get(key).isPresent) context.report(container.get(key), NEVER_A_SIDECAR);
    },
  }),
};

function isHelper(container: Field): boolean {
  if (HELPER_NAME.test(container.get("name").text() ?? "")) return true;
  const repository = parseImageReference(imageNameIn(container.get("image")) ?? "")?.repository ?? "";
  if (!SECRETS_AGENT_IMAGE.test(repository)) return HELPER_IMAGE.test(repository);
  return [...container.get("command").texts(), ...container.get("args").texts()].includes("agent");
}
