import { resolve } from "node:path";
import { valueAt } from "../../../lib/util/field";
import type { Multimap } from "../../../lib/util/multimap";
import { byName } from "../../../lib/util/natural-order";
import { realPathOf } from "../../../lib/util/paths";
import { mapAt, textAt } from "../../../lib/util/raw-values";
import type { Project } from "../../config/project";
import { isIgnored, type ProjectLookup } from "../files/sources";
import { fileSystemError } from "../input-error";
import type { Kustomizations } from "../kustomize/bases";
import type { Rendered } from "../rendered";
import type { RenderFailure } from "../renderer-errors";
import type { Asker, Catalog, Owner } from "./catalog";
import { inCluster } from "./cluster-settings";
import { FollowLimit, NotFollowed, OR_EXCEPT, pastLimit, type Gap } from "./not-followed";
import { keyOfObject, namesOf, type OtherItem, type Parsed, type SourceObject, type Values } from "./objects";
import type { Repositories, RepositoryReference } from "./repositories";
import type { SecretValues } from "./secret-values";

/** What all deployments of one check share. */
export interface Run {
  readonly projects: ProjectLookup;
  readonly catalog: Catalog;
  readonly kustomizations: Kustomizations;
  /** The HelmChartConfigs whose chart was rendered. */
  readonly appliedConfigs: WeakSet<Values>;
  /** By address, those that were read from this repository only because their path exists in it. */
  readonly assumed: Multimap<Deployment>;
  readonly secrets: SecretValues;
  readonly counts: { sources: number; objects: number };
}

/** The objects of one Kustomization, release or Application. */
export interface Shipment {
  readonly name: string;
  /** The one that brought the GitOps object itself. */
  readonly parent: Shipment | undefined;
}

/** An object in one cluster. */
export interface Placed {
  readonly object: SourceObject;
  /** The other cluster that it is sent to, if it does not stay where its root is applied. */
  readonly destination: string | undefined;
  /** Absent for a root's own objects. */
  readonly shipment?: Shipment;
  /** What it deploys, if it is a GitOps object. */
  deployment?: Deployment;
}

/** What one GitOps object deploys, and what stood in the way of reading that. */
export class Deployment implements Asker {
  readonly children: Placed[] = [];
  readonly others: OtherItem[] = [];
  readonly gaps: Gap[] = [];
  /** The real paths of the files and folders that it has read. */
  readonly reached = new Set<string>();
  readonly object: SourceObject;
  readonly destination: string | undefined;
  private readonly shipment: Shipment | undefined;
  readonly spec: Values;
  readonly name: string;
  readonly namespace: string;
  readonly key: string;
  readonly depth: number;
  /** The settings of its cluster, unless those are the working folder's. */
  private readonly cluster: Project | undefined;
  lacksChart = false;

  constructor(
    { object, destination, shipment }: Placed,
    readonly parent: Deployment | undefined,
    readonly owner: Owner & { readonly hasOnlyDefaults: boolean; repositories(): Repositories },
    readonly run: Run,
  ) {
    this.object = object;
    this.destination = destination;
    this.shipment = shipment;
    this.spec = mapAt(object.value, "spec");
    ({ name: this.name, namespace: this.namespace } = namesOf(object.value));
    this.key = keyOfObject(object);
    this.depth = parent ? parent.depth + 1 : 0;
    this.cluster = parent?.cluster ?? (object.project === run.projects.working ? undefined : object.project);
  }

  find(kind: string, name: string, namespace = ""): Values | undefined {
    return this.run.catalog.find(this, kind, namespace || this.namespace, name);
  }

  /** Returns the real path of the repository's root. */
  locate(reference: RepositoryReference, path: string): string {
    if (/\$\{|\{\{/.test(path))
      throw new NotFollowed(
        "Its path holds a variable whose value is not in the input.",
        `Add the variable's source to the input, or ${OR_EXCEPT}`,
      );
    const bootstrap = valueAt(this.find("GitRepository", "flux-system", "flux-system"), ["spec"]);
    const [url, branch] = [textAt(bootstrap, "url"), textAt(bootstrap, "ref", "branch")];
    const { root, doubt, assumed } = this.owner.repositories().locate(reference, path, { url, branch });
    if (doubt) this.gaps.push(doubt);
    else if (assumed !== undefined) this.run.assumed.add(assumed, this);
    return root;
  }

  /** Runs the following of one source. A failure leaves the other sources to be followed. */
  async attempt(follow: () => Promise<void> | void, { isSource = true } = {}): Promise<void> {
    try {
      if (this.depth >= FollowLimit.depth) throw pastLimit("levels of nesting", FollowLimit.depth);
      if (isSource) this.countSource();
      await follow();
    } catch (error) {
      const { syscall, path = this.object.file } = error as NodeJS.ErrnoException;
      if (error instanceof NotFollowed) this.gaps.push(error.gap);
      else if (error instanceof RangeError) this.gaps.push(pastLimit("characters in one value", FollowLimit.text).gap);
      else if (syscall === undefined) throw error;
      else
        this.gaps.push({
          reason: "A file that it deploys could not be read.",
          fix: `${path}: ${fileSystemError(path, error).message}`,
        });
    }
  }

  countSource(): void {
    if (++this.run.counts.sources > FollowLimit.sources) throw pastLimit("sources", FollowLimit.sources);
  }

  deploy(objects: readonly SourceObject[], destination = this.destination, name = this.name): void {
    if ((this.run.counts.objects += objects.length) > FollowLimit.objects)
      throw pastLimit("objects", FollowLimit.objects);
    // Findings may name a cluster after either.
    const { secrets } = this.run;
    const shipment = { name: secrets.hide(name), parent: this.shipment };
    const shown = destination === this.destination ? destination : destination && secrets.hide(destination);
    for (const object of objects)
      this.children.push({ object: secrets.hideNames(object), destination: shown, shipment });
  }

  /** Keeps the errors of what was parsed, and returns its objects. */
  take({ objects, others }: Parsed): readonly SourceObject[] {
    for (const other of others) this.others.push(other);
    return objects;
  }

  /** A source in the repository that does not render is an error, as it is when nothing deploys it. */
  requireRendered(result: Rendered | RenderFailure, isError = true): Rendered {
    if (result.status === "done") return result;
    const { file, line, message, setting, needs, cause, fix = `Correct that, or ${OR_EXCEPT}` } = result;
    if (isError && !result.isUnavailable)
      this.others.push({ item: { file, line, message, setting, needs }, project: this.object.project });
    throw new NotFollowed(`What it deploys was not rendered: ${cause}.`, fix);
  }

  /** Renders finish in any order, and the report must not depend on that. */
  sortProblems(): void {
    const textOf = ({ item }: OtherItem) => JSON.stringify("identity" in item ? item.identity : item);
    this.gaps.sort((a, b) => byName(a.reason + a.fix, b.reason + b.fix));
    this.others.sort((a, b) => byName(textOf(a), textOf(b)));
  }

  /** Records that these are judged here, and so not again without their context. */
  reach(paths: Iterable<string>): void {
    for (const path of paths) this.reached.add(realPathOf(path));
  }

  projectOf(folder: string): Project {
    const own = this.run.projects.of(resolve(folder));
    return this.cluster ? inCluster(own, this.cluster, this.run.projects.working) : own;
  }

  isIgnored(path: string, project: Project): boolean {
    return [project, this.run.projects.working].some((one) => isIgnored(path, one, { orAbove: true }));
  }

  /** The settings for a folder that it deploys. */
  enter(folder: string): Project {
    const project = this.projectOf(folder);
    if (!this.isIgnored(folder, project)) return project;
    throw new NotFollowed(
      "It deploys a folder that `ignore` leaves out.",
      `Take the folder out of \`ignore\`, or ${OR_EXCEPT}`,
    );
  }
}
