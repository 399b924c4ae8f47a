import { AddOnRecogniser, type ContainerLike } from "../../../../lib/kubernetes/add-ons/recogniser";
import { mayBeAddOn, UnrecognisedImages } from "../../../../lib/kubernetes/add-ons/unrecognised";
import { imageNameBeforeVariable } from "../../../../lib/kubernetes/image-reference";
import type { Manifest } from "../../../../lib/kubernetes/manifest";
import { isMap, textOf, UNKNOWN, valueAt, type Field } from "../../../../lib/util/field";
import type { Rule } from "../../../engine/rule";
import { ChartUses, type ChartUse } from "./charts";
import type { Judged, Sighting } from "./verdicts";

// Most inputs have no add-on, and so never need the tables.
// eslint-disable-next-line @typescript-eslint/no-require-imports -- a rule cannot await
const loadVerdicts = () => require("./verdicts") as typeof import("./verdicts");

export const addOnSupport: Rule = {
  id: "add-on-support",
  docs: {
    summary: "Each add-on is a maintained release that its makers have tested on the target.",
    why:
      "A network plugin, an ingress controller or a storage driver that fails on the target takes workloads down with " +
      "it. An add-on is recognised by its image, also under a distribution's or a mirror's name, or else by its labels " +
      "or its chart. Each release is tested, untested or unknown on the target, and gets at most one finding in a " +
      "cluster, which names its source and that source's date. Untested and unknown are only ever advisory, since " +
      "projects test a new Kubernetes release months after it appears. An image past its end of life is good practice. " +
      "The report also lists the add-ons that are tested, and the images that were not recognised.",
    fix: "Move to the release that the finding names, or test the add-on yourself and record that under `addOns` in plimsoll.yaml.",
    dora: "Art. 8(7), 9(4)(e) and 9(4)(f); RTS Art. 4(2)(b) and 10(4)",
  },
  create(settings, context) {
    const recogniser = AddOnRecogniser.of(settings.addOns);
    const [charts, unrecognised] = [new ChartUses(), new UnrecognisedImages()];
    const sightings: Sighting[] = [];
    let verdicts: ReadonlyMap<Sighting, Judged> | undefined;

    const judged = () => (verdicts ??= sightings.length === 0 ? NONE : loadVerdicts().judge(sightings, settings));
    const problemAt = (sighting: Sighting) => judged().get(sighting)?.problem;

    function inChart(resolve: ChartUse["resolve"]) {
      const chart = resolve();
      return chart && recogniser.inChart(chart);
    }

    function add(field: Field, owner: Manifest, recognise: Sighting["recognise"]): void {
      const sighting = { place: `${context.objectLabel()} ${namespaceIn(owner)}`, recognise };
      sightings.push(sighting);
      context.defer(field, problemAt.bind(undefined, sighting));
    }

    return {
      object(manifest) {
        verdicts = undefined;
        for (const { field, resolve } of charts.in(manifest)) add(field, manifest, inChart.bind(undefined, resolve));
      },
      // Only raw values are read, since the rules for images already report one that is unknown.
      pod({ owner, metadata, spec }) {
        if (!isMap(spec.raw)) return;
        const containers = containersIn(spec, spec.raw.containers);
        const found = recogniser.inPod(containers, isMap(metadata.raw) ? metadata.raw.labels : undefined);
        for (const [index, recognised] of found)
          add(spec.get("containers", index, "image"), owner, identity.bind(undefined, recognised));
        if (found.length > 0 || spec.isPartial) return;
        const namespace = namespaceIn(owner);
        if (mayBeAddOn(namespace, owner.kind === "DaemonSet", spec.raw.priorityClassName))
          unrecognised.add(containers, namespace);
      },
      listAddOns() {
        const all = [...judged().values()];
        return {
          addOns: all.map(({ addOn: { name, category, isRetired }, by, support }) => ({
            ...{ name, category, recognisedBy: by, ...support },
            ...(isRetired && { retired: true }),
          })),
          unrecognisedImages: unrecognised.list(all.map(({ addOn }) => addOn)),
        };
      },
    };
  },
};

const NONE = new Map<never, never>();
const identity = (recognised: ReturnType<Sighting["recognise"]>) => recognised;
const NAMESPACE = ["metadata", "namespace"];
const namespaceIn = ({ root }: Manifest) => textOf(valueAt(root.raw, NAMESPACE));
const hasKnownImage = (container: unknown): container is ContainerLike =>
  isMap(container) && container.image !== UNKNOWN;

function containersIn(spec: Field, raw: unknown): readonly ContainerLike[] {
  if (!Array.isArray(raw)) return [];
  if (raw.every(hasKnownImage)) return raw;
  return raw.map((container: unknown, index) =>
    hasKnownImage(container) ? container : { image: imageNameBeforeVariable(spec.get("containers", index, "image")) },
  );
}
