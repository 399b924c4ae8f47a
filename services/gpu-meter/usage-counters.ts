import type { Field } from "../../lib/util/field";
import { classOfQuotaKey } from "../../lib/contracts/gpu/grants";
import { devicesReservedBy, costCentreOf } from "../../lib/contracts/gpu/allocations";
import { parsePrice, type CLAIM_LABELS, type Price } from "../../lib/contracts/gpu/meter";
import { isGpuDriver } from "../../lib/kubernetes/dra/vendors";
import { Annotation } from "../../lib/contracts/labels";
import { annotationOf, nameOf, namespaceOf } from "../../lib/kubernetes/metadata";

/** The devices of one class that one claim holds. */
export interface ClaimUsage {
  readonly labels: Readonly<Record<(typeof CLAIM_LABELS)[number], string>>;
  readonly devices: number;
  readonly price: Price | undefined;
}

export interface Objects {
  readonly claims: readonly Field[];
  readonly quotas: readonly Field[];
  readonly classes: readonly Field[];
}

export function usageOf({ claims, quotas, classes }: Objects, workloadOf: (claim: Field) => string): ClaimUsage[] {
  const prices = new Map(
    classes.map((one) => [nameOf(one), parsePrice(annotationOf(one, Annotation.hourlyPrice) ?? "")]),
  );
  const costCentres = new Map<string, string | undefined>();
  for (const quota of quotas.filter(costCentreOf)) {
    const granted = quota
      .get("spec", "hard")
      .entries()
      .flatMap(({ key }) => classOfQuotaKey(String(key)) ?? []);
    for (const name of granted) costCentres.set(`${namespaceOf(quota)}/${name}`, costCentreOf(quota));
  }

  return claims.flatMap((claim) => {
    const namespace = namespaceOf(claim);
    const held = devicesReservedBy(claim).flatMap(({ driver, deviceClass }) =>
      isGpuDriver(driver) || costCentres.has(`${namespace}/${deviceClass}`) ? deviceClass : [],
    );
    return [...new Set(held)].map((name) => ({
      labels: {
        claim_namespace: namespace,
        claim: nameOf(claim),
        claim_uid: claim.get("metadata", "uid").text() ?? "",
        class: name,
        cost_centre: costCentres.get(`${namespace}/${name}`) ?? "",
        workload: workloadOf(claim),
      },
      devices: held.filter((other) => other === name).length,
      price: prices.get(name),
    }));
  });
}
