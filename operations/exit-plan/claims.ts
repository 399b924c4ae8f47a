import type { Field } from "../../lib/util/field";
import type { Manifest } from "../../lib/kubernetes/manifest";
import { fieldsOf } from "./objects";
import { operatorClaimsIn } from "./operators";
import type { Claim } from "./types";

export function claimsIn(manifest: Manifest): Claim[] {
  const { root, kind } = manifest;
  const claimOf = (spec: Field): Claim => ({
    template: spec.parent ?? spec,
    size: spec.get("resources", "requests", "storage").scalar() ?? spec.get("capacity", "storage").scalar(),
    copies: kind.startsWith("PersistentVolume") ? 1 : root.get("spec", "replicas").number(),
    storageClass: spec.get("storageClassName"),
  });
  if (manifest.group === "" && kind.startsWith("PersistentVolume"))
    return root.get("spec").isAbsent ? [] : [claimOf(root.get("spec"))];
  // Most operators embed the spec of a claim.
  const isClaimSpec = (field: Field) =>
    field.key === "resources" && field.get("requests", "storage").raw != null && !/\.ephemeral\./.test(field.path);
  return (
    operatorClaimsIn(manifest) ??
    fieldsOf(root).flatMap((field) =>
      !field.isUnknown && isClaimSpec(field) && field.parent ? claimOf(field.parent) : [],
    )
  );
}
