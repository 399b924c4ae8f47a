import { createServer } from "node:http";
import { SignJWT } from "jose/jwt/sign";
import { QdrantPort, type QdrantGrant, type TokenSettings } from "../../../lib/contracts/ai/qdrant";
import { CALLER_HEADER } from "../../../lib/contracts/identity";
import { JsonEndpoint } from "../../../lib/client/json-endpoint";
import { SECOND } from "../../../lib/util/time";
import { listen, LOOPBACK } from "../../shared/listen";
import type { Alias } from "../peer";

const ALIAS_CACHE_TTL = SECOND;

/**
 * Issues a token to the TLS sidecar for each caller that it has verified. Neither the key nor a token leaves the pod.
 */
export async function serveTokens({ grants, lifetimeSeconds }: TokenSettings, key: string): Promise<void> {
  const issued = new Map<string, { readonly claims: string; readonly token: string; readonly renewAt: number }>();
  const currentAliases = aliasReader(key);

  async function tokenOf(caller: string): Promise<string> {
    // Qdrant gives full access to a token with no `access`. It logs `subject` rather than `sub`.
    const grant = Object.hasOwn(grants, caller) ? grants[caller] : undefined;
    if (grant === undefined) throw new Error("No grant.");
    const payload = { access: await accessOf(grant, currentAliases), subject: caller };
    const [claims, known] = [JSON.stringify(payload), issued.get(caller)];
    if (known?.claims === claims && Date.now() < known.renewAt) return known.token;

    const token = await new SignJWT(payload)
      .setProtectedHeader({ alg: "HS256" })
      .setExpirationTime(`${lifetimeSeconds}s`)
      .sign(Buffer.from(key));
    issued.set(caller, { claims, token, renewAt: Date.now() + (lifetimeSeconds * SECOND) / 2 });
    return token;
  }

  const server = createServer(({ headers }, response) => {
    tokenOf(String(headers[CALLER_HEADER.toLowerCase()])).then(
      (token) => response.writeHead(204, { "api-key": token }).end(),
      () => response.writeHead(403).end(),
    );
  });
  await listen(server, { host: LOOPBACK, port: QdrantPort.tokens });
}

/**
 * Qdrant authorizes the name in a request, not its target. So an alias is granted only while it points to its
 * collection.
 */
async function accessOf(grant: QdrantGrant, currentAliases: () => Promise<Alias[]>) {
  if (grant === "m") return grant;
  const current = grant.some(({ aliases }) => aliases.length > 0) ? await currentAliases() : [];
  return grant.flatMap(({ collection, aliases, access }) => {
    const pointsToCollection = (alias: string) =>
      current.some((one) => one.alias_name === alias && one.collection_name === collection);
    return [collection, ...aliases.filter(pointsToCollection)].map((name) => ({ collection: name, access }));
  });
}

function aliasReader(key: string): () => Promise<Alias[]> {
  const own = new JsonEndpoint(`http://127.0.0.1:${QdrantPort.rest}`);
  let last = { aliases: Promise.resolve<Alias[]>([]), fetchedAt: -Infinity };
  return () => {
    if (performance.now() - last.fetchedAt > ALIAS_CACHE_TTL) {
      const answer = own.call<{ result: { aliases: Alias[] } }>("/aliases", { headers: { "api-key": key } });
      last = { aliases: answer.then(({ result }) => result.aliases).catch(() => []), fetchedAt: performance.now() };
    }
    return last.aliases;
  };
}
