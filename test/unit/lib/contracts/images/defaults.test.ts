import { coerce, gte } from "semver";
import { parseImageReference } from "../../../../../lib/kubernetes/image-reference";
import { DefaultImage } from "../../../../../lib/contracts/images/defaults";

test.each([
  ["node", "24.17.0"],
  ["nginx", "1.31.11"],
  ["fluentBit", "5.1.5"],
])("the default %s image has the security fixes of %s", (name, fixed) => {
  const { version } = coerce(parseImageReference(DefaultImage[name]).tag);
  expect([version, gte(version, fixed)]).toEqual([version, true]);
});
