import type { Certificate, LeafOrder } from "../x509/certificates";
import type { Chain } from "../x509/chain";

/** A CA as it is now, ready to sign. */
export interface Issuer {
  readonly chain: Chain;
  sign(order: LeafOrder): Certificate | Promise<Certificate>;
}

/** Somewhere that a CA is kept. It is loaded again and again, so that a renewed intermediate needs no restart. */
export interface Authority {
  /** `isNew` until the ledger records a root for it. */
  load(isNew: boolean): Promise<Issuer>;
}
