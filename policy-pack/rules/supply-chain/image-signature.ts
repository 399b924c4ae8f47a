import { UNKNOWN } from "../../../lib/util/field";
import { imagesOf } from "../../../lib/kubernetes/pods";
import type { Outcome, Rule } from "../../engine/rule";
import type { Settings } from "../../engine/settings";
import type { Verifier } from "../../signatures/verifier";

export const imageSignature: Rule = {
  id: "image-signature",
  docs: {
    summary: "Images carry the signature that `images.signatures` demands.",
    why:
      "A digest shows that an image has not changed; only a signature shows who released it. The first policy whose " +
      "`images` match applies, with patterns as in `image-registry`. An image that matches none is not checked, so " +
      "end with a policy for `*`, or set `images.registries`. cosign 3 does the verifying. No signature, only " +
      "attestations, another signer, or no entry in a required transparency log is mandatory. Anything else that keeps " +
      "cosign from a yes, such as a registry that is down, is undetermined. A digest that passed against a key file " +
      "or an identity is not checked again for 24 hours, unless the policy or its files change; a tag is checked on " +
      "every run, and can be moved afterwards. Tested with keys and with a private certificate authority. Never run " +
      "against the public Sigstore, a transparency log or a KMS.",
    fix: "Sign the image's digest with `cosign sign`, by the key or identity that its policy names.",
    dora: "Art. 9(3)(c); RTS Art. 11(2)(c) and 16(1)(c)",
  },
  create(settings, context) {
    if (settings.images.signatures.length === 0) return {};
    const verifier = verifierFor(settings);
    return {
      pod(pod) {
        for (const image of imagesOf(pod)) {
          const name = image.scalar()?.trim();
          const outcome = name ? verifier.verify(name) : undefined;
          if (outcome) context.reportAsync(image, outcome.then(unknownIfUnverified));
        }
      },
    };
  },
};

/** An image that cosign could not check may be unsigned, so a baseline must neither record it nor treat it as fixed. */
function unknownIfUnverified(outcome: Outcome): Outcome {
  return outcome && "undetermined" in outcome ? { ...outcome, value: UNKNOWN } : outcome;
}

const verifiers = new WeakMap<Settings, Verifier>();

/** All clusters of a run share one verifier. It is loaded on demand, because most runs have no signature policy. */
function verifierFor(settings: Settings): Verifier {
  // eslint-disable-next-line @typescript-eslint/no-require-imports
  const { Verifier } = require("../../signatures/verifier") as typeof import("../../signatures/verifier");
  const verifier = verifiers.get(settings) ?? new Verifier(settings.images.signatures);
  verifiers.set(settings, verifier);
  return verifier;
}
