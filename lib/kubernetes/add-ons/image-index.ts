import { LOOKALIKES } from "./catalogue";
import type { AddOnDefinition } from "./definition";

/** What distributions put around the name of an image that they rebuild or copy. */
const PREFIX = /^(?:mirrored|hardened|ose|origin)-/;
const SUFFIX = /(?:-(?:fips|iamguarded|distroless|ubi\d*|rhel\d+|amd64|arm64))+$/;

/** CSI drivers are too many to list, and nearly all have "-csi" in their name. Their sidecars have "csi-" and a role. */
const CSI_DRIVER = /^(?!csi-|velero-|calico-).+-csi(?:-|$)/;
const CSI_SIDECAR =
  /csi-(?:attacher|provisioner|resizer|snapshotter|node-driver-registrar|external-|livenessprobe|(?:release-)?syncer)/;

/** A container runtime refuses a longer name. */
const MAX_LENGTH = 255;

/** Some mirrors cannot nest repositories, and join the path with one of these instead. */
export const flattened = (path: string) => path.replace(/[/._-]+/g, "-");
const lastWordOf = (words: string) => words.slice(words.lastIndexOf("-") + 1);

/** Finds an add-on by the end of its repository, since a mirror changes only the start. */
export class ImageIndex {
  /** These are distinctive, so they match after any word. */
  private readonly withOwner = new Map<string, AddOnDefinition | undefined>();
  /** These match only the whole last segment, so that `not-grafana` is not `grafana`. */
  private readonly byName = new Map<string, AddOnDefinition>();
  /** The last words of the keys of `withOwner`, which rule out most images at once. */
  private readonly lastWords: ReadonlySet<string>;

  /** Later definitions take precedence. */
  constructor(definitions: readonly AddOnDefinition[]) {
    for (const image of LOOKALIKES) this.withOwner.set(flattened(image), undefined);
    for (const addOn of definitions) {
      for (const image of addOn.images ?? []) {
        const name = image.slice(image.indexOf(")") + 1);
        if (image.includes("/")) this.withOwner.set(flattened(image.replace(/[()]/g, "")), addOn);
        if (!name.includes("/")) this.byName.set(flattened(name), addOn);
      }
    }
    this.lastWords = new Set([...this.withOwner.keys()].map(lastWordOf));
  }

  /** `repository` starts with its registry. */
  find(repository: string): AddOnDefinition | undefined {
    if (repository.length > MAX_LENGTH) return undefined;
    const slash = repository.lastIndexOf("/");
    const written = flattened(repository.slice(slash + 1));
    const name = written.replace(PREFIX, "").replace(SUFFIX, "");
    for (const last of written === name ? [name] : [written, name]) {
      if (!this.lastWords.has(lastWordOf(last))) continue;
      const path = `${flattened(repository.slice(0, slash))}-${last}`;
      for (let end = path; end !== ""; end = end.slice(end.indexOf("-") + 1 || end.length))
        if (this.withOwner.has(end)) return this.withOwner.get(end);
    }
    const known = this.byName.get(written) ?? this.byName.get(name);
    return known ?? (CSI_DRIVER.test(name) && !CSI_SIDECAR.test(name) ? { category: "csi", name } : undefined);
  }
}

/** Whether only one plain word names the add-on, as it would in a user's own `acme/gatekeeper`. */
export function lacksOwner({ images = [] }: AddOnDefinition, repository: string): boolean {
  const path = `-${flattened(repository)}-`;
  return !images.some((image) => /[/-]/.test(image) && path.includes(`-${flattened(image.replace(/[()]/g, ""))}-`));
}
