import { parseOrThrow } from "../../../components/arguments/parse";
import { cluster } from "../../../components/cluster";
import { GATES, hasFeature } from "../../../components/cluster-features";
import { DEFAULT_MINOR } from "../../../kubernetes/version";
import { faultsOf, setConfig } from "./support/mocks";

const parse = (given?: unknown) => parseOrThrow("cluster", cluster, given);
beforeEach(() => setConfig({}));

test("with nothing said, it is the default release, which has every feature that components use but gangs", () => {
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

test("a fault in stack config is blamed on stack config", () => {
  setConfig({ "plimsoll:cluster": { verison: "1.34" } });
  expect(parse).toThrow(/^Stack config plimsoll:cluster has an invalid argument:\n.*Did you mean "version"/);
});

test.each([
  [{ version: "1.29" }, 'version must be a Kubernetes version from "1.30" to "1.38" (got "1.29")'],
  [{ version: 1.3 }, "version must be a string"],
  [{ imageMirror: "https://mirror.example.com" }, "imageMirror must be a registry"],
  [{ imageMirror: "mirror/images" }, "imageMirror must be a registry"],
  [{ imageMirror: "mirror.example.com/" }, "imageMirror must be a registry"],
  [{ featureGates: { ImageVolume: "true" } }, "featureGates.ImageVolume must be true or false"],
])("%j is refused", (given, fault) => {
  expect(faultsOf(() => parse(given))).toEqual([expect.stringContaining(fault)]);
});
