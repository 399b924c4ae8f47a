import { parseMinor } from "../../../../lib/kubernetes/version";

test.each([
  ["1.37", 37],
  ["v1.30", 30],
  ["1.37.2", 37],
  ["v1.35.4-eks-4096722", 35],
  ["v1.34.1+k3s1", 34],
  ["37", undefined],
  ["2.0", undefined],
  ["1.x", undefined],
  ["", undefined],
])("the minor of %j is %s", (version, minor) => {
  expect(parseMinor(version)).toBe(minor);
});
