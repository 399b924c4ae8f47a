import { Field } from "../../kubernetes/field";
import { parseJson } from "../../kubernetes/json";
import type { ProgramResult } from "../run-program";
import type { Verdict } from "./verdict";

/** cosign also accepts any attestation by the signer, though a scan report is no approval. */
const SIGNATURE_TYPES = ["https://sigstore.dev/cosign/sign/v1", "cosign container image signature"];

const ERROR_MARK = "error during command execution: ";
const NO_MATCH = /^no matching (?:attestations|signatures): /;

type Signs = readonly (readonly [Verdict, RegExp])[];

/** Why cosign turned one signature down. Its exit code does not tell these from a failure to fetch one. */
const REFUSALS: Signs = [
  [
    "not-logged",
    /^failed to verify (?:log inclusion|signed certificate timestamp)|^signature not found in transparency log/,
  ],
  ["wrong-signer", /^failed to verify (?:signature|certificate identity|leaf certificate)|^cert verification failed/],
  ["wrong-signer", /^invalid signature|^crypto\/rsa: verification error|^none of the expected identities/],
  ["wrong-signer", /^expected key signature|^no certificate found on signature|no public key material available$/],
  ["unsigned", /^invalid or missing digest in claim/],
];

const TROUBLES: Signs = [
  ["old-cosign", /^unknown flag/],
  ["bad-key", /^loading (?:verifier from key|public key)/],
  ["bad-trusted-root", /^setting (?:trusted material|up clients and keys)|^trusted root is required/],
  ["bad-pattern", /error parsing regexp/],
  ["no-such-tag", /^image tag not found/],
  ["unauthorized", /UNAUTHORIZED: |DENIED: |status code 40[13]|error getting credentials/],
  ["unreachable", /dial tcp|Get "http|status code (?:429|5\d\d)|TOOMANYREQUESTS: |UNAVAILABLE: /],
];

/** A line of cosign's trace for a request, other than its first probe, that a server failed or never answered. */
const FAILED_REQUEST = /^[\d/]+ [\d:]+ <-- (?:429|5\d\d|\D.*) https?:\/\/\S+(?<!\/v2\/) \(/m;

/** Reads the result of `cosign verify --verbose`. Only what is positively recognised passes or fails. */
export function verdictOf(result: ProgramResult, digest: string | undefined): Verdict {
  if (result.status === "missing") return "no-cosign";
  if (result.status === "timed-out") return "timed-out";

  const verdict = result.status === "done" ? verdictOfPayloads(result.stdout, digest) : refusalIn(errorIn(result));
  if (verdict === undefined) return signIn(errorIn(result), TROUBLES) ?? "unexplained";
  // cosign passes over a bundle that it failed to fetch, and that may have been the good signature.
  return verdict !== "verified" && FAILED_REQUEST.test(result.stderr) ? "unreachable" : verdict;
}

/** Whether cosign may have judged by Sigstore bundles alone. */
export function isFromBundles(result: ProgramResult): boolean {
  return (
    result.status === "done" || (result.status === "failed" && errorIn(result).startsWith("no matching attestations"))
  );
}

function verdictOfPayloads(json: string, digest: string | undefined): Verdict | undefined {
  const claims = Field.root(parseJson(json))
    .items()
    .map((payload) => payload.get("critical"))
    .filter((claim) => digest === undefined || claim.get("image", "docker-manifest-digest").text() === digest);
  if (claims.length === 0) return undefined;
  return claims.some((claim) => SIGNATURE_TYPES.includes(claim.get("type").text() ?? "")) ? "verified" : "unsigned";
}

function refusalIn(error: string): Verdict | undefined {
  if (error === "no signatures found") return "unsigned";
  if (!NO_MATCH.test(error)) return undefined;
  const reasons = error.replace(NO_MATCH, "").split("\n");
  const verdicts = reasons.map((reason) => signIn(reason.trim(), REFUSALS));
  return verdicts.includes(undefined) ? undefined : verdicts[0];
}

function errorIn({ stderr }: { readonly stderr: string }): string {
  const at = stderr.lastIndexOf(ERROR_MARK);
  return at < 0 ? "" : stderr.slice(at + ERROR_MARK.length).trim();
}

function signIn(text: string, signs: Signs): Verdict | undefined {
  return signs.find(([, pattern]) => pattern.test(text))?.[0];
}
