import { parseOrThrow } from "../../../../components/core/arguments/parse";
import { cluster } from "../../../../components/core/cluster";
import { GATES, hasFeature } from "../../../../components/core/cluster-features";
import { DEFAULT_MINOR } from "../../../../lib/kubernetes/version";
import { codesOf, setConfig } from "../support/mocks";

const parse = (given?: unknown) => parseOrThrow("cluster", cluster, given);
beforeEach(() => setConfig({}));

test("with no arguments, it is the default release, which has every feature that components use but gangs", () => {
  expect(parse()).toMatchObject({ minor: DEFAULT_MINOR, userNamespaces: true, imageMirror: undefined });
  expect(GATES.filter((gate) => !hasFeature(parse(), gate))).toEqual(["GenericWorkload"]);
});

test("stack config fills in each field that the argument leaves out", () => {
  setConfig({
    "plimsoll:cluster": { version: "v1.34.2-eks-4096722", imageMirror: "mirror.example.com", userNamespaces: true },
  });
  expect(parse({ userNamespaces: false })).toMatchObject({
    minor: 34,
    imageMirror: "mirror.example.com",
    userNamespaces: false,
  });
});

test("a fault in stack config names stack config as its source", () => {
  setConfig({ "plimsoll:cluster": { verison: "1.34" } });
  expect(parse).toThrow(/^Stack config plimsoll:cluster has an invalid argument:\n.*Did you mean "version"/);
});

test.each([
  [{ version: "1.29" }, "version: invalid-value"],
  [{ version: 1.3 }, "version: invalid-type"],
  [{ imageMirror: "https://mirror.example.com" }, "imageMirror: invalid-value"],
  [{ imageMirror: "mirror/images" }, "imageMirror: invalid-value"],
  [{ imageMirror: "mirror.example.com/" }, "imageMirror: invalid-value"],
  [{ featureGates: { ImageVolume: "true" } }, "featureGates.ImageVolume: invalid-type"],
  [{ dns: { podLabels: {} } }, "dns.podLabels: invalid-value"],
])("%j is refused", (given, fault) => {
  expect(codesOf(() => parse(given))).toEqual([fault]);
});
