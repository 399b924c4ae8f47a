import { itemsOf } from "../../../util/raw-values";
import { dnsLabel, format, oneOf, portName, portNumber, protocol, relativePath, noBackstep } from "../checks/formats";
import { atMostOne, has, is, isTrue, requiredIf, when } from "../checks/relations";
import { containerResources } from "../checks/resources";
import {
  all,
  atMost,
  each,
  evenZero,
  fields,
  gated,
  noRepeats,
  relaxedBy,
  required,
  unique,
} from "../checks/structure";
import { triggeredBy, type Check, type Relation } from "../checks/validation";
import { child, textOr } from "../checks/values";
import { env, envFrom } from "./env";
import { lifecycle, readinessProbe, restartingProbe } from "./probes";
import { containerSecurity } from "./security";

export const pullPolicy = oneOf("Always", "IfNotPresent", "Never");
export const restartPolicy = oneOf("Always", "OnFailure", "Never");

const isReadOnly = isTrue("readOnly");

const canBeRecursive: Relation = (mount, run) => {
  const propagates = (textOr(mount.mountPropagation, "None") ?? "None") !== "None";
  if ((isReadOnly.holds(mount) === false || propagates) && run.context.isGateOn("RecursiveReadOnlyMounts")) {
    const fix = "Set readOnly: true, and remove mountPropagation.";
    run.fail(["recursiveReadOnly"], "Only a read-only mount without propagation can be recursively read-only.", fix);
  }
};

const mount = fields(
  {
    name: required(),
    mountPath: required(),
    subPath: relativePath,
    subPathExpr: relativePath,
    mountPropagation: evenZero(oneOf("None", "HostToContainer", "Bidirectional")),
    recursiveReadOnly: evenZero(gated("RecursiveReadOnlyMounts", oneOf("Disabled", "IfPossible", "Enabled"))),
    bindMountOptions: gated("VolumeBindMountOptions", each(oneOf("noexec", "nodev", "nosuid"), noRepeats)),
  },
  atMostOne("subPath", "subPathExpr"),
  when(is("recursiveReadOnly", ["Enabled", "IfPossible"]), canBeRecursive),
);

const mayPropagate = triggeredBy("volumeMounts", ({ volumeMounts, securityContext }, run) => {
  const mounts = itemsOf(volumeMounts);
  for (let at = 0; at < mounts.length; at++) {
    if (child(mounts[at], "mountPropagation") !== "Bidirectional") continue;
    if ((child(securityContext, "privileged") ?? false) !== false) return;
    const fix = "Use HostToContainer, unless the container is a privileged storage driver.";
    run.fail(["volumeMounts", at, "mountPropagation"], "Only a privileged container can propagate both ways.", fix);
  }
});

const restartRule = fields({
  action: required(
    relaxedBy("RestartAllContainersOnContainerExits", oneOf("Restart"), oneOf("Restart", "RestartAllContainers")),
  ),
  exitCodes: required(fields({ operator: required(oneOf("In", "NotIn")), values: atMost(255) })),
});

const rulesNeedPolicy = fields({}, requiredIf("restartPolicy", has("restartPolicyRules")));

const trimmedImage = format((image) => image === image.trim(), "an image's name", "Remove the spaces around it.");

// The API server takes such an image in a template.
const image: Check = (value, run) => {
  if (run.type.kind === "Pod") trimmedImage(value, run);
};

// The rules native-sidecar and resize-policy report probes on init containers and the values of a resize policy.
export const container = fields(
  {
    name: required(dnsLabel),
    image: required(image),
    imagePullPolicy: pullPolicy,
    terminationMessagePolicy: oneOf("File", "FallbackToLogsOnError"),
    ports: each(
      fields({ name: portName, containerPort: required(portNumber), hostPort: portNumber, protocol }),
      unique("name"),
    ),
    env,
    envFrom,
    resources: containerResources,
    resizePolicy: gated(
      "InPlacePodVerticalScaling",
      each(fields({ resourceName: required(), restartPolicy: required() })),
    ),
    volumeMounts: each(mount, unique("mountPath")),
    volumeDevices: all(
      each(fields({ name: required(), devicePath: required(noBackstep) })),
      unique("name"),
      unique("devicePath"),
    ),
    livenessProbe: restartingProbe,
    startupProbe: restartingProbe,
    readinessProbe,
    lifecycle,
    securityContext: containerSecurity,
    restartPolicy: evenZero(restartPolicy),
    restartPolicyRules: gated("ContainerRestartRules", each(restartRule, atMost(20))),
  },
  mayPropagate,
  triggeredBy("restartPolicyRules", gated("ContainerRestartRules", rulesNeedPolicy)),
);
