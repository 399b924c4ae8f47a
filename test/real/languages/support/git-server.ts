import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer as createProxy } from "node:http";
import { createServer } from "node:https";
import { join } from "node:path";
import { rootCertificates } from "node:tls";
import { certify } from "../../../e2e/signer/support/pki";
import { scratchFolder } from "../../../support";

const HOST = "git.example.com";

/**
 * Serves a repository by git's own `upload-pack`. Pulumi clones only over HTTPS, and takes no port in the URL, so it is
 * given a proxy on loopback that leads here and nowhere else.
 */
export async function serveRepository(repository: string) {
  const { certificate, key } = certify("/CN=git", { extensions: [`subjectAltName=DNS:${HOST}`] });
  const server = createServer({ cert: certificate, key }, (request, response) => {
    const isGreeting = request.method === "GET";
    response.setHeader("content-type", `application/x-git-upload-pack-${isGreeting ? "advertisement" : "result"}`);
    if (isGreeting) response.write("001e# service=git-upload-pack\n0000");
    const git = spawn("git", [
      "upload-pack",
      "--stateless-rpc",
      ...(isGreeting ? ["--advertise-refs"] : []),
      repository,
    ]);
    request.pipe(git.stdin);
    git.stdout.pipe(response);
  });
  const proxy = createProxy().on("connect", ({ url }, socket) => {
    if (url !== `${HOST}:443`) return socket.end("HTTP/1.1 403 Forbidden\r\n\r\n");
    socket.write("HTTP/1.1 200 OK\r\n\r\n");
    server.emit("connection", socket);
  });
  await once(proxy.listen(0, "127.0.0.1"), "listening");

  // Pulumi starts npm and pip, which still need the usual roots. For them the empty variable prevails, and for Go it does not.
  const { SSL_CERT_FILE } = process.env;
  const roots = [certificate, ...(SSL_CERT_FILE ? [readFileSync(SSL_CERT_FILE, "utf8")] : rootCertificates)];
  const env = {
    SSL_CERT_FILE: join(scratchFolder({ "roots.pem": roots.join("\n") }), "roots.pem"),
    ...{ HTTPS_PROXY: `http://127.0.0.1:${proxy.address().port}`, https_proxy: "" },
  };
  return { url: `https://${HOST}/platform/plimsoll.git`, env, stop: () => proxy.close() };
}
