import type { Manifest } from "../../../../lib/kubernetes/manifest";
import type { CustomVersion } from "../../../../lib/kubernetes/schemas/custom";
import { holdsUnknown, isMap, valueAt } from "../../../../lib/util/field";
import { Multimap } from "../../../../lib/util/multimap";
import type { Origin, RuleContext } from "../../../engine/rule";

// Most inputs have no definition, and the libraries for CEL and RE2 take a while to load.
const loadValidator = () =>
  // eslint-disable-next-line @typescript-eslint/no-require-imports -- a rule cannot await
  require("../../../../lib/kubernetes/schemas/custom") as typeof import("../../../../lib/kubernetes/schemas/custom");

export interface ServedVersion {
  readonly isDeprecated: boolean;
  load(): CustomVersion;
}

/** Where an object or a definition is, without anything that would keep it in memory. */
export interface Place {
  readonly cluster: string | undefined;
  readonly isLive: boolean;
  readonly isResource: boolean;
}

export interface Definition extends Place {
  /** By apiVersion. Undefined if the versions are unknown or malformed, or if the definition allows any field. */
  readonly served: ReadonlyMap<string, ServedVersion> | undefined;
}

export interface Candidates {
  /** The object is valid if any of these accepts it. */
  readonly definitions: readonly Definition[];
  /** They are in the object's own cluster, so no later definition can take their place. */
  readonly areOwn: boolean;
  /** They are all in other overlays or clusters, which may well have another version of the operator. */
  readonly areForeign: boolean;
}

export function placeOf({ cluster, isLive = false, identity }: Origin): Place {
  return { cluster, isLive, isResource: identity.urn !== undefined };
}

/** The CustomResourceDefinitions of all the clusters in a run. */
export class CustomDefinitions {
  private readonly byKind = new Multimap<Definition>();
  /** Overlays repeat a definition many times, so its versions are kept once, by their text. */
  private readonly versions = new Map<string, ServedVersion>();
  private readonly added = new WeakSet<Manifest>();

  private static readonly create = () => new CustomDefinitions();

  static of(context: RuleContext): CustomDefinitions {
    return context.shared(CustomDefinitions.create);
  }

  /** Ignores anything but a whole definition. */
  add(manifest: Manifest, origin: Origin): void {
    if (manifest.kind !== "CustomResourceDefinition" || manifest.apiVersion !== "apiextensions.k8s.io/v1") return;
    const { raw, isPartial } = manifest.root;
    const [group, kind, versions] = [["group"], ["names", "kind"], ["versions"]].map((keys) =>
      valueAt(raw, ["spec", ...keys]),
    );
    if (isPartial || typeof group !== "string" || typeof kind !== "string" || this.added.has(manifest)) return;
    this.added.add(manifest);
    const keepsUnknownFields = Boolean(valueAt(raw, ["spec", "preserveUnknownFields"]));
    const served = keepsUnknownFields ? undefined : this.servedIn(versions, group);
    this.byKind.add(`${kind}.${group}`, { ...placeOf(origin), served });
  }

  /** `type` is such as `Widget.example.com`. A definition in a file takes the place of the live cluster's. */
  candidatesFor(type: string, { cluster, isLive, isResource }: Place): Candidates {
    const all = this.byKind.get(type);
    const inCluster = all.filter((one) => one.cluster === cluster);
    const declared = inCluster.filter((one) => !one.isLive);
    if (declared.length > 0) return { definitions: declared, areOwn: true, areForeign: false };
    // Files are read before a cluster is. Pulumi's providers are separate clusters for certain.
    if (isLive || isResource) return { definitions: inCluster, areOwn: inCluster.length > 0, areForeign: false };
    const areForeign = cluster !== undefined && all.every((one) => one.cluster !== undefined);
    return { definitions: all, areOwn: false, areForeign };
  }

  private servedIn(versions: unknown, group: string): Definition["served"] {
    if (!Array.isArray(versions) || versions.length === 0 || holdsUnknown(versions)) return undefined;
    const served = new Map<string, ServedVersion>();
    for (const version of versions as unknown[]) {
      if (!isMap(version) || typeof version.name !== "string") return undefined;
      if (version.served === true)
        served.set(`${group}/${version.name}`, this.versionOf(JSON.stringify(version), version.deprecated === true));
    }
    return served;
  }

  private versionOf(text: string, isDeprecated: boolean): ServedVersion {
    let loaded: CustomVersion | undefined;
    const version = this.versions.get(text) ?? {
      isDeprecated,
      load: () => (loaded ??= new (loadValidator().CustomVersion)(JSON.parse(text))),
    };
    this.versions.set(text, version);
    return version;
  }
}
