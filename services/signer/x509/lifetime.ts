import { PostponedError } from "../postponed";
import { HOUR, MINUTE, SECOND } from "../../../lib/util/time";
import type { Validity } from "./certificates";

/** Backdating helps peers whose clocks are behind. The API server allows five minutes, less its skew from this node. */
const BACKDATING = MINUTE;
/** The API server refuses anything shorter. */
export const MIN_LIFETIME = HOUR;

/** Returns the longest allowed validity that lies within the issuer's own. */
export function validityOf(now: number, maxSeconds: number, issuer: Validity): Validity {
  if (issuer.notBefore.getTime() > now) {
    throw new PostponedError("IssuerUnavailable", `The issuer is not valid before ${issuer.notBefore.toISOString()}.`);
  }
  const start = Math.max(wholeSeconds(now) - BACKDATING, issuer.notBefore.getTime());
  const end = Math.min(start + maxSeconds * SECOND, issuer.notAfter.getTime());
  if (end - start < MIN_LIFETIME) {
    throw new PostponedError(
      "IssuerExpiring",
      `The issuer expires at ${issuer.notAfter.toISOString()}, too soon for a certificate of an hour. Renew it, or rotate.`,
    );
  }
  return { notBefore: new Date(start), notAfter: new Date(end) };
}

/** A certificate is renewed halfway, so that a pod survives an outage of the signer for half its lifetime. */
export function refreshTimeOf({ notBefore, notAfter }: Validity): Date {
  return new Date(wholeSeconds((notBefore.getTime() + notAfter.getTime()) / 2));
}

function wholeSeconds(time: number): number {
  return time - (time % SECOND);
}
