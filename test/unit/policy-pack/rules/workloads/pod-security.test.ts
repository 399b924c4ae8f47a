import { UNKNOWN } from "../../../../../lib/util/field";
import { podSecurity } from "../../../../../policy-pack/rules/workloads/pod-security";
import { container, deployment, namespace, object, pod, podWith, staticPod } from "../../support/objects";
import { mandatory, patch, ruleTable, undetermined } from "../../support/rule-table";

// Every control is compared with upstream's own fixtures in test/e2e/policy-pack/pod-security.test.ts.
const enforcing = (level, version?) =>
  namespace({ "pod-security.kubernetes.io/enforce": level, "pod-security.kubernetes.io/enforce-version": version });
const confined = { allowPrivilegeEscalation: false, capabilities: { drop: ["ALL"] } };
const podContext = { runAsNonRoot: true, seccompProfile: { type: "RuntimeDefault" } };
const privileged = podWith({ securityContext: { privileged: true } });
const probing = podWith({ livenessProbe: { tcpSocket: { host: "db", port: 5432 } } });
const kubeProxyIn = (namespace) =>
  pod({ hostNetwork: true, containers: [container({ command: ["kube-proxy"] })] }, { namespace });
const CONTEXT = "spec.containers[0].securityContext";
const BARE = ["runAsNonRoot", "seccompProfile", "allowPrivilegeEscalation", "capabilities.drop"].map((key) =>
  mandatory(`${CONTEXT}.${key}`),
);

ruleTable(podSecurity, {
  passing: {
    "a bare pod at baseline": { given: pod() },
    "settings inherited from the pod at restricted": {
      given: [enforcing("restricted"), podWith({ securityContext: confined }, { securityContext: podContext })],
    },
    "root inside a user namespace": {
      given: [
        enforcing("restricted"),
        podWith(
          { securityContext: { ...confined, runAsUser: 0 } },
          { hostUsers: false, securityContext: { seccompProfile: podContext.seccompProfile } },
        ),
      ],
    },
    "anything in a privileged namespace": { given: [privileged, enforcing("privileged")] },
    "a bare pod whose namespace asks less than the project": {
      given: [pod(), enforcing("baseline")],
      settings: { podSecurity: "restricted" },
    },
    "a static pod": { given: staticPod({ hostNetwork: true }) },
    "kube-system's kube-proxy": { given: kubeProxyIn("kube-system") },
    "a control that is newer than the target": { given: probing, settings: { target: 33 } },
    "a control that is newer than the namespace's pin": { given: [probing, enforcing("baseline", "v1.33")] },
    "a patch that says nothing of security": { given: [enforcing("restricted"), patch(deployment())] },
    "a policy engine's pattern": {
      given: object("kyverno.io/v1", "ClusterPolicy", { spec: { rules: [{ validate: { pattern: privileged } }] } }),
    },
  },
  failing: {
    "a privileged container": {
      given: privileged,
      finds: mandatory(`${CONTEXT}.privileged`, { message: "baseline level forbids privileged" }),
    },
    "a kube-proxy elsewhere": { given: kubeProxyIn("risk"), finds: mandatory("spec.hostNetwork") },
    "a bare pod in a restricted namespace": { given: [pod(), enforcing("restricted")], finds: BARE },
    "a bare pod when the project asks for restricted": {
      given: pod(),
      settings: { podSecurity: "restricted" },
      finds: BARE,
    },
    "a bare pod under a misspelt level, as admission does": { given: [pod(), enforcing("restrictd")], finds: BARE },
    "a pod whose namespace has no level": {
      given: [privileged, namespace()],
      finds: mandatory(`${CONTEXT}.privileged`),
    },
    "a container that overrides the pod's setting": {
      given: [
        enforcing("restricted"),
        podWith({ securityContext: { ...confined, runAsNonRoot: false } }, { securityContext: podContext }),
      ],
      finds: mandatory(`${CONTEXT}.runAsNonRoot`),
    },
    "a control that the target adds": {
      given: probing,
      settings: { target: 34 },
      finds: mandatory("spec.containers[0].livenessProbe.tcpSocket.host"),
    },
    "init, sidecar and ephemeral containers": {
      given: pod({
        initContainers: [
          container({ ports: [{ hostPort: 80 }] }),
          container({ restartPolicy: "Always", ports: [{ hostPort: 81 }] }),
        ],
        ephemeralContainers: [container({ securityContext: { capabilities: { add: ["CHOWN", "SYS_PTRACE"] } } })],
      }),
      finds: [
        mandatory("spec.initContainers[0].ports[0].hostPort"),
        mandatory("spec.initContainers[1].ports[0].hostPort"),
        mandatory("spec.ephemeralContainers[0].securityContext.capabilities.add[1]"),
      ],
    },
    "what a patch does set": {
      given: patch(deployment({ hostPID: true })),
      finds: mandatory("spec.template.spec.hostPID"),
    },
    "a pod template in a custom resource": {
      given: object("ray.io/v1", "RayCluster", {
        spec: { workerGroupSpecs: [{ template: { spec: privileged.spec } }] },
      }),
      finds: mandatory(`spec.workerGroupSpecs[0].template.${CONTEXT}.privileged`),
    },
    "an unknown setting, and the bad one beside it": {
      given: podWith({ securityContext: { privileged: UNKNOWN } }, { hostIPC: true }),
      finds: [undetermined(`${CONTEXT}.privileged`), mandatory("spec.hostIPC")],
    },
  },
});
