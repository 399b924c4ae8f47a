import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer } from "node:https";
import { join } from "node:path";
import { rootCertificates } from "node:tls";
import { certify } from "../../e2e/signer/support/pki";
import { scratchFolder } from "../../e2e/support";

/** Serves a repository on loopback by git's own `upload-pack`. Pulumi clones only over HTTPS. */
export async function serveRepository(repository: string) {
  const { certificate, key } = certify("/CN=git", { extensions: ["subjectAltName=IP:127.0.0.1"] });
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
  }).listen(0, "127.0.0.1");
  await once(server, "listening");

  // The package managers that Pulumi starts read the same variable, and still need the usual roots.
  const { SSL_CERT_FILE } = process.env;
  const roots = [certificate, ...(SSL_CERT_FILE ? [readFileSync(SSL_CERT_FILE, "utf8")] : rootCertificates)];
  return {
    url: `https://127.0.0.1:${server.address().port}/bank/plimsoll.git`,
    env: { SSL_CERT_FILE: join(scratchFolder({ "roots.pem": roots.join("\n") }), "roots.pem") },
    stop: () => server.close(),
  };
}
