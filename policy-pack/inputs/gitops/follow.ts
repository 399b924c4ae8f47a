import { Multimap } from "../../../lib/util/multimap";
import type { ProjectLookup } from "../files/sources";
import type { Kustomizations } from "../kustomize/bases";
import { Catalog } from "./catalog";
import type { Deployment, Run } from "./deployment";
import type { Follower } from "./followers";
import { AFTER_ALL_INPUT, type DeployerKind } from "./kinds";
import type { SourceObject } from "./objects";
import { UNCONFIRMED } from "./repositories";
import { Root, type Candidate, type RootContents } from "./root";
import { SecretValues } from "./secret-values";

export const Priority = { bootstrap: 0, file: 1, deploysFolders: 2, other: 3 } as const;

export interface Followed {
  /** The candidates that nothing else deploys. */
  readonly roots: ReadonlyMap<Candidate, RootContents>;
  /** The real paths of the files and folders that those roots deploy. */
  readonly reached: ReadonlySet<string>;
  /** Nothing names this repository's address, and the only one whose paths exist in it was taken for that. */
  readonly assumesAddress: boolean;
}

export interface Surroundings {
  readonly projects: ProjectLookup;
  readonly kustomizations: Kustomizations;
  /** The objects of the plain files that mention a kind. */
  readonly looseObjects: (kind: string) => Iterable<SourceObject>;
}

function followerOf({ object }: Deployment): Follower {
  // eslint-disable-next-line @typescript-eslint/no-require-imports -- Most inputs have no GitOps object.
  const { FOLLOWERS } = require("./followers") as typeof import("./followers");
  return FOLLOWERS[object.value.kind as DeployerKind];
}

/** Reads the candidates, and follows their GitOps objects in waves. All renders of a wave run at once. */
export async function followCandidates(
  candidates: readonly Candidate[],
  surroundings: Surroundings,
): Promise<Followed> {
  const reached = new Set<string>();
  const catalog = new Catalog(surroundings.looseObjects, (path) => reached.has(path));
  const run: Run = {
    ...surroundings,
    catalog,
    appliedConfigs: new WeakSet(),
    assumed: new Multimap(),
    secrets: new SecretValues(),
    counts: { sources: 0, objects: 0 },
  };
  const all = candidates.map((candidate) => new Root(candidate, run));
  const [loaded, started] = [new Set<Root>(), new Set<Root>()];

  async function load(roots: readonly Root[]): Promise<void> {
    const fresh = roots.filter((root) => !loaded.has(root));
    await Promise.all(fresh.map((root) => root.load()));
    for (const root of fresh) {
      loaded.add(root);
      root.register();
    }
  }

  await load(all.filter(({ candidate }) => candidate.priority < Priority.other));
  for (;;) {
    const { kept, covered } = withoutDeployed([...started]);
    const wave = lowest(
      [...kept.keys()].flatMap(({ pending }) => pending),
      (one) => followerOf(one).rank(one),
    );
    const waiting = all.filter((root) => !started.has(root) && isOwnRoot(root, covered));
    if (waiting.length > 0 && wave.rank >= AFTER_ALL_INPUT) {
      const next = lowest(waiting, ({ candidate }) => candidate.priority).items;
      await load(next);
      for (const root of next) started.add(root);
    } else if (wave.items.length > 0) {
      await follow(wave.items, kept.keys());
      // Not earlier, or a file would be out of sight before its objects are in the catalog as they are deployed.
      for (const deployment of wave.items) for (const path of deployment.reached) reached.add(path);
    } else {
      const roots = new Map([...kept].map(([root, contents]) => [root.candidate, contents]));
      return { roots, reached: covered, assumesAddress: settleAddress(run) };
    }
  }
}

/** Of several addresses whose paths exist here, at most one is this repository's, and nothing shows which. */
function settleAddress({ assumed }: Run): boolean {
  const groups = [...assumed.entries()].map(([, deployments]) => deployments);
  if (groups.length > 1) for (const { gaps } of new Set(groups.flat())) gaps.push(UNCONFIRMED);
  return groups.length === 1;
}

async function follow(wave: readonly Deployment[], roots: Iterable<Root>): Promise<void> {
  await Promise.all(wave.map((deployment) => deployment.attempt(() => followerOf(deployment).follow(deployment))));
  for (const deployment of wave) deployment.sortProblems();
  const done = new Set(wave);
  for (const root of roots) {
    const own = root.pending.filter((deployment) => done.has(deployment));
    root.pending = root.pending.filter((deployment) => !done.has(deployment));
    for (const deployment of own) root.register(deployment);
  }
}

const isOwnRoot = ({ candidate }: Root, covered: ReadonlySet<string>) =>
  candidate.isPinned || !covered.has(candidate.realPath);

/** Leaves out the roots that another deploys. A root reaches more than any that it deploys, so the largest go first. */
function withoutDeployed(roots: readonly Root[]) {
  const sized = roots.map((root) => {
    const contents = root.contents();
    return { root, contents, size: contents.reached.size - Number(contents.reached.has(root.candidate.realPath)) };
  });
  const [kept, covered] = [new Map<Root, RootContents>(), new Set<string>()];
  for (const { root, contents } of sized.sort((a, b) => b.size - a.size)) {
    if (!isOwnRoot(root, covered)) continue;
    kept.set(root, contents);
    for (const path of contents.reached) covered.add(path);
  }
  // While it is still being followed, a root may reach less than one that it deploys.
  const by = (root: Root) =>
    [...kept].some(([other, { reached }]) => other !== root && reached.has(root.candidate.realPath));
  for (const root of [...kept.keys()]) if (!isOwnRoot(root, covered) && by(root)) kept.delete(root);
  return { kept, covered: new Set([...kept.values()].flatMap(({ reached }) => [...reached])) };
}

function lowest<Item>(items: readonly Item[], rankOf: (item: Item) => number): { items: Item[]; rank: number } {
  const ranks = items.map(rankOf);
  const rank = ranks.reduce((a, b) => Math.min(a, b), Infinity);
  return { items: items.filter((_item, index) => ranks[index] === rank), rank };
}
