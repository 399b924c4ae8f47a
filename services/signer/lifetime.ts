import { Postponed } from "./postponed";
import { HOUR, MINUTE, SECOND } from "../shared/time";
import type { Validity } from "./x509/certificates";

/** For peers whose clocks are behind. The API server allows five minutes, less its own difference from ours. */
const BACKDATING = MINUTE;
/** The API server refuses anything shorter. */
export const SHORTEST_LIFETIME = HOUR;

/** As long as is allowed, but never beyond the issuer's own validity. */
export function validityOf(now: number, longestSeconds: number, issuer: Validity): Validity {
  if (issuer.notBefore.getTime() > now) {
    throw new Postponed("IssuerUnavailable", `The issuer is not valid before ${issuer.notBefore.toISOString()}.`);
  }
  const start = Math.max(wholeSeconds(now) - BACKDATING, issuer.notBefore.getTime());
  const end = Math.min(start + longestSeconds * SECOND, issuer.notAfter.getTime());
  if (end - start < SHORTEST_LIFETIME) {
    throw new Postponed(
      "IssuerExpiring",
      `The issuer expires at ${issuer.notAfter.toISOString()}, too soon for a certificate of an hour. Renew it, or rotate.`,
    );
  }
  return { notBefore: new Date(start), notAfter: new Date(end) };
}

/** Halfway, so that a pod outlasts an outage of the signer as long as half its certificate's life. */
export function refreshTimeOf({ notBefore, notAfter }: Validity): Date {
  return new Date(wholeSeconds((notBefore.getTime() + notAfter.getTime()) / 2));
}

function wholeSeconds(time: number): number {
  return time - (time % SECOND);
}
