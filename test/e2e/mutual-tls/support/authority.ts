import { execFileSync } from "node:child_process";
import { createPrivateKey, X509Certificate } from "node:crypto";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { serviceDnsNameOf, spiffeIdOf } from "../../../../lib/contracts/identity";
import { leafSigner, parseKeyRequest } from "../../../../services/signer/x509/certificates";
import { scratchFolder } from "../../../support";

// Short, because the openssl command refuses a subject of more than 64 characters.
export const TRUST_DOMAIN = "bank.test";

export const idOf = (serviceAccount: string, namespace = "risk") =>
  spiffeIdOf({ trustDomain: TRUST_DOMAIN, namespace, serviceAccount });

const HOUR = 3_600_000;
const NEW_KEY = ["-newkey", "ec", "-pkeyopt", "ec_paramgen_curve:P-256", "-noenc"];
const NEW_KEY_REQUEST = ["req", "-new", "-config", "empty.cnf", "-subj", "/", "-outform", "DER", ...NEW_KEY];
const CA = ["basicConstraints=critical,CA:TRUE", "keyUsage=critical,keyCertSign"];

/** A root and an intermediate, which issues certificates shaped like the signer's. */
export function createAuthority(name: string) {
  const folder = scratchFolder({ "empty.cnf": "" });
  const read = (file: string) => readFileSync(join(folder, file), "utf8");

  function certify(file: string, subject: string, extensions: string[], issuer?: string) {
    const args = [
      ...["req", "-x509", "-config", "empty.cnf", "-days", "1", "-subj", `/CN=${subject.replaceAll("/", "\\/")}`],
      ...NEW_KEY,
      ...["-keyout", `${file}.key`, "-out", `${file}.pem`],
      ...extensions.flatMap((extension) => ["-addext", extension]),
      ...(issuer ? ["-CA", `${issuer}.pem`, "-CAkey", `${issuer}.key`] : []),
    ];
    execFileSync("openssl", args, { cwd: folder, stdio: "pipe" });
  }
  certify("root", `${name} root`, CA);
  certify("intermediate", `${name} intermediate`, CA, "root");

  return {
    root: read("root.pem"),
    /** Made by the signer's own code, which also takes a longer name and any dates. */
    issueAsSigner(spiffeId: string, notAfter = new Date(Date.now() + HOUR)): string {
      const request = execFileSync("openssl", [...NEW_KEY_REQUEST, "-keyout", "pod.key"], {
        cwd: folder,
        stdio: "pipe",
      });
      const sign = leafSigner(
        new X509Certificate(read("intermediate.pem")),
        createPrivateKey(read("intermediate.key")),
      );
      const { der } = sign({
        request: parseKeyRequest(request.toString("base64"))!,
        spiffeId,
        dnsNames: [],
        notBefore: new Date(Date.now() - 2 * HOUR),
        notAfter,
      });
      return read("pod.key") + new X509Certificate(der).toString() + read("intermediate.pem");
    },
    /** As the kubelet writes it: the key, then the chain. */
    issue(workload: string, { namespace = "risk", subject = idOf(workload, namespace) } = {}): string {
      const extensions = [
        `subjectAltName=URI:${idOf(workload, namespace)},DNS:${serviceDnsNameOf(workload, namespace)}`,
        "keyUsage=critical,digitalSignature",
        "extendedKeyUsage=serverAuth,clientAuth",
      ];
      certify("leaf", subject, extensions, "intermediate");
      return read("leaf.key") + read("leaf.pem") + read("intermediate.pem");
    },
  };
}
