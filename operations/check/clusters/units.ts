import { dirname } from "node:path";
import { Multimap } from "../../../lib/util/multimap";
import type { Placed, Shipment } from "../../../policy-pack/inputs/gitops/deployment";
import { keyOfObject, type SourceObject } from "../../../policy-pack/inputs/gitops/objects";
import { isWorkload, type Unit } from "./rivals";

export interface RootUnits {
  /** What stays in the cluster that the root is applied to. */
  readonly own: Unit;
  readonly all: readonly Unit[];
  of(placed: Placed): Unit;
}

/**
 * Divides a root's objects into its own, those for each cluster that it sends objects to, and those of GitOps objects
 * that cannot all be applied to one cluster. `pathOf` gives a file's path from the top of the repository.
 */
export function unitsOf(
  root: Omit<Unit, "destination" | "isGitOps" | "objects">,
  placed: readonly Placed[],
  pathOf: (file: string) => string,
): RootUnits {
  const isGitOps = placed.some(({ object, deployment }) => deployment && !String(object.value.kind).startsWith("Helm"));
  const alternatives = alternativesIn(placed, pathOf);
  const keyOf = ({ destination, shipment }: Placed) =>
    destination ?? lineOf(shipment).findLast((one) => alternatives.has(one));

  const groups = new Map<ReturnType<typeof keyOf>, Placed[]>([[undefined, []]]);
  for (const one of placed) if (!groups.get(keyOf(one))?.push(one)) groups.set(keyOf(one), [one]);
  const unitOf = (key: ReturnType<typeof keyOf>): Unit => ({
    ...root,
    path: (typeof key === "object" && alternatives.get(key)) || root.path,
    destination: typeof key === "string" ? key : undefined,
    isGitOps,
    objects: (groups.get(key) ?? []).map(({ object }) => object.value),
    // It is not recorded which files go to which cluster.
    workloadFiles: groups.size === 1 ? root.workloadFiles : [],
  });
  const own = unitOf(undefined);
  const units = new Map([...groups.keys()].map((key) => [key, key === undefined ? own : unitOf(key)]));
  return { own, all: [...units.values()], of: (one) => units.get(keyOf(one)) ?? own };
}

export function plainUnit(path: string, objects: readonly SourceObject[]): Unit {
  const traits = { isPlain: true, isFile: false, isUnlisted: false, isGitOps: false };
  return { ...traits, path, destination: undefined, objects: objects.map(({ value }) => value), workloadFiles: [] };
}

/** From the root down to this one. */
const lineOf = (shipment: Shipment | undefined): Shipment[] => (shipment ? [...lineOf(shipment.parent), shipment] : []);

/**
 * Finds the GitOps objects that deploy the same workload, as where one file has the Applications of two clusters that
 * each run their own Argo CD. Each is given the path that it deploys, or its name where those paths are equal.
 */
function alternativesIn(placed: readonly Placed[], pathOf: (file: string) => string): Map<Shipment, string> {
  const byWorkload = new Multimap<Placed>();
  for (const one of placed)
    if (one.shipment && one.destination === undefined && isWorkload(one.object.value))
      byWorkload.add(keyOfObject(one.object), one);

  const alternatives = new Map<Shipment, string>();
  for (const [key, [first, ...others]] of byWorkload.entries()) {
    if (!first || key.endsWith("/")) continue;
    for (const other of others) {
      const lines = [first, other].map(({ shipment }) => lineOf(shipment));
      const fork = lines[0]?.findIndex((shipment, depth) => shipment !== lines[1]?.[depth]) ?? -1;
      const [a, b] = lines.map((line) => line[fork]);
      if (!a || !b) continue;
      const [ours, theirs] = [first, other].map(({ object }) => dirname(pathOf(object.file))) as [string, string];
      alternatives.set(a, ours === theirs ? a.name : ours).set(b, ours === theirs ? b.name : theirs);
    }
  }
  return alternatives;
}
