import type { Field } from "../../../lib/util/field";
import { allocatedTo } from "../../../lib/contracts/gpu/allocations";
import { isGpuDriver, STOCK_CLASSES, VENDORS } from "../../../lib/kubernetes/dra/vendors";
import { nameOf, namespaceOf } from "../../../lib/kubernetes/metadata";
import type { Access } from "./access";
import type { Selection } from "./classes";
import { idOf, type DeviceIndex } from "./devices";

export interface Warning {
  /** These values are API. */
  readonly kind:
    "no-device" | "selector-fails" | "not-evaluated" | "device-plugin" | "no-grant" | "device-gone" | "admin-access";
  /** The class, the node, or the claim as `namespace/name`. */
  readonly subject: string;
  readonly message: string;
}

export function warningsOfClass(name: string, { devices, fault }: Selection): Warning[] {
  const warning = (kind: Warning["kind"], message: string) => [{ kind, subject: name, message }];
  if (fault?.kind === "unsupported" || fault?.kind === "syntax") {
    return warning(
      "not-evaluated",
      `The class ${name} has CEL that Plimsoll cannot evaluate, so its counts are too low: ${fault.message}`,
    );
  }
  if (fault) {
    return warning(
      "selector-fails",
      `The class ${name} fails on ${fault.device}, which aborts allocations there: ${fault.message}. Guard each read with has().`,
    );
  }
  // A driver's chart installs all stock classes, whatever the hardware.
  if (devices.length > 0 || STOCK_CLASSES.includes(name)) return [];
  return warning(
    "no-device",
    `The class ${name} matches no device. Check that the driver runs, and compare the class with a ResourceSlice.`,
  );
}

export function warningsOfNode(node: Field, index: DeviceIndex): Warning[] {
  const subject = nameOf(node);
  const offered = node
    .get("status", "allocatable")
    .entries()
    .filter((entry) => entry.scalar() !== "0");
  return Object.values(VENDORS).flatMap(({ driver, pluginResources }) => {
    const resource = offered.find(({ key }) => new RegExp(pluginResources).test(String(key)))?.key;
    if (resource === undefined) return [];
    const message = index.devices.some((device) => device.node === subject && device.facts.driver === driver)
      ? `The node ${subject} offers ${resource} through a device plugin as well, so two pods can get one GPU. Stop the plugin there.`
      : `The node ${subject} offers ${resource} through a device plugin, whose use is neither shown here nor metered.`;
    return { kind: "device-plugin", subject, message };
  });
}

export function warningsOfClaim(
  claim: Field,
  published: ReadonlySet<string>,
  accessTo: (deviceClass: string) => readonly Access[],
): Warning[] {
  const subject = `${namespaceOf(claim)}/${nameOf(claim)}`;
  const messages = new Map<string, Warning["kind"]>();
  for (const { driver, pool, device, deviceClass, isAdminAccess } of allocatedTo(claim).filter((one) =>
    isGpuDriver(one.driver),
  )) {
    const id = idOf(driver, pool, device);
    const access = accessTo(deviceClass).find(({ namespace }) => namespace === namespaceOf(claim));
    if (!published.has(id)) messages.set(`holds ${id}, which its driver no longer publishes`, "device-gone");
    if (isAdminAccess) messages.set("has admin access to devices that others may hold", "admin-access");
    else if (access?.by !== "granted" && !access?.quota)
      messages.set(`holds devices of ${deviceClass} with no grant`, "no-grant");
  }
  return [...messages].map(([message, kind]) => ({ kind, subject, message: `The claim ${subject} ${message}.` }));
}
