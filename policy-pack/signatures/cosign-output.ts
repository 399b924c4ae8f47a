import { Field } from "../../lib/util/field";
import { parseJson } from "../../lib/util/json";
import type { ProgramResult } from "../../lib/util/run-program";
import type { VerificationStatus } from "./verification-status";

/** cosign also accepts any attestation by the signer, though a scan report is no approval. */
const SIGNATURE_TYPES = ["https://sigstore.dev/cosign/sign/v1", "cosign container image signature"];

const ERROR_MARK = "error during command execution: ";
const NO_MATCH = /^no matching (?:attestations|signatures): /;

type ErrorPatterns = readonly (readonly [VerificationStatus, RegExp])[];

/** The reasons for which cosign rejects a signature. Its exit code is the same when it fails to fetch one. */
const REJECTIONS: ErrorPatterns = [
  [
    "not-logged",
    /^failed to verify (?:log inclusion|signed certificate timestamp)|^signature not found in transparency log/,
  ],
  ["wrong-signer", /^failed to verify (?:signature|certificate identity|leaf certificate)|^cert verification failed/],
  ["wrong-signer", /^invalid signature|^crypto\/rsa: verification error|^none of the expected identities/],
  ["wrong-signer", /^expected key signature|^no certificate found on signature|no public key material available$/],
  ["unsigned", /^invalid or missing digest in claim/],
];

const OPERATIONAL_ERRORS: ErrorPatterns = [
  ["old-cosign", /^unknown flag/],
  ["bad-key", /^loading (?:verifier from key|public key)/],
  ["bad-trusted-root", /^setting (?:trusted material|up clients and keys)|^trusted root is required/],
  ["bad-pattern", /error parsing regexp/],
  ["no-such-tag", /^image tag not found/],
  ["unauthorized", /UNAUTHORIZED: |DENIED: |status code 40[13]|error getting credentials/],
  ["unreachable", /dial tcp|Get "http|status code (?:429|5\d\d)|TOOMANYREQUESTS: |UNAVAILABLE: /],
];

/** Matches a request in cosign's trace that failed on the server or got no answer, except the initial /v2/ probe. */
const FAILED_REQUEST = /^[\d/]+ [\d:]+ <-- (?:429|5\d\d|\D.*) https?:\/\/\S+(?<!\/v2\/) \(/m;

/** Reads the result of `cosign verify --verbose`. Output that is not recognised neither passes nor fails. */
export function statusOf(result: ProgramResult, digest: string | undefined): VerificationStatus {
  if (result.status === "missing") return "no-cosign";
  if (result.status === "timed-out") return "timed-out";

  const status = result.status === "done" ? statusOfPayloads(result.stdout, digest) : rejectionIn(errorIn(result));
  if (status === undefined) return matchError(errorIn(result), OPERATIONAL_ERRORS) ?? "unexplained";
  // cosign skips a bundle that it failed to fetch, and that bundle may have held the valid signature.
  return status !== "verified" && FAILED_REQUEST.test(result.stderr) ? "unreachable" : status;
}

/** Whether cosign's result may be based on Sigstore bundles only. */
export function isFromBundles(result: ProgramResult): boolean {
  return (
    result.status === "done" || (result.status === "failed" && errorIn(result).startsWith("no matching attestations"))
  );
}

function statusOfPayloads(json: string, digest: string | undefined): VerificationStatus | undefined {
  const claims = Field.root(parseJson(json))
    .items()
    .map((payload) => payload.get("critical"))
    .filter((claim) => digest === undefined || claim.get("image", "docker-manifest-digest").text() === digest);
  if (claims.length === 0) return undefined;
  return claims.some((claim) => SIGNATURE_TYPES.includes(claim.get("type").text() ?? "")) ? "verified" : "unsigned";
}

function rejectionIn(error: string): VerificationStatus | undefined {
  if (error === "no signatures found") return "unsigned";
  if (!NO_MATCH.test(error)) return undefined;
  const reasons = error.replace(NO_MATCH, "").split("\n");
  const statuses = reasons.map((reason) => matchError(reason.trim(), REJECTIONS));
  return statuses.includes(undefined) ? undefined : statuses[0];
}

function errorIn({ stderr }: { readonly stderr: string }): string {
  const at = stderr.lastIndexOf(ERROR_MARK);
  return at < 0 ? "" : stderr.slice(at + ERROR_MARK.length).trim();
}

function matchError(text: string, patterns: ErrorPatterns): VerificationStatus | undefined {
  return patterns.find(([, pattern]) => pattern.test(text))?.[0];
}
