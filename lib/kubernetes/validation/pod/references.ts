// How a pod's containers fit its volumes, its claims and each other.
import type { Key } from "../../../util/field";
import { itemsOf } from "../../../util/raw-values";
import { isDnsLabel } from "../../names";
import { tuple } from "../checks/structure";
import type { Relation, Validation } from "../checks/validation";
import { byName, child, isAbsent, isSet, numberOr, textOr, valuesOf, type Values } from "../checks/values";
import { eachContainer } from "./containers";
import { checkHostAccess } from "./host";
import { claimTemplatesOf } from "./volumes";

type Named = ReadonlyMap<unknown, unknown>;

const CLAIMED = { persistentVolumeClaim: {} };

export const containersFitPod: Relation = (spec, run) => {
  const volumes = volumesOf(spec, run);
  const names = new Set<unknown>();
  let hostPorts: Set<string> | undefined;
  eachContainer(spec, run, (container, list) => {
    const { name, ports, securityContext } = container;
    if (typeof name === "string" && name !== "" && names.has(name))
      run.fail(["name"], "Another container of the pod has this name.", "Rename one of the two.");
    names.add(name);
    if (volumes) checkVolumeUses(container, volumes, run);
    if (container.volumeDevices) checkDevicesAreNotMounts(container, run);
    if (child(container.resources, "claims")) checkClaims(container, byName(spec.resourceClaims), run);
    // Init containers run one at a time.
    if (spec.hostNetwork === true || itemsOf(ports).some(hasHostPort))
      checkHostPorts(ports, spec, list === "containers" ? (hostPorts ??= new Set()) : undefined, run);
    if (container.lifecycle) checkSleep(container.lifecycle, spec, run);
    if (securityContext || spec.securityContext) checkHostAccess(securityContext, spec, run);
  });
};

const hasHostPort = (port: unknown) => child(port, "hostPort") !== undefined;

function volumesOf(spec: Values, run: Validation): Named | undefined {
  const volumes = byName(spec.volumes);
  const templates = claimTemplatesOf(run);
  if (!volumes || !templates) return undefined;
  if (templates.size > 0) for (const name of templates.keys()) volumes.set(name, CLAIMED);
  return volumes;
}

function checkVolumeUses({ volumeMounts, volumeDevices, env }: Values, volumes: Named, run: Validation): void {
  itemsOf(volumeMounts).forEach((mount, at) => {
    if (!volumes.has(child(mount, "name"))) checkUse(mount, "name", [], volumes, ["volumeMounts", at], run);
  });
  itemsOf(volumeDevices).forEach((device, at) => checkUse(device, "name", BLOCK, volumes, ["volumeDevices", at], run));
  itemsOf(env).forEach((variable, at) => {
    const file = child(child(variable, "valueFrom"), "fileKeyRef");
    if (file && run.context.isGateOn("EnvFiles"))
      checkUse(file, "volumeName", ["emptyDir"], volumes, ["env", at, "valueFrom", "fileKeyRef"], run);
  });
}

/** Reports a name that no volume has, or whose volume has none of these sources. */
function checkUse(use: unknown, key: string, sources: string[], volumes: Named, path: Key[], run: Validation): void {
  const name = textOr(child(use, key));
  if (!name) return;
  if (!volumes.has(name))
    run.fail(
      [...path, key],
      "The pod has no volume of this name.",
      "Add it to the pod's volumes, or correct the name.",
    );
  else if (!sources.some((source) => mayHaveSource(volumes.get(name), source)))
    run.fail([...path, key], "A volume of this type cannot be used here.", `Name one of type ${sources.join(" or ")}.`);
}

const BLOCK = ["persistentVolumeClaim", "ephemeral"];

function mayHaveSource(volume: unknown, source: string): boolean {
  if (!isAbsent(child(volume, source))) return true;
  return source === "emptyDir" && Object.values(valuesOf(volume) ?? {}).filter(isSet).length === 1;
}

function checkDevicesAreNotMounts({ volumeMounts, volumeDevices }: Values, run: Validation): void {
  for (const [deviceKey, mountKey] of [
    ["name", "name"],
    ["devicePath", "mountPath"],
  ] as const) {
    const mounted = new Set(itemsOf(volumeMounts).map((mount) => child(mount, mountKey)));
    itemsOf(volumeDevices).forEach((device, at) => {
      const value = child(device, deviceKey);
      if (typeof value === "string" && mounted.has(value))
        run.fail(["volumeDevices", at, deviceKey], "The container also has this in volumeMounts.", "Keep one use.");
    });
  }
}

function checkClaims({ resources }: Values, claims: Named | undefined, run: Validation): void {
  if (!run.context.isGateOn("DynamicResourceAllocation")) return;
  const requestsByClaim = new Map<string, Set<string>>();
  itemsOf(child(resources, "claims")).forEach((use, at) => {
    const [name, request] = [textOr(child(use, "name")), textOr(child(use, "request"))];
    const path = ["resources", "claims", at];
    if (name === undefined || request === undefined) return;
    if (claims && !claims.has(name))
      run.fail([...path, "name"], "The pod has no claim of this name.", "Add it to the pod's resourceClaims.");
    if (request !== "" && !isDnsLabel(request))
      run.fail([...path, "request"], "No request can have this name.", "Give the name of a request in the claim.");
    const earlier = requestsByClaim.get(name);
    if (earlier && (request === "" || earlier.has("") || earlier.has(request)))
      run.fail(path, "An earlier item already uses this claim or request.", "Remove one of the two.");
    requestsByClaim.set(name, (earlier ?? new Set<string>()).add(request));
  });
}

function checkHostPorts(ports: unknown, spec: Values, shared: Set<string> | undefined, run: Validation): void {
  let taken = shared;
  const isOnHost = spec.hostNetwork === true;
  itemsOf(ports).forEach((port, at) => {
    const [stated, own] = [numberOr(child(port, "hostPort"), 0), numberOr(child(port, "containerPort"))];
    const path = ["ports", at, "hostPort"];
    if (isOnHost && shared && stated > 0 && Math.abs(stated - own) > 0)
      run.fail(path, "On the host's network, hostPort must equal containerPort.", "Remove hostPort.");
    // In a Pod, but not in a template, each port on the host's network becomes a host port.
    const hostPort = stated === 0 && isOnHost && run.type.kind === "Pod" ? own : stated;
    const key = tuple(hostPort, textOr(child(port, "protocol"), "TCP"), textOr(child(port, "hostIP")));
    if (hostPort === 0 || key === undefined) return;
    if (taken?.has(key)) run.fail(path, "The pod already uses this port of the host.", "Change one of the two.");
    (taken ??= new Set()).add(key);
  });
}

function checkSleep(lifecycle: unknown, spec: Values, run: Validation): void {
  const stated = numberOr(spec.terminationGracePeriodSeconds, 30);
  const gracePeriod = stated < 0 ? 1 : stated;
  for (const hook of ["postStart", "preStop"]) {
    const sleep = child(child(lifecycle, hook), "sleep");
    if (!sleep || !run.context.isGateOn("PodLifecycleSleepAction")) continue;
    const seconds = numberOr(child(sleep, "seconds"), 0);
    const least = run.context.isGateOn("PodLifecycleSleepActionAllowZero") ? 0 : 1;
    if (seconds < least || seconds > gracePeriod) {
      const fix = `Give from ${least} to terminationGracePeriodSeconds, which is 30 unless the pod sets it.`;
      run.fail(["lifecycle", hook, "sleep", "seconds"], "The sleep does not fit in the pod's grace period.", fix);
    }
  }
}
