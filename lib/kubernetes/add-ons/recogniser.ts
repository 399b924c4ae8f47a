import { isMap, textOf } from "../../util/field";
import { parseImageReference } from "../image-reference";
import { BUILT_IN_ADD_ONS } from "./catalogue";
import type { AddOnDefinition } from "./definition";
import { ImageIndex, lacksOwner } from "./image-index";
import { parseAddOnVersion, parseChartVersion, type AddOnVersion } from "./version";

/** An add-on, as one container or one chart shows it. */
export interface Recognised {
  readonly addOn: AddOnDefinition;
  readonly by: "image" | "label" | "chart";
  /** The tag or the label that states a version, as it is written. */
  readonly writtenVersion?: string;
  /** The upstream version, if that can be told. */
  readonly version?: AddOnVersion;
  /** A cloud provider builds it, and supports it on a schedule of its own. */
  readonly isManaged?: boolean;
  /** The image has the add-on's name and another owner, so it may be another product. */
  readonly lacksOwner?: boolean;
}

export interface ChartReference {
  /** A name, a path or a URL. */
  readonly chart: string;
  readonly version: string;
  /** Whatever says where the chart comes from. */
  readonly repository: string;
  /** The values choose an image, so the chart's version does not tell what runs. */
  readonly setsImage?: boolean;
}

/** A container, or anything with the same two fields. */
export interface ContainerLike {
  readonly name?: unknown;
  readonly image?: unknown;
}

const NAME_LABEL = "app.kubernetes.io/name";
const NAME_LABELS = [NAME_LABEL, "k8s-app", "app"];
const OPENSHIFT_RELEASE = /(?:^|\/)(?:ocp-v\d\.\d-art-dev|openshift\d*\/release|okd-content|scos-content)$/;
/** Red Hat tags its builds with the version of the product that they are part of. */
const RENUMBERED = /\/(?:ose|origin)-[^/]+$|-rhel\d+$/;
const MANAGED = /(?:^|\/)(?:gke\.gcr\.io|gke\.io|gke-release|mcr\.microsoft\.com)\/|-(?:eksbuild|eks|gke)[.\d-]/;
/** These publishers number their charts themselves, whatever the chart's name. */
const REPACKAGED = /bitnami|truecharts|trueforge/i;

const NONE: readonly never[] = [];

/** Recognises add-ons for the rules and the inventory. */
export class AddOnRecogniser {
  private static readonly instances = new WeakMap<object, AddOnRecogniser>();

  /** `own` are the definitions in plimsoll.yaml. One with a built-in name adds to that add-on. */
  static of(own: readonly AddOnDefinition[] = NONE): AddOnRecogniser {
    const key = own.length === 0 ? NONE : own;
    let recogniser = this.instances.get(key);
    if (!recogniser) this.instances.set(key, (recogniser = new AddOnRecogniser(own)));
    return recogniser;
  }

  private readonly all: readonly AddOnDefinition[];
  private readonly images: ImageIndex;
  private readonly byLabel: ReadonlyMap<unknown, AddOnDefinition>;
  private readonly byRepository = new Map<string, AddOnDefinition | null>();

  private constructor(own: readonly AddOnDefinition[]) {
    const byName = new Map(BUILT_IN_ADD_ONS.map((addOn) => [addOn.name, addOn]));
    for (const addOn of own) {
      const known = byName.get(addOn.name);
      byName.delete(addOn.name);
      byName.set(addOn.name, known ? extended(known, addOn) : addOn);
    }
    this.all = [...byName.values()];
    this.images = new ImageIndex(this.all);
    this.byLabel = new Map(this.all.flatMap((addOn) => (addOn.labels ?? []).map((label) => [label, addOn])));
  }

  /** This runs for every container, so an image that is no add-on costs one lookup. */
  inImage(image: string): AddOnDefinition | undefined {
    const name = withoutVersion(image);
    let addOn = this.byRepository.get(name);
    if (addOn === undefined) {
      const parsed = parseImageReference(name);
      addOn = (parsed && this.images.find(`${parsed.registry}/${parsed.repository}`)) ?? null;
      this.byRepository.set(name, addOn);
    }
    return addOn ?? undefined;
  }

  /** The add-ons in a pod, each with the index of its container. Labels count only where no image is recognised. */
  inPod(containers: readonly ContainerLike[], labels: unknown): readonly (readonly [number, Recognised])[] {
    const known = isMap(labels) ? labels : undefined;
    const labelled = known && this.labelledBy(known);
    let found: [number, Recognised][] | undefined;
    for (let index = 0; index < containers.length; index++) {
      const { name, image } = containers[index] ?? {};
      if (typeof image !== "string") continue;
      const addOn = this.inImage(image) ?? this.inOpenShiftRelease(image, name);
      if (!addOn) continue;
      // A pod's version label does not describe its sidecars.
      const ownsLabel = containers.length === 1 || labelled === addOn || known?.[NAME_LABEL] === addOn.name;
      (found ??= []).push([index, fromImage(addOn, image, ownsLabel ? versionLabelIn(known) : undefined)]);
    }
    if (found || !labelled || containers.length === 0) return found ?? NONE;
    // An image of another name may hold another version, so the label counts only if no tag contradicts it.
    const writtenVersion = versionLabelIn(known);
    const version = versionIn(labelled, parseAddOnVersion(writtenVersion ?? ""));
    const tagged = parseAddOnVersion(parseImageReference(textOf(containers[0]?.image))?.tag ?? "");
    const agrees = !tagged || (tagged.major === version?.major && tagged.minor === version.minor);
    return [[0, { addOn: labelled, by: "label", ...(agrees && { writtenVersion, version }) }]];
  }

  inChart({ chart, version, repository, setsImage }: ChartReference): Recognised | undefined {
    const last = chart.replace(/\/$/, "").split("/").at(-1) ?? "";
    const [, name = last, inName = version] =
      /^([\w-]{1,100}?)(?::|-(?=v?\d+\.\d.*\.tgz$))(.+?)(?:\.tgz)?$/.exec(last) ?? [];
    const addOn = this.all.findLast(({ charts, otherCharts }) => charts?.includes(name) || otherCharts?.includes(name));
    if (!addOn) return undefined;
    const tellsVersion = addOn.charts?.includes(name) && !setsImage && !REPACKAGED.test(`${repository} ${chart}`);
    return { addOn, by: "chart", version: tellsVersion ? versionIn(addOn, parseChartVersion(inName)) : undefined };
  }

  private labelledBy(labels: Record<string, unknown>): AddOnDefinition | undefined {
    for (const key of NAME_LABELS) {
      const addOn = this.byLabel.get(labels[key]);
      if (addOn) return addOn;
    }
    return undefined;
  }

  private inOpenShiftRelease(image: string, container: unknown): AddOnDefinition | undefined {
    if (!image.includes("@") || container === undefined || !OPENSHIFT_RELEASE.test(withoutVersion(image)))
      return undefined;
    return this.all.find(({ openShiftContainer }) => openShiftContainer === container);
  }
}

export function withoutVersion(image: string): string {
  const at = image.indexOf("@");
  const tagged = at < 0 ? image : image.slice(0, at);
  const colon = tagged.indexOf(":", tagged.lastIndexOf("/") + 1);
  return colon < 0 ? tagged : tagged.slice(0, colon);
}

function fromImage(addOn: AddOnDefinition, image: string, label: string | undefined): Recognised {
  const { tag, digest } = parseImageReference(image) ?? {};
  const writtenVersion = /\d/.test(tag ?? "") ? tag : label;
  // A tag such as `latest` moves on, whatever the label says.
  const isUpstream = writtenVersion === tag ? !RENUMBERED.test(withoutVersion(image)) : digest !== undefined;
  const version = isUpstream ? versionIn(addOn, parseAddOnVersion(writtenVersion ?? "")) : undefined;
  const origin = { isManaged: MANAGED.test(image), lacksOwner: lacksOwner(addOn, withoutVersion(image)) };
  return { addOn, by: "image", writtenVersion, version, ...origin };
}

function versionIn({ majors }: AddOnDefinition, version: AddOnVersion | undefined): AddOnVersion | undefined {
  return version && { ...version, major: majors?.[version.major] ?? version.major };
}

const versionLabelIn = (labels?: Record<string, unknown>) => textOf(labels?.["app.kubernetes.io/version"]) || undefined;

function extended(known: AddOnDefinition, own: AddOnDefinition): AddOnDefinition {
  return {
    ...known,
    images: [...(known.images ?? []), ...(own.images ?? [])],
    charts: [...(known.charts ?? []), ...(own.charts ?? [])],
    tables: [...(own.tables ?? []), ...(known.tables ?? [])],
  };
}
