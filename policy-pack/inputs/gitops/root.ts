import { isDeepStrictEqual } from "node:util";
import { mapAt } from "../../../lib/util/raw-values";
import type { Owner } from "./catalog";
import { Deployment, type Placed, type Run } from "./deployment";
import { deployerKindOf } from "./kinds";
import { keyOfObject, namesOf, type OtherItem, type Parsed, type Values } from "./objects";
import type { Repositories } from "./repositories";

/** A file, kustomization or chart that is a root unless something else deploys it. */
export interface Candidate {
  readonly path: string;
  readonly realPath: string;
  /** Candidates with a lower priority are followed first, so that most of the others need not be. */
  readonly priority: number;
  /** It is judged by itself even if something deploys it. */
  readonly isPinned: boolean;
  /** It is a chart that was given no values, so the values that it passes on may not be the real ones. */
  readonly hasOnlyDefaults?: boolean;
  load(): Promise<readonly (Parsed & { readonly destination?: string })[]>;
  repositories(): Repositories;
}

/** All that one root puts in clusters. */
export interface RootContents {
  readonly placed: readonly Placed[];
  readonly others: readonly OtherItem[];
  /** The real paths of what its GitOps objects have read. */
  readonly reached: ReadonlySet<string>;
}

/** A candidate, with all that its GitOps objects deploy at any depth. */
export class Root implements Owner {
  readonly path: string;
  readonly hasOnlyDefaults: boolean;
  readonly deployers = new Set<string>();
  /** The GitOps objects that have not been followed yet. */
  pending: Deployment[] = [];
  private readonly placed: Placed[] = [];
  private readonly others: OtherItem[] = [];
  private readonly bySpec = new Map<string, Deployment>();
  private loading?: Promise<void>;
  private knownRepositories?: Repositories;

  constructor(
    readonly candidate: Candidate,
    private readonly run: Run,
  ) {
    this.path = candidate.path;
    this.hasOnlyDefaults = candidate.hasOnlyDefaults === true;
  }

  repositories(): Repositories {
    return (this.knownRepositories ??= this.candidate.repositories());
  }

  load(): Promise<void> {
    return (this.loading ??= this.candidate.load().then((parts) => {
      for (const { objects, others, destination } of parts) {
        for (const object of objects) this.placed.push({ object, destination });
        for (const other of others) this.others.push(other);
      }
    }));
  }

  /** Makes objects known to those that refer to them, and queues the GitOps objects among them. Default: its own. */
  register(parent?: Deployment): void {
    for (const placed of parent?.children ?? this.placed) {
      const { object, destination } = placed;
      this.run.catalog.add({ value: object.value, owner: this, destination });
      if (!deployerKindOf(object.value)) continue;
      this.deployers.add(keyOfObject(object));
      placed.deployment = this.deploymentOf(placed, parent);
    }
  }

  /** An object that deploys itself, or the same as another does, is followed once. That also ends a cycle. */
  private deploymentOf(placed: Placed, parent: Deployment | undefined): Deployment {
    const { object, destination } = placed;
    const { kind, spec } = object.value;
    const { name, namespace } = namesOf(object.value);
    for (let above = parent; above; above = above.parent) {
      const isSame = above.name === name && above.object.value.kind === kind && above.destination === destination;
      const isElsewhere = namespace !== "" && above.namespace !== "" && above.namespace !== namespace;
      if (
        isSame &&
        !isElsewhere &&
        kind !== "HelmRelease" &&
        isDeepStrictEqual(sourceOf(above.spec), sourceOf(mapAt(spec)))
      )
        return above;
    }
    // Other kinds give their name to a Helm release.
    const key = JSON.stringify([destination, kind, namespace, kind === "Kustomization" || name, spec]);
    let deployment = this.bySpec.get(key);
    if (!deployment) {
      this.bySpec.set(key, (deployment = new Deployment(placed, parent, this, this.run)));
      this.pending.push(deployment);
    }
    return deployment;
  }

  contents(): RootContents {
    // A root that deploys itself, as Flux's bootstrap does, is taken as it is deployed.
    const { realPath } = this.candidate;
    const hasDeployers = this.deployers.size > 0;
    const whole = hasDeployers ? collect(this.placed) : { placed: this.placed, others: [], reached: new Set<string>() };
    const self = whole.reached.has(realPath)
      ? this.placed.find(
          ({ deployment }) =>
            deployment?.children.length && collect(deployment.children, deployment).reached.has(realPath),
        )?.deployment
      : undefined;
    const deployed = self && collect(self.children, self);
    const isWhole = deployed?.placed.some(({ deployment }) => deployment === self);
    return deployed && isWhole ? deployed : { ...whole, others: [...new Set([...this.others, ...whole.others])] };
  }
}

const DEPLOYING_FIELDS = "path sourceRef patches components targetNamespace source sources generators template chart";

const sourceOf = (spec: Values) => DEPLOYING_FIELDS.split(" ").map((key) => spec[key]);

/** Lists objects with all that they deploy. One that two paths lead to is listed once. */
function collect(start: readonly Placed[], top?: Deployment): RootContents {
  const [placed, others, reached] = [[] as Placed[], new Set(top?.others), new Set(top?.reached)];
  const visited = new Set([top]);
  const seen = new Map<string, { value: Values; from: readonly Placed[] }>();
  function visit(list: readonly Placed[]): void {
    for (const one of list) {
      const { object, destination, deployment } = one;
      const key = JSON.stringify([destination, keyOfObject(object), object.file]);
      const earlier = seen.get(key);
      if (!earlier) seen.set(key, { value: object.value, from: list });
      if (!earlier || earlier.from === list || !isDeepStrictEqual(earlier.value, object.value)) placed.push(one);
      if (!deployment || visited.has(deployment)) continue;
      visited.add(deployment);
      for (const other of deployment.others) others.add(other);
      for (const path of deployment.reached) reached.add(path);
      visit(deployment.children);
    }
  }
  visit(start);
  return { placed, others: [...others], reached };
}
