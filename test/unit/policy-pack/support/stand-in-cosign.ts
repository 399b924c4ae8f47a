import { existsSync, readFileSync } from "node:fs";
import { useSandbox } from "../../tools/sandbox";
import { DIGEST } from "./objects";

const payload = (type, digest = DIGEST) =>
  `echo '${JSON.stringify([{ critical: { type, image: { "docker-manifest-digest": digest } } }])}'`;
const error = (exitCode, message) => `echo 'error during command execution: ${message}' >&2; exit ${exitCode}`;

const signed = payload("https://sigstore.dev/cosign/sign/v1");
const unsigned = error(10, "no signatures found");
const otherKey = error(1, "no matching attestations: failed to verify signature: could not verify envelope");
const down = error(1, 'Get "https://example.com/v2/": dial tcp: connect: connection refused');
const byFormat = (bundles, older) => `case "$*" in *new-bundle-format=true*) ${bundles};; *) ${older};; esac`;

/** What cosign 3.0.4 answers, by the last part of the image's name. The e2e tests hold the real one to the same. */
const ANSWERS = {
  signed,
  unsigned,
  down,
  slow: `/bin/sleep 0.2; echo ended >> "$CALLS"; ${signed}`,
  "other-key": byFormat(otherKey, unsigned),
  "other-key-older": error(12, "no matching signatures: invalid signature when validating ASN.1 encoded signature"),
  "other-key-then-down": byFormat(otherKey, down),
  "other-digest": payload("https://sigstore.dev/cosign/sign/v1", `sha256:${"f".repeat(64)}`),
  attested: byFormat(payload("https://spdx.dev/Document"), unsigned),
  "attested-and-signed": byFormat(payload("https://spdx.dev/Document"), payload("cosign container image signature")),
  unlogged: byFormat(error(1, "no matching attestations: failed to verify log inclusion: not enough"), unsigned),
  "half-fetched": error(12, 'no matching signatures: invalid signature\n Get "https://example.com/v2/blobs": EOF'),
  hiccup: `echo '2026/01/01 00:00:00 <-- 503 https://example.com/v2/a/referrers/b (1ms)' >&2; ${unsigned}`,
  private: error(1, "GET https://example.com/v2/: UNAUTHORIZED: authentication required"),
  "old-cosign": error(1, "unknown flag: --new-bundle-format"),
  silent: "exit 0",
  crash: "kill -9 $$",
};

/** Puts a cosign on each test's PATH that notes its calls, and gives the test a key and an empty cache. */
export function useStandInCosign() {
  const sandbox = useSandbox();
  beforeEach(() => {
    const cases = Object.entries(ANSWERS).map(([name, answer]) => `*/${name}[@:]*) ${answer};;`);
    sandbox.write("key.pub", "a public key");
    process.env.CALLS = sandbox.path("calls");
    sandbox.script(
      "bin/cosign",
      `echo "$* $COSIGN_PRIVATE_INFRASTRUCTURE$COSIGN_REGISTRY_TOKEN" >> "$CALLS"\nfor image; do :; done\ncase "$image" in\n${cases.join("\n")}\nesac`,
    );
  });
  const calls = () =>
    existsSync(sandbox.path("calls")) ? readFileSync(sandbox.path("calls"), "utf8").trim().split("\n") : [];
  return { ...sandbox, calls };
}
