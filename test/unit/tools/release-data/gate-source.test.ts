import { gateNames, readGateDependencies, readGateStates } from "../../../../tools/release-data/gate-source";

const spec = (minor, rest) => `{Version: version.MustParse("1.${minor}"), ${rest}},`;

const VERSIONED = `
  other.Anchors: {
    ${spec(31, "Default: false, PreRelease: featuregate.Alpha")}
    ${spec(33, 'Default: true, PreRelease: featuregate.Beta, MinCompatibilityVersion: version.MustParse("1.33")')}
    ${spec(35, "Default: true, PreRelease: featuregate.GA, LockToDefault: true")}
  },`;

test.each([
  [30, undefined],
  [31, { stage: "alpha", default: false }],
  [33, { stage: "alpha", default: false }],
  [34, { stage: "beta", default: true }],
  [35, { stage: "stable", default: true, locked: true }],
])("on 1.%i a versioned gate is %j", (minor, state) => {
  expect(readGateStates(VERSIONED, minor).get("Anchors")).toEqual(state);
});

test("reads a default that a constant holds", () => {
  const code = "const ballastDefault = true\n Ballast: {Default: ballastDefault, PreRelease: Beta},";
  expect(readGateStates(code, 30).get("Ballast")).toEqual({ stage: "beta", default: true });
});

test.each([
  ["a declaration in a new form", "Ballast: spec(Default: true, PreRelease: Beta),", "Read 0 of 1"],
  ["a new stage", "Ballast: {Default: true, PreRelease: Gamma},", "no known stage"],
  ["a computed default", "Ballast: {Default: isLinux, PreRelease: Beta},", "isLinux"],
])("stops at %s rather than guess", (_name, code, error) => {
  expect(() => readGateStates(code, 30)).toThrow(error);
});

test("takes a gate's name from its constant's value", () => {
  const nameOf = gateNames('Anchors featuregate.Feature = "SeaAnchors"\n Ballast = featuregate.Feature("Ballast")');
  expect(["Anchors", "Ballast"].map(nameOf)).toEqual(["SeaAnchors", "Ballast"]);
  expect(() => nameOf("Cargo")).toThrow("no name for the gate Cargo");
});

test("reads dependencies on gates of any package", () => {
  const code =
    "var gateDependencies = table{\n Anchors: {},\n Cargo: {Anchors, featuregate.Feature(client.Ballast)},\n}";
  expect(Object.fromEntries(readGateDependencies(code))).toEqual({ Anchors: [], Cargo: ["Anchors", "Ballast"] });
});
