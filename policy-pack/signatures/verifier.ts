import { readFile } from "node:fs/promises";
import { Semaphore } from "async-mutex";
import { parseImageReference, type ImageReference } from "../../lib/kubernetes/image-reference";
import { imagePattern } from "../engine/image-pattern";
import type { Outcome } from "../engine/rule";
import type { SignaturePolicy } from "../engine/settings";
import { runCosignVerify } from "./cosign";
import { OUTCOMES, type VerificationStatus } from "./verification-status";
import { CacheEntry } from "./verified-cache";

const MAX_CONCURRENT_CHECKS = 8;

/** These tell cosign whom to trust and where signatures are kept. */
const TRUST_VARIABLES = /^(?:SIGSTORE_|TUF_|COSIGN_REPOSITORY$)/;

/** Checks the images of one run against their policies, each only once. */
export class Verifier {
  private readonly policies;
  private readonly outcomes = new Map<string, Promise<Outcome>>();
  private readonly semaphore = new Semaphore(MAX_CONCURRENT_CHECKS);

  constructor(policies: readonly SignaturePolicy[]) {
    this.policies = policies.map((policy) => ({ policy, patterns: policy.images.map(imagePattern) }));
  }

  /** Undefined for an image that no policy covers. */
  verify(name: string): Promise<Outcome> | undefined {
    const image = parseImageReference(name);
    if (!image) return Promise.resolve(OUTCOMES["invalid-name"]);
    const policy = this.policies.find(({ patterns }) => patterns.some((matches) => matches(image)))?.policy;
    if (!policy) return undefined;

    const id = idOf(image);
    let outcome = this.outcomes.get(id);
    if (!outcome) {
      outcome = this.semaphore.runExclusive(() => check(image, policy)).then((status) => OUTCOMES[status]);
      this.outcomes.set(id, outcome);
    }
    return outcome;
  }
}

function idOf({ registry, repository, tag = "latest", digest }: ImageReference): string {
  return `${registry}/${repository} ${digest ?? tag}`;
}

async function check(image: ImageReference, policy: SignaturePolicy): Promise<VerificationStatus> {
  const isKeyRemote = policy.key?.includes("://") ?? false;
  const key = await contentOf(isKeyRemote ? undefined : policy.key);
  if (key === undefined) return "bad-key";
  const trustedRoot = await contentOf(policy.trustedRoot);
  if (trustedRoot === undefined) return "bad-trusted-root";
  // A tag can be moved and a KMS key rotated, with no change that could be seen from here.
  if (image.digest === undefined || isKeyRemote) return runCosignVerify(image, policy);

  const variables = Object.entries(process.env).filter(([name]) => TRUST_VARIABLES.test(name));
  const entry = new CacheEntry([
    idOf(image),
    key,
    policy.keyless,
    policy.transparencyLog,
    trustedRoot,
    variables.sort(),
  ]);
  if (entry.isFresh()) return "verified";
  const status = await runCosignVerify(image, policy);
  if (status === "verified") await entry.write();
  return status;
}

/** Returns an empty string if no file is named, and undefined if the file cannot be read. */
async function contentOf(file: string | undefined): Promise<string | undefined> {
  return file === undefined ? "" : readFile(file, "utf8").catch(() => undefined);
}
