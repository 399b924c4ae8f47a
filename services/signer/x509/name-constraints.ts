import type * as x509 from "@peculiar/asn1-x509";
import type { LeafTemplate } from "./certificates";

type Kind = "dNSName" | "uniformResourceIdentifier";

/** The API server does not verify chains, so it would deliver a certificate that every peer refuses until renewal. */
export function checkNameConstraints(
  all: readonly x509.NameConstraints[],
  { spiffeId, dnsNames }: Pick<LeafTemplate, "spiffeId" | "dnsNames">,
): void {
  for (const constraints of all) {
    const refused = [
      ...(allows(constraints, "uniformResourceIdentifier", new URL(spiffeId).host) ? [] : [spiffeId]),
      ...dnsNames.filter((name) => !allows(constraints, "dNSName", name)),
    ];
    if (refused.length === 0) continue;
    throw new Error(`A CA's name constraints forbid ${refused.join(", ")}. Have it issued again to permit that.`);
  }
}

function allows({ permittedSubtrees, excludedSubtrees }: x509.NameConstraints, kind: Kind, host: string): boolean {
  const matches = (subtrees: x509.GeneralSubtrees | undefined) =>
    Array.from(subtrees ?? [])
      .flatMap(({ base }) => base[kind] ?? [])
      .map((base) => covers(base.toLowerCase(), kind, host));
  const permitted = matches(permittedSubtrees);
  return (permitted.length === 0 || permitted.includes(true)) && !matches(excludedSubtrees).includes(true);
}

/** RFC 5280, 4.2.1.10. Without a leading dot, a DNS constraint covers subdomains too, and a URI constraint does not. */
function covers(base: string, kind: Kind, host: string): boolean {
  if (base === "" || base.startsWith(".")) return host.endsWith(base);
  return host === base || (kind === "dNSName" && host.endsWith(`.${base}`));
}
