import { isMap, type Field } from "../../util/field";
import { Kind } from "../kinds";
import { isKind, type Manifest } from "../manifest";

function claimSpecOf(manifest: Manifest): Field | undefined {
  if (isKind(manifest, Kind.ResourceClaim)) return manifest.root.get("spec");
  return isKind(manifest, Kind.ResourceClaimTemplate) ? manifest.root.get("spec", "spec") : undefined;
}

/** The parts of a ResourceClaim, or of a template of one, that name a class. None for any other object. */
export function deviceRequestsIn(manifest: Manifest): Field[] {
  const spec = claimSpecOf(manifest);
  if (!spec) return [];
  return spec
    .get("devices", "requests")
    .items()
    .flatMap((request) => {
      // v1beta1 has no `exactly`.
      const single = request.get("deviceClassName").raw == null ? request.get("exactly") : request;
      return single.raw == null ? request.get("firstAvailable").items() : [single];
    });
}

/** A device toleration with the default that the API server gives it. */
export function tolerationValue({ raw }: Field): unknown {
  return isMap(raw) ? { ...raw, operator: raw.operator || "Equal" } : raw;
}

export function expressionsIn(owner: Field): Field[] {
  return owner
    .get("selectors")
    .items()
    .map((selector) => selector.get("cel", "expression"));
}
