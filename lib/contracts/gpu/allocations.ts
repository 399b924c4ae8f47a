import type { Field } from "../../util/field";
import { Label } from "../labels";

/** A device that is allocated to a claim. */
export interface AllocatedDevice {
  readonly driver: string;
  readonly pool: string;
  readonly device: string;
  /** The request that it answers, as `name` or `name/alternative`. */
  readonly request: string;
  readonly deviceClass: string;
  /** Admin access shares the device with other claims and does not reserve it. */
  readonly isAdminAccess: boolean;
}

export function allocatedTo(claim: Field): AllocatedDevice[] {
  return claim
    .get("status", "allocation", "devices", "results")
    .items()
    .map((result) => {
      const text = (key: string) => result.get(key).text() ?? "";
      return {
        driver: text("driver"),
        pool: text("pool"),
        device: text("device"),
        request: text("request"),
        deviceClass: requestOf(claim, text("request"))?.get("deviceClassName").text() ?? "",
        isAdminAccess: result.get("adminAccess").boolean() === true,
      };
    });
}

/** The devices that a claim reserves, which excludes those with admin access. */
export function devicesReservedBy(claim: Field): AllocatedDevice[] {
  return allocatedTo(claim).filter(({ isAdminAccess }) => !isAdminAccess);
}

/** The part of a claim that names a class: a request's `exactly`, or one of its alternatives. */
function requestOf(claim: Field, reference: string): Field | undefined {
  const [name, alternative] = reference.split("/");
  const named = (list: Field, wanted: string | undefined) =>
    list.items().find((item) => item.get("name").raw === wanted);
  const request = named(claim.get("spec", "devices", "requests"), name);
  return (
    request && (alternative === undefined ? request.get("exactly") : named(request.get("firstAvailable"), alternative))
  );
}

/** The names of the pods that a claim is reserved for. */
export function podsUsing(claim: Field): string[] {
  const consumers = claim.get("status", "reservedFor").items();
  return consumers.flatMap((one) => (one.get("resource").raw === "pods" ? (one.get("name").text() ?? []) : []));
}

/** The workload that runs a pod, such as `Deployment/api`. */
export function workloadOf(pod: Field): string {
  const metadata = pod.get("metadata");
  const owner = metadata
    .get("ownerReferences")
    .items()
    .find((reference) => reference.get("controller").boolean());
  const [kind = "Pod", name = ""] = [owner?.get("kind").text(), (owner ?? metadata).get("name").text()];
  const suffix = `-${metadata.get("labels", "pod-template-hash").text() ?? ""}`;
  return kind === "ReplicaSet" && name.endsWith(suffix)
    ? `Deployment/${name.slice(0, -suffix.length)}`
    : `${kind}/${name}`;
}

export function costCentreOf(quota: Field): string | undefined {
  return quota.get("metadata", "labels", Label.costCentre).text();
}
