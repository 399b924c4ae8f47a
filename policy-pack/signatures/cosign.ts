import type { ImageReference } from "../../lib/kubernetes/image-reference";
import { runProgram } from "../../lib/util/run-program";
import type { SignaturePolicy } from "../engine/settings";
import { isFromBundles, statusOf } from "./cosign-output";
import type { VerificationStatus } from "./verification-status";

const TIME_LIMIT_SECONDS = 60;

/** cosign reads every flag from the environment too. Only those on how to reach a registry may pass. */
const OVERRIDES_POLICY = /^COSIGN_(?!REPOSITORY$|REGISTRY_|ALLOW_\w+_REGISTRY$|K8S_KEYCHAIN$|PKCS11_)/;

/** Asks cosign whether the image is signed as the policy demands. */
export async function runCosignVerify(image: ImageReference, policy: SignaturePolicy): Promise<VerificationStatus> {
  const env = Object.fromEntries(Object.entries(process.env).filter(([name]) => !OVERRIDES_POLICY.test(name)));
  const verify = ({ bundles }: { bundles: boolean }) =>
    runProgram(
      "cosign",
      [
        "verify",
        "--verbose",
        "--output=json",
        `--new-bundle-format=${String(bundles)}`,
        ...flagsOf(policy),
        "--",
        nameOf(image),
      ],
      { env, seconds: TIME_LIMIT_SECONDS },
    );

  const result = await verify({ bundles: true });
  const status = statusOf(result, image.digest);
  if (status === "verified" || !isFromBundles(result)) return status;

  // Once an image has any bundle, even an SBOM, cosign no longer looks for signatures in its older format.
  const older = statusOf(await verify({ bundles: false }), image.digest);
  return older === "unsigned" || (older === "wrong-signer" && status !== "unsigned") ? status : older;
}

function flagsOf({ key, keyless, transparencyLog, trustedRoot }: SignaturePolicy): string[] {
  const flags = {
    key,
    "certificate-oidc-issuer": keyless?.issuer,
    "certificate-identity": keyless?.identity,
    // cosign would take a match anywhere in the identity.
    "certificate-identity-regexp": keyless?.identityPattern && `^(?:${keyless.identityPattern})$`,
    "insecure-ignore-tlog": String(!transparencyLog),
    "insecure-ignore-sct": String(!transparencyLog),
    "trusted-root": trustedRoot,
    // A private Sigstore's signatures must not be looked up in the public log.
    "rekor-url": trustedRoot === undefined ? undefined : "",
  };
  return Object.entries(flags).flatMap(([name, value]) => (value === undefined ? [] : [`--${name}=${value}`]));
}

function nameOf({ registry, repository, tag = "latest", digest }: ImageReference): string {
  // cosign reads a host without a dot or a port as a path on Docker Hub.
  const host = /[.:]/.test(registry) ? registry : `${registry}:443`;
  return `${host}/${repository}${digest ? `@${digest}` : `:${tag}`}`;
}
