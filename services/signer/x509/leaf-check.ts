import type { X509Certificate } from "node:crypto";
import { id_ce_keyUsage, KeyUsage } from "@peculiar/asn1-x509";
import { SHORTEST_LIFETIME } from "../lifetime";
import { MINUTE } from "../../shared/time";
import type { Certificate, LeafOrder, Validity } from "./certificates";
import { isSignedBy, type Chain } from "./chain";
import { extensionOf, isForMutualTls } from "./extensions";

/** How much later than ordered a leaf may end, since another server's clock dates it. */
export const CLOCK_TOLERANCE = 5 * MINUTE;

/** Throws unless a leaf that another server signed is the one ordered. A wrong role changes or drops names in silence. */
export function checkedLeaf(leaf: X509Certificate, order: LeafOrder, chain: Chain): Certificate {
  const notBefore = new Date(leaf.validFrom);
  const notAfter = new Date(leaf.validTo);
  const names = leaf.subjectAltName?.split(", ") ?? [];
  const ordered = [`URI:${order.spiffeId}`, ...order.dnsNames.map((name) => `DNS:${name}`)];
  const keyUses = extensionOf(leaf, id_ce_keyUsage, KeyUsage)?.toJSON() ?? [];
  const latestEnd = Math.min(chain.notAfter.getTime(), order.notAfter.getTime() + CLOCK_TOLERANCE);

  const faults = [
    leaf.subject !== `CN=${order.spiffeId}` && `its subject is not just CN=${order.spiffeId}`,
    names.toSorted().join() !== ordered.toSorted().join() && `its names are [${names.join(", ")}]`,
    !isForMutualTls(leaf) && "it is not for both servers and clients",
    !keyUses.includes("digitalSignature") && "its key usage lacks DigitalSignature",
    (keyUses.includes("keyCertSign") || keyUses.includes("crlSign")) && "it has the key usage of a CA",
    !isSignedBy(leaf, chain.issuer) && "another issuer signed it",
    notAfter.getTime() > latestEnd && `it lasts too long, until ${notAfter.toISOString()}`,
    lifetimeOf({ notBefore, notAfter }) > lifetimeOf(order) && "it starts too early: not_before_duration must be 30s",
    lifetimeOf({ notBefore, notAfter }) < SHORTEST_LIFETIME && "it lasts less than an hour: raise max_ttl",
  ].filter(Boolean);
  if (faults.length > 0) {
    throw new Error(`The certificate is not the one asked for: ${faults.join("; ")}. Check the PKI role.`);
  }
  return { der: leaf.raw, serial: leaf.serialNumber.toLowerCase(), notBefore, notAfter };
}

function lifetimeOf({ notBefore, notAfter }: Validity): number {
  return notAfter.getTime() - notBefore.getTime();
}
