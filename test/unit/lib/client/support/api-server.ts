import { generateKeyPairSync } from "node:crypto";
import { once } from "node:events";
import { createServer } from "node:https";
import { text } from "node:stream/consumers";
import { leafSigner, selfSignedRoot } from "../../../../../services/signer/x509/certificates";
import { toPem } from "../../../../../services/signer/x509/pem";
import { folderWith } from "../../../support/folder";

const servers = [];
afterAll(() => servers.forEach((server) => server.close().closeAllConnections()));

export const throttled = (retryAfter?: string) => ({
  status: 429,
  headers: retryAfter === undefined ? {} : { "retry-after": retryAfter },
  body: { message: "Too many requests, please try again later." },
});

/** An HTTPS server on loopback with both kinds of credentials for it. `respond` returns each status, headers and body. */
export async function fakeApiServer(respond) {
  const [caKeys, keys] = [0, 1].map(() => generateKeyPairSync("ec", { namedCurve: "P-256" }));
  const validity = { notBefore: new Date(Date.now() - 60_000), notAfter: new Date(Date.now() + 3_600_000) };
  const ca = selfSignedRoot("example.com", "api", caKeys.privateKey, validity);
  const request = { der: Buffer.alloc(0), publicKey: keys.publicKey.export({ type: "spki", format: "der" }) };
  const leaf = leafSigner(
    ca,
    caKeys.privateKey,
  )({ request, spiffeId: "spiffe://a", dnsNames: ["localhost"], ...validity });

  const requests = [];
  const tls = { cert: toPem("CERTIFICATE", leaf.der), key: keys.privateKey.export({ type: "pkcs8", format: "pem" }) };
  const server = createServer(tls, async (incoming, response) => {
    const { method, url, headers } = incoming;
    const received = { method, url, headers, body: await text(incoming) };
    requests.push(received);
    const reply = (await respond(received, requests.length)) ?? {};
    response.writeHead(reply.status ?? 200, reply.headers).end(JSON.stringify(reply.body ?? {}));
  });
  servers.push(server);
  await once(server.listen(0, "127.0.0.1"), "listening");
  const { port } = server.address();

  const cluster = { server: `https://localhost:${port}`, "certificate-authority-data": btoa(ca.toString()) };
  const kubeconfig = {
    "current-context": "test",
    contexts: [{ name: "test", context: { cluster: "test", user: "test" } }],
    clusters: [{ name: "test", cluster }],
    users: [{ name: "test", user: { token: "of-the-user" } }],
  };
  const folder = folderWith({ "ca.crt": ca.toString(), token: "of-the-pod", kubeconfig: JSON.stringify(kubeconfig) });
  return { requests, folder, env: { KUBERNETES_SERVICE_HOST: "localhost", KUBERNETES_SERVICE_PORT: String(port) } };
}
