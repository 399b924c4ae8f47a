import { breaking, type Outcome, type Undetermined } from "../engine/rule";

const unverified = (cause: string, fix: string): Undetermined => ({
  undetermined: true,
  message: `The image's signature could not be checked: ${cause}.`,
  fix,
});

/** The outcome for each status. No message quotes cosign, because its output names the image. */
export const OUTCOMES = {
  verified: undefined,

  unsigned: breaking(
    "The image has no signature.",
    "Sign its digest with `cosign sign`, or use an image that is signed.",
  ),
  "wrong-signer": breaking(
    "The image is signed, but not with the key or identity that its policy names.",
    "Sign its digest as `images.signatures` demands, or correct that policy.",
  ),
  "not-logged": breaking(
    "The image's signature is not in a trusted transparency log.",
    "Sign it again with the log, or set `transparencyLog: false` in its policy if you keep none.",
  ),

  "invalid-name": unverified("its name is no valid reference", "Write it as registry/name:tag@sha256:…"),
  "no-such-tag": unverified("the registry has no such tag", "Push the image first, or correct its name."),
  unreachable: unverified(
    "the registry or a Sigstore service did not answer",
    "Check the network, the proxy and the registry's certificate, and run this again.",
  ),
  unauthorized: unverified("the registry refused access", "Run `cosign login` for an account that may pull the image."),
  "timed-out": unverified("cosign did not finish in time", "Check the way to the registry, and run this again."),
  "no-cosign": unverified("cosign is not on PATH", "Install cosign 3."),
  "old-cosign": unverified("this cosign lacks a flag that is needed", "Install cosign 3."),
  "bad-key": unverified(
    "its policy's key cannot be read",
    "Make `key` in `images.signatures` name a PEM public key, from the folder of plimsoll.yaml, or a KMS key that you may read.",
  ),
  "bad-trusted-root": unverified(
    "no trusted root could be read",
    "Make `trustedRoot` in `images.signatures` name a file from `cosign trusted-root create`, or let cosign reach Sigstore's TUF server.",
  ),
  "bad-pattern": unverified("its policy's `identityPattern` is not valid", "Write it in RE2 syntax."),
  unexplained: unverified(
    "cosign gave an answer that Plimsoll does not know",
    "Run `cosign verify` on the image to see it. It is left out here, since it may quote a secret.",
  ),
} satisfies Record<string, Outcome>;

export type VerificationStatus = keyof typeof OUTCOMES;
