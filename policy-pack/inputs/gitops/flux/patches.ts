import { isMap, valueAt } from "../../../../lib/util/field";
import { listAt } from "../../../../lib/util/raw-values";
import { type Values } from "../objects";

/** The fields of a Kustomization or a post-renderer that kustomize applies. The older kinds of patch are converted. */
export function patchFieldsOf(spec: unknown): Values {
  const patch = (body: unknown, target?: unknown) => ({
    patch: JSON.stringify(body),
    ...(isMap(target) && { target }),
  });
  return {
    patches: [
      ...listAt(spec, "patchesStrategicMerge").map((entry) => patch(entry)),
      ...listAt(spec, "patches").map((entry) => ({
        patch: valueAt(entry, ["patch"]),
        target: valueAt(entry, ["target"]),
      })),
      ...listAt(spec, "patchesJson6902").map((entry) => patch(listAt(entry, "patch"), valueAt(entry, ["target"]))),
    ],
    images: listAt(spec, "images"),
  };
}
