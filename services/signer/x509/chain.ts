import type { X509Certificate } from "node:crypto";
import { id_ce_nameConstraints, NameConstraints } from "@peculiar/asn1-x509";
import type { Validity } from "./certificates";
import { extensionOf } from "./extensions";

/** The path from the CA that signs leaves to its root. It is valid while all of its certificates are. */
export interface Chain extends Validity {
  readonly issuer: X509Certificate;
  /** In PEM: what peers trust. */
  readonly root: string;
  /** In PEM: what follows a leaf. Empty when the root signs leaves itself. */
  readonly intermediates: string;
  readonly nameConstraints: readonly NameConstraints[];
}

/** Follows signatures from `issuer` through `others`, which may be in any order, and throws unless they lead to a root. */
export function chainOf(issuer: X509Certificate, others: readonly X509Certificate[]): Chain {
  const below: X509Certificate[] = [];
  let top = issuer;
  for (;;) {
    if (!top.ca) throw new Error(`${nameOf(top)} is not a CA. It needs CA:TRUE, and the key usage keyCertSign.`);
    if (isSignedBy(top, top)) break;
    below.push(top);
    const child = top;
    const parent = others.find((other) => !below.includes(other) && isSignedBy(child, other));
    if (!parent) throw new Error(`The CA that signed ${nameOf(top)} is missing. Add every CA up to the root.`);
    top = parent;
  }
  const path = [...below, top];
  return {
    issuer,
    root: top.toString(),
    intermediates: below.map(String).join(""),
    nameConstraints: path.flatMap((ca) => extensionOf(ca, id_ce_nameConstraints, NameConstraints) ?? []),
    notBefore: new Date(Math.max(...path.map(({ validFrom }) => Date.parse(validFrom)))),
    notAfter: new Date(Math.min(...path.map(({ validTo }) => Date.parse(validTo)))),
  };
}

export function isSignedBy(certificate: X509Certificate, issuer: X509Certificate): boolean {
  return certificate.checkIssued(issuer) && certificate.verify(issuer.publicKey);
}

function nameOf({ subject }: X509Certificate): string {
  return `"${subject.replaceAll("\n", ", ")}"`;
}
