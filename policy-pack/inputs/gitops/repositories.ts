import { existsSync } from "node:fs";
import { dirname, join, relative } from "node:path";
import { isWithin, realPathOf } from "../../../lib/util/paths";
import type { Project } from "../../config/project";
import { gitRootOf } from "../repository";
import { checkoutAt } from "./git-files";
import { NotFollowed, type Gap } from "./not-followed";

/** What an object says about the repository that it deploys from. */
export interface RepositoryReference {
  readonly url?: string;
  /** Such as `GitRepository/platform`, for a source of Flux. */
  readonly source?: string;
  /** It is the source that Flux was bootstrapped from. */
  readonly isBootstrap?: boolean;
  /** It is an image or a bucket, which may have been made from any files. */
  readonly isArtifact?: boolean;
  /** The branch, tag or commit that is deployed. Absent for the default branch. */
  readonly revision?: string;
}

export interface Located {
  /** The real path of the repository's root. */
  readonly root: string;
  /** Set if the local files may not be those that are deployed. They are judged, and the object is not inspected. */
  readonly doubt?: Gap;
  /** The address that was taken for this repository's, only because the path exists here. */
  readonly assumed?: string;
}

const MAP_IT =
  "Check that repository out, and map its URL or its source's name to the folder under `gitops.repositories` in plimsoll.yaml.";
export const UNCONFIRMED: Gap = {
  reason: "Its path was read from this repository, but nothing in the input shows that its source is this repository.",
  fix: "Map the source's URL or name to a folder under `gitops.repositories` in plimsoll.yaml. Use `.` for this repository.",
};
const PINNED: Gap = {
  reason: "Its source is pinned to a tag, a commit or another branch, and the working tree was read in its place.",
  fix: "Check that revision out, and map the repository's URL to the folder under `gitops.repositories` in plimsoll.yaml. Use `.` if the working tree stands for it.",
};

/** A change is checked before it is merged, so the working tree stands for these whatever is checked out. */
const DEFAULT_BRANCHES = ["", "HEAD", "main", "master"];

/** Finds the local folder of each repository that one root's objects name. */
export class Repositories {
  private readonly gitRoot: string | undefined;
  private readonly roots: readonly string[];
  /** The folders above the root's own, from any of which an artifact may have been made. The highest is first. */
  private readonly above: string[] = [];
  private readonly remotes: readonly string[];
  private readonly mapped: ReadonlyMap<string, string>;
  private readonly branches: readonly string[];
  /** Where Git names no remote, the root for each address whose path exists here. */
  private readonly assumed = new Map<string, string>();

  /** `folder` holds the root's objects. `tops` are the folders that may be its repository if Git does not say. */
  constructor(folder: string, tops: readonly string[], projects: readonly Project[]) {
    const real = realPathOf(folder);
    this.gitRoot = gitRootOf(real);
    const around = [...tops, ...projects.map((project) => project.folder)].map(realPathOf);
    const inside = around.filter((top) => isWithin(real, top) && isWithin(top, this.gitRoot ?? top));
    this.roots = [...new Set([this.gitRoot ?? [], inside.sort((a, b) => a.length - b.length)].flat())];
    const [top = real] = this.roots;
    for (let one = real; one !== top && isWithin(one, top); one = dirname(one)) this.above.unshift(one);
    const checkout = this.gitRoot === undefined ? undefined : checkoutAt(this.gitRoot);
    this.remotes = checkout?.remotes.map(addressOf) ?? [];
    this.branches = [...DEFAULT_BRANCHES, ...(checkout?.branches ?? [])];
    this.mapped = new Map(
      projects.flatMap(({ repositories }) =>
        Object.entries(repositories).map(([key, to]) => [addressOf(key), to] as const),
      ),
    );
  }

  /** `path` is expected in the repository. `bootstrap` is Flux's bootstrap source, if the input has it. */
  locate(reference: RepositoryReference, path: string, bootstrap: { url: string; branch: string }): Located {
    const { url = "", source = "", revision = "" } = reference;
    const mapped = [url, source, source.replace(/.*\//, "")].flatMap(
      (key) => (key && this.mapped.get(addressOf(key))) || [],
    );
    const [folder] = mapped;
    if (folder !== undefined && existsSync(folder)) return { root: realPathOf(folder) };
    if (folder !== undefined) {
      const fix = `Check the repository out at ${relative(".", folder)}, or correct the setting.`;
      throw new NotFollowed("The folder that `gitops.repositories` gives for its source does not exist.", fix);
    }
    const located = this.inThisRepository(reference, path, bootstrap.url && addressOf(bootstrap.url));
    const isCheckedOut = [...this.branches, bootstrap.branch].includes(revision.replace(/^refs\/heads\//, ""));
    if (located) return isCheckedOut ? located : { doubt: PINNED, ...located };
    const reason = reference.isBootstrap
      ? "Its path is not in this repository."
      : url
        ? "Its source is another repository, which was not read."
        : "Its source is not in the input, and its path is not in this repository.";
    throw new NotFollowed(
      reason,
      reference.isBootstrap
        ? `Correct the path, or name the repository's root under \`gitops.repositories\` in plimsoll.yaml.`
        : MAP_IT,
    );
  }

  private inThisRepository(
    { url, isBootstrap, isArtifact }: RepositoryReference,
    path: string,
    bootstrap: string,
  ): Located | undefined {
    const address = url ? addressOf(url) : undefined;
    const isTop = relative("/", join("/", path)) === "";
    if (address !== undefined && this.gitRoot !== undefined && this.remotes.includes(address))
      return { root: this.gitRoot };
    const earlier = address === undefined ? undefined : this.assumed.get(address);
    if (earlier !== undefined) return { root: earlier, assumed: address };

    const root = [...this.roots, ...(isArtifact ? this.above : [])].find((one) =>
      existsSync(join(one, join("/", path))),
    );
    if (root === undefined) return undefined;
    if (isArtifact) return isTop && !isBootstrap ? undefined : { root, doubt: UNCONFIRMED };
    if (isBootstrap || address === bootstrap) return { root };
    // Every repository has a top folder, so that one shows nothing.
    if (isTop) return undefined;
    if (address === undefined) return { root, doubt: UNCONFIRMED };
    if (bootstrap || (root === this.gitRoot && this.remotes.length > 0)) return undefined;
    const hasAddress = [...this.mapped].some(([key, to]) => /^[^/]*\.[^/]*\//.test(key) && realPathOf(to) === root);
    if (hasAddress || this.remotes.length > 0) return { root, doubt: UNCONFIRMED };
    this.assumed.set(address, root);
    return { root, assumed: address };
  }
}

/** A path in a repository, as reports show it. Undefined if there is nothing there. It may not lead outside. */
export function pathIn(root: string, ...parts: string[]): string | undefined {
  const path = join(root, ...parts);
  const exists = !path.includes("\0") && existsSync(path);
  if (!isWithin(exists ? realPathOf(path) : path, root))
    throw new NotFollowed("It names a path that leads out of its repository.", "Correct the path, or the link in it.");
  return exists ? relative(".", path) || "." : undefined;
}

export function requirePathIn(root: string, ...parts: string[]): string {
  const path = pathIn(root, ...parts);
  if (path !== undefined) return path;
  throw new NotFollowed("It names a file or a folder that its repository does not have.", "Correct the path.");
}

/** The same for a repository's HTTPS and SSH addresses, including those of Azure DevOps and Bitbucket Server. */
export function addressOf(url: string): string {
  return url
    .trim()
    .toLowerCase()
    .replace(/^[a-z+]+:\/\/(?:[^/]*@)?([^/:]+)(?::\d*(?=\/))?:?|^[^/@]+@([^/:]+):?/, "$1$2/")
    .replace(/\/+/g, "/")
    .replace(/^(?:ssh|www)\./, "")
    .replace(/^([^/]+)\/(?:v3|scm)\//, "$1/")
    .replace("/_git/", "/")
    .replace(/(?:\.git)?\/?$/, "");
}
