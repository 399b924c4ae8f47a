import { FEATURE_GATES } from "../../../lib/kubernetes/releases/feature-gates";
import type { Field } from "../../../lib/util/field";
import { Annotation } from "../../../lib/contracts/labels";
import { containersOf, type Pod } from "../../../lib/kubernetes/pods";
import type { Problem, Rule } from "../../engine/rule";
import { nodeAgentAt, partOfAgent } from "./shared/node-agent";

const SHARES_HOST_USERS: Problem = {
  severity: "practice",
  message: "The pod shares the host's users, so root in a container that breaks out is root on the node.",
  fix: `Set hostUsers: false, or say why not in the pod's annotation ${Annotation.hostUsersReason}.`,
  value: true,
};

const DECLARED = {
  ...SHARES_HOST_USERS,
  declared: true,
  message: `The pod shares the host's users, and says why in its annotation ${Annotation.hostUsersReason}.`,
  fix: "Set hostUsers: false once that reason is gone.",
} as const;

const CANNOT_START: Problem = {
  severity: "breaking",
  message: "A pod with hostUsers: false cannot have this, and will not be accepted or will not start.",
  fix: "Remove it, or leave out hostUsers: false if the pod needs it.",
};

export const userNamespace: Rule = {
  id: "user-namespace",
  docs: {
    summary: "A pod runs in a user namespace of its own, or says why it cannot.",
    why:
      "Kubernetes isolates a pod's users only when asked. Reported as good practice, on clusters that have the " +
      `feature: a pod without \`hostUsers: false\`. One whose annotation \`${Annotation.hostUsersReason}\` gives a ` +
      "reason is listed as excepted, and one that plainly needs the host (privileged, static or Windows) or cannot " +
      "be mapped is left to other rules. Mandatory: `hostUsers: false` together with a host namespace, a raw block " +
      "device or an NFS volume.",
    fix: "Set `hostUsers: false`. Nodes need Linux 6.3 and containerd 2.0 or later, and user ids must stay below 65536.",
    dora: "Art. 9(2); RTS Art. 11(2)(b)",
  },
  create({ target, cluster }, context) {
    const isEnabled = (gate: string) => FEATURE_GATES.isEnabled(gate, cluster.version ?? target, cluster.featureGates);
    const isAvailable = isEnabled("UserNamespacesSupport");
    const hostNamespaces = [
      "hostPID",
      "hostIPC",
      ...(isEnabled("UserNamespacesHostNetworkSupport") ? [] : ["hostNetwork"]),
    ];

    function conflictingFieldsIn(pod: Pod): Field[] {
      const fields: Field[] = [];
      for (const key of hostNamespaces) if (pod.spec.get(key).boolean()) fields.push(pod.spec.get(key));
      for (const volume of pod.spec.get("volumes").items())
        if (volume.get("nfs").isPresent) fields.push(volume.get("nfs"));
      for (const container of containersOf(pod))
        for (const device of container.get("volumeDevices").items()) fields.push(device);
      return fields;
    }

    return {
      pod(pod) {
        const hostUsers = pod.spec.get("hostUsers");
        if (hostUsers.boolean() === false) {
          for (const field of conflictingFieldsIn(pod)) context.report(field, CANNOT_START);
        } else if (
          isAvailable &&
          (hostUsers.isAbsent || hostUsers.boolean()) &&
          !needsHost(pod) &&
          conflictingFieldsIn(pod).length === 0
        ) {
          const reason = pod.metadata.get("annotations", Annotation.hostUsersReason);
          if (reason.text()?.trim()) context.report(hostUsers, DECLARED);
          else if (!reason.isUnknown) context.report(hostUsers, sharesHostUsers(pod));
        }
      },
    };
  },
};

/** In a user namespace, an agent could not use its capabilities on the node, or the files that belong to its root. */
function sharesHostUsers(pod: Pod): Problem {
  const agent = nodeAgentAt(pod);
  if (!agent) return SHARES_HOST_USERS;
  return {
    ...SHARES_HOST_USERS,
    fix: `Say why it needs the host's users in the pod's annotation ${Annotation.hostUsersReason}, or record an exception for user-namespace.`,
    partOf: partOfAgent(agent, "user-namespace", "the host's users"),
  };
}

function needsHost(pod: Pod): boolean {
  if (pod.isStatic || pod.spec.get("os", "name").text() === "windows") return true;
  return containersOf(pod).some((container) => container.get("securityContext", "privileged").boolean());
}
