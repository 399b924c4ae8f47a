import type { Field } from "../../kubernetes/field";
import { classOfQuotaKey } from "../../kubernetes/gpu/grants";
import { heldBy, costCentreOf } from "../../kubernetes/gpu/holdings";
import { parsePrice, type CLAIM_LABELS, type Price } from "../../kubernetes/gpu/meter";
import { isGpuDriver } from "../../kubernetes/gpu/vendors";
import { Annotation } from "../../kubernetes/labels";

/** The devices of one class that one claim holds. */
export interface Entry {
  readonly labels: Readonly<Record<(typeof CLAIM_LABELS)[number], string>>;
  readonly devices: number;
  readonly price: Price | undefined;
}

export interface Objects {
  readonly claims: readonly Field[];
  readonly quotas: readonly Field[];
  readonly classes: readonly Field[];
}

const metadataOf = (object: Field, key: string) => object.get("metadata", key).text() ?? "";

export function entriesOf({ claims, quotas, classes }: Objects, workloadOf: (claim: Field) => string): Entry[] {
  const prices = new Map(
    classes.map((one) => [
      metadataOf(one, "name"),
      parsePrice(one.get("metadata", "annotations", Annotation.hourlyPrice).text() ?? ""),
    ]),
  );
  const costCentres = new Map<string, string | undefined>();
  for (const quota of quotas.filter(costCentreOf)) {
    const granted = quota
      .get("spec", "hard")
      .entries()
      .flatMap(({ key }) => classOfQuotaKey(String(key)) ?? []);
    for (const name of granted) costCentres.set(`${metadataOf(quota, "namespace")}/${name}`, costCentreOf(quota));
  }

  return claims.flatMap((claim) => {
    const namespace = metadataOf(claim, "namespace");
    const held = heldBy(claim).flatMap(({ driver, deviceClass }) =>
      isGpuDriver(driver) || costCentres.has(`${namespace}/${deviceClass}`) ? deviceClass : [],
    );
    return [...new Set(held)].map((name) => ({
      labels: {
        claim_namespace: namespace,
        claim: metadataOf(claim, "name"),
        claim_uid: metadataOf(claim, "uid"),
        class: name,
        cost_centre: costCentres.get(`${namespace}/${name}`) ?? "",
        workload: workloadOf(claim),
      },
      devices: held.filter((other) => other === name).length,
      price: prices.get(name),
    }));
  });
}
