import { REMOVED_FLAGS, type RemovedFlag } from "../../../../lib/kubernetes/releases/flags";
import {
  ADMISSION_PLUGIN_FLAGS,
  REMOVED_ADMISSION_PLUGINS,
  REMOVED_CONTROLLERS,
  REMOVED_SCHEDULER_PLUGINS,
  type RemovedPlugin,
} from "../../../../lib/kubernetes/releases/plugins";
import type { Field } from "../../../../lib/util/field";
import { Kind } from "../../../../lib/kubernetes/kinds";
import { anyKindOf, isKind } from "../../../../lib/kubernetes/manifest";
import { formatMinor, OLDEST_MINOR, type Minor } from "../../../../lib/kubernetes/version";
import type { Problem, Rule } from "../../../engine/rule";

// Most inputs configure no component, and the table of every flag is large.
// eslint-disable-next-line @typescript-eslint/no-require-imports -- a rule cannot await
const loadValueChecks = () => require("./flag-values") as typeof import("./flag-values");

const HOLDS_CREDENTIAL = /password|secret|token/;

export const removedFlag: Rule = {
  id: "removed-flag",
  docs: {
    summary: "No component is given a flag, a value or a plugin that the target refuses.",
    why:
      "A component exits at start on a flag that it does not know, even one that has done nothing for years, so an " +
      "upgraded node never becomes ready. The same goes for a removed admission plugin, even when it is named to " +
      "disable it, for a removed scheduler plugin or controller, for a built-in cloud provider and for the kubelet's " +
      "`runOnce`. It also exits on a flag that is misspelt, too new or another component's, on a version in " +
      "`--runtime-config` that it does not have, on an `--emulated-version` out of range, on a role in " +
      "`--node-labels`, and on a value that it cannot read, such as a duration with no unit. Mandatory. A name that " +
      "is not near any of upstream's is only ever advisory, since a distribution may have added it.",
    fix:
      "Delete or correct it before the upgrade, wherever it is set. On a kubeadm node, look in " +
      "`/var/lib/kubelet/kubeadm-flags.env` and `/etc/default/kubelet` too.",
    dora: "Art. 7, 8(3) and 9(4)(f); RTS Art. 10(4) and 17(1)(h)",
  },
  create({ target }, context) {
    const removedByTarget = <Fact extends { removed?: Minor }>(facts: readonly Fact[]) =>
      facts.filter(({ removed = OLDEST_MINOR }) => removed <= target);
    const removedFlags = removedByTarget(REMOVED_FLAGS);
    const flagsByName = new Map(removedFlags.map((flag) => [`${flag.component} ${flag.name}`, flag]));
    const admissionPlugins = removedByTarget(REMOVED_ADMISSION_PLUGINS);
    const controllers = removedByTarget(REMOVED_CONTROLLERS);
    const schedulerPlugins = removedByTarget(REMOVED_SCHEDULER_PLUGINS);

    function checkKubeletFields(root: Field): void {
      for (const flag of removedFlags) {
        if (flag.component !== "kubelet" || flag.field === undefined) continue;
        const field = root.get(flag.field);
        if (field.isPresent && isRefused(flag, field)) context.report(field, flagProblem(flag, flag.field));
      }
      loadValueChecks().checkConfiguration("kubelet", root, context);
    }

    function checkSchedulerFields(root: Field): void {
      const extensionPoints = root
        .get("profiles")
        .items()
        .flatMap((profile) => profile.get("plugins").entries());
      for (const enabled of extensionPoints.flatMap((point) => point.get("enabled").items())) {
        const name = enabled.get("name");
        const plugin = schedulerPlugins.find((removed) => removed.name === name.text());
        if (plugin) context.report(name, pluginProblem(plugin, "scheduler plugin", "kube-scheduler"));
      }
      loadValueChecks().checkConfiguration("kube-scheduler", root, context);
    }

    function checkAdmissionPlugins(flag: string, value: Field): void {
      const names = value.text()?.split(",") ?? [];
      for (const plugin of admissionPlugins) {
        if (!names.includes(plugin.name)) continue;
        const problem = pluginProblem(plugin, "admission plugin", "kube-apiserver");
        context.report(value, { ...problem, value: { flag, plugin: plugin.name } });
      }
    }

    function checkControllers(value: Field): void {
      const names = value.text()?.split(",") ?? [];
      for (const controller of controllers) {
        if (!names.includes(controller.name) && !names.includes(`-${controller.name}`)) continue;
        const problem = pluginProblem(controller, "controller", "kube-controller-manager");
        context.report(value, { ...problem, value: { controller: controller.name } });
      }
    }

    return {
      concerns: anyKindOf(Kind.KubeletConfiguration, Kind.KubeSchedulerConfiguration),
      object(manifest) {
        if (isKind(manifest, Kind.KubeletConfiguration)) checkKubeletFields(manifest.root);
        else checkSchedulerFields(manifest.root);
      },
      commandLine(commandLine) {
        const { component, flags } = commandLine;
        for (const { name, value } of flags) {
          const flag = flagsByName.get(`${component} ${name}`);
          if (flag && isRefused(flag, value)) {
            const given = HOLDS_CREDENTIAL.test(name) ? undefined : value.raw;
            context.report(value, { ...flagProblem(flag, `--${name}`), value: { component, name, given } });
          }
          if (component === "kube-apiserver" && ADMISSION_PLUGIN_FLAGS.includes(name))
            checkAdmissionPlugins(name, value);
          if (component === "kube-controller-manager" && name === "controllers") checkControllers(value);
        }
        if (flags.length > 0) loadValueChecks().checkCommandLine(commandLine, target, context);
      },
    };
  },
};

function isRefused({ stillTakes }: RemovedFlag, value: Field): boolean {
  if (!stillTakes) return true;
  const text = value.scalar();
  return text !== undefined && !text.includes("$") && !stillTakes.includes(text);
}

function flagProblem({ component, removed, stillTakes, instead }: RemovedFlag, setting: string): Problem {
  return stillTakes
    ? {
        severity: "breaking",
        message: `${component} takes only "${stillTakes[0] ?? ""}" for ${setting} ${since(removed, "from")}, and will not start.`,
        fix: `Change or remove it. ${instead ?? ""}`.trim(),
      }
    : removal(`${setting} was removed ${since(removed, "in")}, so ${component} will not start.`, instead);
}

function pluginProblem({ name, removed, instead }: RemovedPlugin, type: string, component: string): Problem {
  return removal(`The ${type} ${name} was removed ${since(removed, "in")}, so ${component} will not start.`, instead);
}

function removal(message: string, instead = ""): Problem {
  return { severity: "breaking", message, fix: `Remove it. ${instead}`.trim() };
}

function since(removed: Minor | undefined, preposition: "in" | "from"): string {
  return removed === undefined ? `by ${formatMinor(OLDEST_MINOR)}` : `${preposition} ${formatMinor(removed)}`;
}
