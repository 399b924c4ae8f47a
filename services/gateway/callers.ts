import type { IncomingMessage } from "node:http";
import type { CallerSettings, KeyHashes } from "../../lib/contracts/ai/gateway";
import { CALLER_HEADER } from "../../lib/contracts/identity";
import { sha256 } from "../../lib/util/sha256";
import { Refusal } from "../shared/proxy/refusal";

/** Identifies a request's caller, or refuses the request. Each port accepts only one method of authentication. */
export type Authenticate = (request: IncomingMessage) => CallerSettings;

/** Trusts the identity header, because only the sidecar that sets it can reach this port. */
export function byIdentity(callers: readonly CallerSettings[]): Authenticate {
  const known = new Map(callers.flatMap((caller) => (caller.spiffeId ? [[caller.spiffeId, caller] as const] : [])));
  const header = CALLER_HEADER.toLowerCase();
  return ({ headers }) => {
    const caller = known.get(String(headers[header]));
    if (!caller) throw new Refusal(403, "unknown_caller", "This identity is not among the gateway's callers.");
    return caller;
  };
}

/** Only hashes are compared, so timing reveals nothing about a key. */
export function byKey(callers: readonly CallerSettings[], hashes: KeyHashes): Authenticate {
  const known = new Map(Object.entries(hashes).map(([hash, name]) => [hash, callers.find((one) => one.name === name)]));
  return ({ headers }) => {
    const [, key] = /^Bearer +(\S+)$/i.exec(headers.authorization ?? "") ?? [];
    const caller = key && known.get(sha256(key));
    if (!caller)
      throw new Refusal(401, "invalid_api_key", 'Send a key of this gateway as "Authorization: Bearer KEY".');
    return caller;
  };
}
