import type { X509Certificate } from "node:crypto";
import { id_ce_keyUsage, KeyUsage } from "@peculiar/asn1-x509";
import { MIN_LIFETIME } from "./lifetime";
import { MINUTE } from "../../../lib/util/time";
import type { Certificate, LeafTemplate, Validity } from "./certificates";
import { isSignedBy, type Chain } from "./chain";
import { extensionOf, isForMutualTls } from "./extensions";

/** How much later than requested a leaf may expire, because Vault's clock sets its dates. */
export const CLOCK_TOLERANCE = 5 * MINUTE;

/** Throws unless a leaf from Vault matches the template. A misconfigured role silently changes or drops names. */
export function validateLeaf(leaf: X509Certificate, template: LeafTemplate, chain: Chain): Certificate {
  const notBefore = new Date(leaf.validFrom);
  const notAfter = new Date(leaf.validTo);
  const names = leaf.subjectAltName?.split(", ") ?? [];
  const expectedNames = [`URI:${template.spiffeId}`, ...template.dnsNames.map((name) => `DNS:${name}`)];
  const keyUses = extensionOf(leaf, id_ce_keyUsage, KeyUsage)?.toJSON() ?? [];
  const latestEnd = Math.min(chain.notAfter.getTime(), template.notAfter.getTime() + CLOCK_TOLERANCE);

  const errors = [
    leaf.subject !== `CN=${template.spiffeId}` && `its subject is not just CN=${template.spiffeId}`,
    names.toSorted().join() !== expectedNames.toSorted().join() && `its names are [${names.join(", ")}]`,
    !isForMutualTls(leaf) && "it is not for both servers and clients",
    !keyUses.includes("digitalSignature") && "its key usage lacks DigitalSignature",
    (keyUses.includes("keyCertSign") || keyUses.includes("crlSign")) && "it has the key usage of a CA",
    !isSignedBy(leaf, chain.issuer) && "another issuer signed it",
    notAfter.getTime() > latestEnd && `it lasts too long, until ${notAfter.toISOString()}`,
    lifetimeOf({ notBefore, notAfter }) > lifetimeOf(template) &&
      "it starts too early: not_before_duration must be 30s",
    lifetimeOf({ notBefore, notAfter }) < MIN_LIFETIME && "it lasts less than an hour: raise max_ttl",
  ].filter(Boolean);
  if (errors.length > 0) {
    throw new Error(`The certificate is not the one asked for: ${errors.join("; ")}. Check the PKI role.`);
  }
  return { der: leaf.raw, serial: leaf.serialNumber.toLowerCase(), notBefore, notAfter };
}

function lifetimeOf({ notBefore, notAfter }: Validity): number {
  return notAfter.getTime() - notBefore.getTime();
}
