import type { Certificate, LeafTemplate } from "../x509/certificates";
import type { Chain } from "../x509/chain";

/** A loaded CA that can sign. */
export interface Issuer {
  readonly chain: Chain;
  sign(template: LeafTemplate): Certificate | Promise<Certificate>;
}

/** A source of a CA. It is reloaded at intervals, so that a renewed intermediate needs no restart. */
export interface Authority {
  /** `isNew` is true until the rotation state records a root for this authority. */
  load(isNew: boolean): Promise<Issuer>;
}
