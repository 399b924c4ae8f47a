import { once } from "node:events";
import { createServer } from "node:http";
import { SignJWT } from "jose/jwt/sign";
import { QdrantPort, type QdrantGrant, type TokenSettings } from "../../../kubernetes/ai/qdrant";
import { CALLER_HEADER } from "../../../kubernetes/identity";
import { JsonEndpoint } from "../../shared/json-endpoint";
import { SECOND } from "../../shared/time";
import type { Alias } from "../peer";

const ALIASES_LAST = SECOND;

/** Gives the sidecar a token for each caller that it has verified. Neither the key nor a token leaves the pod. */
export async function serveTokens({ grants, lifetimeSeconds }: TokenSettings, key: string): Promise<void> {
  const issued = new Map<string, { readonly claims: string; readonly token: string; readonly renewAt: number }>();
  const currentAliases = aliasReader(key);

  async function tokenOf(caller: string): Promise<string> {
    // Qdrant reads a token with no `access` as one for everything, and logs `subject`, not `sub`.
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
  await once(server.listen(QdrantPort.tokens, "127.0.0.1"), "listening");
}

/** Qdrant judges the name in a request, wherever it leads. So an alias counts only while it leads to what was granted. */
async function accessOf(grant: QdrantGrant, currentAliases: () => Promise<Alias[]>) {
  if (grant === "m") return grant;
  const current = grant.some(({ aliases }) => aliases.length > 0) ? await currentAliases() : [];
  return grant.flatMap(({ collection, aliases, access }) => {
    const leadsThere = (alias: string) =>
      current.some((one) => one.alias_name === alias && one.collection_name === collection);
    return [collection, ...aliases.filter(leadsThere)].map((name) => ({ collection: name, access }));
  });
}

function aliasReader(key: string): () => Promise<Alias[]> {
  const own = new JsonEndpoint(`http://127.0.0.1:${QdrantPort.rest}`);
  let last = { aliases: Promise.resolve<Alias[]>([]), askedAt: -Infinity };
  return () => {
    if (performance.now() - last.askedAt > ALIASES_LAST) {
      const answer = own.call<{ result: { aliases: Alias[] } }>("/aliases", { headers: { "api-key": key } });
      last = { aliases: answer.then(({ result }) => result.aliases).catch(() => []), askedAt: performance.now() };
    }
    return last.aliases;
  };
}
