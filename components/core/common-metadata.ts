import * as pulumi from "@pulumi/pulumi";
import { z } from "zod";
import { isPlainObject } from "../../lib/util/collections";
import { fault, input } from "./arguments/schema";
import { extraKey, labelValue } from "./arguments/values";
import { mergeMaps, type MapInput } from "./maps";
import { settle } from "./outputs";
import { isSharedObject } from "./retention";

/** Labels and annotations for everything that a component creates in Kubernetes. */
export interface CommonMetadataArgs {
  /** Labels for every Kubernetes object and pod of the component. They never enter a selector or replace another label. Defaults to none. */
  readonly commonLabels?: pulumi.Input<Record<string, pulumi.Input<string>>>;
  /** Annotations for every Kubernetes object and pod of the component. They never replace another annotation. Defaults to none. */
  readonly commonAnnotations?: pulumi.Input<Record<string, pulumi.Input<string>>>;
}

// These keys change behavior: one label adds a ClusterRole's rights to "admin", and one annotation skips Pulumi's waiting.
const SYSTEM_KEY = /^(?:[^/]+\.)?(?:kubernetes\.io|k8s\.io|pulumi\.com)\//;
const DESCRIPTIVE_KEY = /^(?:app\.kubernetes\.io\/|kubernetes\.io\/(?:description|change-cause)$)/;
const CONTROLLER_LABELS = [
  "controller-revision-hash",
  "controller-uid",
  "job-name",
  "pod-template-generation",
  "pod-template-hash",
];

const commonKey = extraKey.pipe(
  z
    .string()
    .refine(
      (key) => DESCRIPTIVE_KEY.test(key) || !(SYSTEM_KEY.test(key) || CONTROLLER_LABELS.includes(key)),
      fault(
        "reserved",
        "is reserved, since Kubernetes or Pulumi acts on it: set it on the one object that needs it, with a transform",
      ),
    ),
);

/** Spread this into a component's schema, and pass `withCommonMetadata(args, opts)` to `super`. */
export const commonMetadataShape = {
  commonLabels: input(z.record(commonKey, input(labelValue))).optional(),
  commonAnnotations: input(z.record(commonKey, input(z.string()))).optional(),
};

/** Where each kind has pod and Job templates. Claim templates are left out, because they cannot change. */
const TEMPLATE = ["spec", "template"];
const TEMPLATES_BY_TYPE: Readonly<Record<string, readonly string[][]>> = {
  "kubernetes:apps/v1:DaemonSet": [TEMPLATE],
  "kubernetes:apps/v1:Deployment": [TEMPLATE],
  "kubernetes:apps/v1:StatefulSet": [TEMPLATE],
  "kubernetes:batch/v1:Job": [TEMPLATE],
  "kubernetes:batch/v1:CronJob": [
    ["spec", "jobTemplate"],
    ["spec", "jobTemplate", ...TEMPLATE],
  ],
};

/**
 * A component's options, with a transformation that adds the common metadata to every descendant. It is not a
 * `transform`, because those do not run under the mocks that users test with. The user's own run after it.
 */
export function withCommonMetadata(
  { commonLabels, commonAnnotations }: CommonMetadataArgs,
  options: pulumi.ComponentResourceOptions = {},
): pulumi.ComponentResourceOptions {
  if (commonLabels === undefined && commonAnnotations === undefined) return options;

  const transformation: pulumi.ResourceTransformation = ({ type, props, opts }) => {
    // Helm releases and other resources of the provider that are not one object have no kind.
    if (!type.startsWith("kubernetes:") || props.kind === undefined || opts.id !== undefined) return undefined;
    const isReplacedByAnnotation = opts.replaceOnChanges?.some((path) => path.startsWith("metadata.annotations"));
    const mergeAnnotations = isReplacedByAnnotation ? mergeKeepingOwnKnown : mergeMaps;
    const addTo = (metadata: pulumi.Inputs) => ({
      ...metadata,
      labels: mergeMaps(commonLabels, metadata.labels as MapInput | undefined),
      annotations: mergeAnnotations(commonAnnotations, metadata.annotations as MapInput | undefined),
    });
    const paths = [[], ...(TEMPLATES_BY_TYPE[type] ?? [])];
    return {
      props: paths.reduce((object, path) => updateAt(object, [...path, "metadata"], addTo), props),
      // Components with different labels would otherwise overwrite each other's after every refresh.
      opts: isSharedObject(opts)
        ? pulumi.mergeOptions(opts, { ignoreChanges: ["metadata.labels", "metadata.annotations"] })
        : opts,
    };
  };
  return { ...options, transformations: [transformation, ...(options.transformations ?? [])] };
}

/**
 * If an unknown map made all of an object's annotations unknown, a preview would show a volume claim as replaced. So one
 * unknown entry takes the map's place until the update.
 */
function mergeKeepingOwnKnown(common: MapInput | undefined, own: MapInput | undefined) {
  if (!pulumi.Output.isInstance(common)) return mergeMaps(common, own);
  return settle(common).then(({ known }) =>
    mergeMaps(known ? common : { commonAnnotations: common.apply(() => "") }, own),
  );
}

/** Copies only the objects on the path, since a template may share its labels with a selector. */
function updateAt(
  value: unknown,
  path: readonly string[],
  update: (found: pulumi.Inputs) => pulumi.Inputs,
): pulumi.Inputs {
  const object = value ?? {};
  if (!isPlainObject(object)) return pulumi.output(object).apply((resolved) => updateAt(resolved, path, update));
  const [key, ...rest] = path;
  return key === undefined ? update(object) : { ...object, [key]: updateAt(object[key], rest, update) };
}
