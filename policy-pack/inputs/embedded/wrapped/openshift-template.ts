import { impliedManifest } from "../../../../lib/kubernetes/manifest";
import { textOf, type Field } from "../../../../lib/util/field";
import { parseJson } from "../../../../lib/util/json";
import { isTooDeep } from "../../../../lib/util/yaml/limits";
import { isWithinLimit } from "../reading-limit";
import { withVariables, type WrappedObjects } from "./wrapped-objects";
import { fieldsAt, withTexts } from "./wrapper";

const AS_TEXT = /\$\{(\w+)\}/g;
const AS_JSON = /^\$\{\{(\w+)\}\}$/;
/** OpenShift 3 served these in the core group, and many templates still name them so. */
const WITHOUT_GROUP =
  /^(?:DeploymentConfig|Route|BuildConfig|Build|ImageStream(?:Tag)?|Project(?:Request)?|(?:Cluster)?Role(?:Binding)?|Template|OAuthClient|SecurityContextConstraints|User|Group)$/;

/** Adds a Template's objects as `oc process` would with the default parameters. One without a default is unknown. */
export function readOpenShiftTemplate(objects: WrappedObjects, root: Field): void {
  const defaults = new Map(
    fieldsAt(root, "parameters.*").map((one) => [textOf(one.get("name").raw), textOf(one.get("value").raw)]),
  );
  for (const field of fieldsAt(root, "objects.*")) {
    const valueOf = (name = "") => {
      const value = defaults.get(name);
      return value && isWithinLimit(objects.outer, field, value.length) ? value : undefined;
    };
    const object = withTexts(field, (text) => {
      const whole = valueOf(AS_JSON.exec(text)?.[1]);
      if (whole === undefined) return text.replace(AS_TEXT, (reference, name: string) => valueOf(name) ?? reference);
      const parsed = parseJson(whole);
      return parsed === undefined || isTooDeep(parsed) ? whole : parsed;
    });
    const kind = textOf(object.get("kind").raw);
    if (object.get("apiVersion").raw === "v1" && WITHOUT_GROUP.test(kind))
      objects.addManifest(impliedManifest(withVariables(object), { group: "openshift.io", kind }));
    else objects.addObject(object);
  }
}
