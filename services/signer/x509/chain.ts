import type { X509Certificate } from "node:crypto";
import * as x509 from "@peculiar/asn1-x509";
import type { Validity } from "./certificates";
import { extensionOf, isForMutualTls } from "./extensions";

/** The path from the CA that signs leaves to its root. It is valid while all of its certificates are. */
export interface Chain extends Validity {
  readonly issuer: X509Certificate;
  /** The root that peers trust, in PEM. */
  readonly root: string;
  /** The certificates that follow a leaf, in PEM. It is empty if the root signs leaves itself. */
  readonly intermediates: string;
  readonly nameConstraints: readonly x509.NameConstraints[];
}

/** Builds the chain from `issuer` through `others`, which may be in any order. Throws unless it ends at a root. */
export function chainOf(issuer: X509Certificate, others: readonly X509Certificate[]): Chain {
  const below: X509Certificate[] = [];
  let top = issuer;
  for (;;) {
    checkMaySign(top, below.length);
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
    nameConstraints: path.flatMap((ca) => extensionOf(ca, x509.id_ce_nameConstraints, x509.NameConstraints) ?? []),
    notBefore: new Date(Math.max(...path.map(({ validFrom }) => Date.parse(validFrom)))),
    notAfter: new Date(Math.min(...path.map(({ validTo }) => Date.parse(validTo)))),
  };
}

/** The API server would accept a certificate from a CA that fails these checks, but every peer would refuse it. */
function checkMaySign(ca: X509Certificate, casBelow: number): void {
  if (!ca.ca) throw new Error(`${nameOf(ca)} is not a CA. It needs CA:TRUE, and the key usage keyCertSign.`);
  const limit = extensionOf(ca, x509.id_ce_basicConstraints, x509.BasicConstraints)?.pathLenConstraint ?? Infinity;
  if (casBelow > limit) throw new Error(`${nameOf(ca)} allows ${limit} CAs below it, and has ${casBelow}.`);
  if (isForMutualTls(ca) === false) {
    throw new Error(
      `${nameOf(ca)} limits its certificates to other uses. It needs serverAuth and clientAuth, or no limit.`,
    );
  }
}

export function isSignedBy(certificate: X509Certificate, issuer: X509Certificate): boolean {
  return certificate.checkIssued(issuer) && certificate.verify(issuer.publicKey);
}

function nameOf({ subject }: X509Certificate): string {
  return `"${subject.replaceAll("\n", ", ")}"`;
}
