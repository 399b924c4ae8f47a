import { readFile } from "node:fs/promises";
import { parseImageReference, type ImageReference } from "../../kubernetes/image-reference";
import { imagePattern } from "../image-pattern";
import type { Outcome } from "../rule";
import type { SignaturePolicy } from "../settings";
import { askCosign } from "./cosign";
import { OUTCOMES, type Verdict } from "./verdict";
import { CacheEntry } from "./verified-cache";

const AT_ONCE = 8;

/** These tell cosign whom to trust and where signatures are kept. */
const TRUST_VARIABLES = /^(?:SIGSTORE_|TUF_|COSIGN_REPOSITORY$)/;

/** Checks the images of one run against their policies, each only once. */
export class Verifier {
  private readonly policies;
  private readonly outcomes = new Map<string, Promise<Outcome>>();
  private readonly queue: (() => void)[] = [];
  private running = 0;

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
      outcome = this.inTurn(() => check(image, policy)).then((verdict) => OUTCOMES[verdict]);
      this.outcomes.set(id, outcome);
    }
    return outcome;
  }

  private async inTurn(task: () => Promise<Verdict>): Promise<Verdict> {
    if (this.running < AT_ONCE) this.running++;
    else await new Promise<void>((start) => this.queue.push(start));
    try {
      return await task();
    } finally {
      const startNext = this.queue.shift();
      if (startNext) startNext();
      else this.running--;
    }
  }
}

function idOf({ registry, repository, tag = "latest", digest }: ImageReference): string {
  return `${registry}/${repository} ${digest ?? tag}`;
}

async function check(image: ImageReference, policy: SignaturePolicy): Promise<Verdict> {
  const isKeyRemote = policy.key?.includes("://") ?? false;
  const key = await contentOf(isKeyRemote ? undefined : policy.key);
  if (key === undefined) return "bad-key";
  const trustedRoot = await contentOf(policy.trustedRoot);
  if (trustedRoot === undefined) return "bad-trusted-root";
  // A tag can be moved and a KMS key rotated, with no change that could be seen from here.
  if (image.digest === undefined || isKeyRemote) return askCosign(image, policy);

  const variables = Object.entries(process.env).filter(([name]) => TRUST_VARIABLES.test(name));
  const entry = new CacheEntry([
    idOf(image),
    key,
    policy.keyless,
    policy.transparencyLog,
    trustedRoot,
    variables.sort(),
  ]);
  if (await entry.isFresh()) return "verified";
  const verdict = await askCosign(image, policy);
  if (verdict === "verified") await entry.write();
  return verdict;
}

/** Empty where no file is named, and undefined where it cannot be read. */
async function contentOf(file: string | undefined): Promise<string | undefined> {
  return file === undefined ? "" : readFile(file, "utf8").catch(() => undefined);
}
