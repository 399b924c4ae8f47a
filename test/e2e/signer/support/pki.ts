// CAs and requests made by openssl, so that the signer is checked by code that is not its own.
import { execFileSync, spawnSync } from "node:child_process";
import { X509Certificate } from "node:crypto";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

export const KEY_TYPES = {
  ECDSAP256: ["-newkey", "ec", "-pkeyopt", "ec_paramgen_curve:P-256"],
  ECDSAP384: ["-newkey", "ec", "-pkeyopt", "ec_paramgen_curve:P-384"],
  ECDSAP521: ["-newkey", "ec", "-pkeyopt", "ec_paramgen_curve:P-521"],
  ED25519: ["-newkey", "ed25519"],
  RSA3072: ["-newkey", "rsa:3072"],
  RSA4096: ["-newkey", "rsa:4096"],
};
export type KeyType = keyof typeof KEY_TYPES;

/** Both in PEM. */
export interface KeyPair {
  readonly certificate: string;
  readonly key: string;
}

export interface CertificateOptions {
  /** Default: it signs itself. */
  readonly issuer?: KeyPair;
  /** Arguments of `openssl req` that make the key. */
  readonly newKey?: readonly string[];
  /** Lines of openssl's configuration. Default: those of a CA. */
  readonly extensions?: readonly string[];
  /** Which ASN.1 types the subject may use. */
  readonly stringMask?: string;
  /** From now. */
  readonly startMinutes?: number;
  readonly endMinutes?: number;
}

export const CA = ["basicConstraints=critical,CA:TRUE", "keyUsage=critical,keyCertSign,cRLSign"];

export function certify(subject: string, options: CertificateOptions = {}): KeyPair {
  const { issuer, newKey = KEY_TYPES.ECDSAP256, extensions = CA, stringMask = "utf8only" } = options;
  const { startMinutes = -60, endMinutes = 30 * 24 * 60 } = options;
  const configuration = [
    ...["[req]", `string_mask=${stringMask}`, "distinguished_name=none", "[none]"],
    ...[
      "[ca]",
      "default_ca=it",
      "[it]",
      "database=index",
      "serial=serial",
      "new_certs_dir=.",
      "policy=none",
      "default_md=default",
    ],
    ...["[extensions]", ...extensions],
  ].join("\n");
  const files = { configuration, index: "", "ca.crt": issuer?.certificate ?? "", "ca.key": issuer?.key ?? "" };
  return inFolder(files, (cwd) => {
    const openssl = (...args: string[]) => execFileSync("openssl", args, { cwd, stdio: "pipe", encoding: "utf8" });
    const common = ["-config", "configuration", "-utf8"];
    openssl("req", "-new", ...common, "-subj", subject, ...newKey, "-noenc", "-keyout", "key", "-out", "request");
    const certificate = openssl(
      ...["ca", "-batch", ...common, "-in", "request", "-extensions", "extensions", "-rand_serial", "-preserveDN"],
      ...["-notext", "-startdate", timeIn(startMinutes), "-enddate", timeIn(endMinutes)],
      ...(issuer ? ["-cert", "ca.crt", "-keyfile", "ca.key"] : ["-selfsign", "-keyfile", "key"]),
    );
    return { certificate, key: readFileSync(join(cwd, "key"), "utf8") };
  });
}

/** A PKCS#10 request in base64. Like the kubelet's, it names nothing unless `extra` does. */
export function keyRequest(newKey: readonly string[] = KEY_TYPES.ECDSAP256, ...extra: string[]): string {
  const args = ["req", "-new", "-config", "/dev/null", "-subj", "/", "-noenc", "-keyout", "/dev/null"];
  return execFileSync("openssl", [...args, ...newKey, ...extra, "-outform", "DER"], { stdio: "pipe" }).toString(
    "base64",
  );
}

/** What `openssl verify` says, at its strictest, of a leaf and its intermediates as a server and as a client. */
export function opensslVerdict(chain: string, roots: string): string {
  const verdicts = inFolder({ chain, roots }, (cwd) =>
    ["sslserver", "sslclient"].map((purpose) => {
      const trust = ["-no-CApath", "-no-CAstore", "-CAfile", "roots", "-untrusted", "chain"];
      const args = ["verify", "-x509_strict", "-check_ss_sig", "-purpose", purpose, ...trust, "chain"];
      const { status, stderr, error } = spawnSync("openssl", args, { cwd, encoding: "utf8" });
      if (error) throw error;
      return status === 0 ? "OK" : stderr;
    }),
  );
  return [...new Set(verdicts)].join("\n");
}

/** The first certificate's extensions as openssl prints them, by their headings. */
export function extensionsOf(pem: string): Record<string, string> {
  const text = execFileSync("openssl", ["x509", "-noout", "-text"], { input: pem, encoding: "utf8" });
  const found = text.matchAll(/^ {12}X509v3 (.+?):? *\n {16}(.+)/gm);
  return Object.fromEntries(Array.from(found, ([, heading = "", value = ""]) => [heading, value]));
}

export const parsed = ({ certificate }: KeyPair) => new X509Certificate(certificate);

/** The data of a Secret that holds an intermediate. */
export function secretDataOf({ certificate, key }: KeyPair, root: KeyPair): Record<string, string> {
  return { "tls.crt": btoa(certificate), "tls.key": btoa(key), "ca.crt": btoa(root.certificate) };
}

function timeIn(minutes: number): string {
  return new Date(Date.now() + minutes * 60_000).toISOString().replace(/[-:T]|\.\d+/g, "");
}

function inFolder<T>(files: Record<string, string>, work: (folder: string) => T): T {
  const folder = mkdtempSync(join(tmpdir(), "plimsoll-pki-"));
  try {
    for (const [name, content] of Object.entries(files)) writeFileSync(join(folder, name), content);
    return work(folder);
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}
