import { readFileSync } from "node:fs";
import { join } from "node:path";
import Ajv from "ajv/dist/2020";
import addFormats from "ajv-formats";
import { load } from "js-yaml";
import { openProject } from "../../../../policy-pack/config/project";
import { checkout } from "../../../../tools/checkout";
import { folderWith } from "../../support/folder";

const open = (text) => openProject(folderWith({ "plimsoll.yaml": text }));
const EXCEPTION =
  "exceptions:\n  - rule: host-path\n    scope: { name: agent }\n    owner: platform\n    reason: It ships logs.\n    expires: 2027-06-30\n";
const matchesSchema = addFormats(new Ajv({ strict: false })).compile(
  JSON.parse(readFileSync(join(checkout, "plimsoll.schema.json"), "utf8")),
);

test("the example in the manual is read in full, and matches the JSON Schema", () => {
  const [, example] = /```yaml\n([^]*?)```/.exec(readFileSync(join(checkout, "docs/configuration.md"), "utf8"));
  const { settings, folder, staticPods } = open(example);
  expect(settings).toMatchObject({
    target: 37,
    profile: "regulated",
    podSecurity: "restricted",
    cluster: { version: 36, featureGates: { GenericWorkload: true } },
    images: {
      registries: ["registry.example.com"],
      signatures: [{ key: join(folder, "cosign.pub") }, { transparencyLog: true }],
    },
    exceptions: [{ rule: "host-path", expires: "2027-06-30" }],
  });
  expect(staticPods).toEqual([join(folder, "nodes/manifests")]);
  expect(matchesSchema(load(example)) || matchesSchema.errors).toBe(true);
});

test.each([
  ["target: 1.30", 30],
  ["target: 1.37", 37],
  ['target: "v1.36.3"', 36],
  ["# nothing yet\nexceptions:\n", undefined],
  ["addOns:\ngitops:\n", undefined],
  [Buffer.from("\uFEFFtarget: 1.35\r\n", "utf16le"), 35],
])("%j has the target %s", (text, target) => {
  expect(open(text).target).toBe(target);
});

test.each([
  ["target: 1.37\nprofil: regulated", /plimsoll\.yaml:2: "profil" is not a setting\. Did you mean "profile"\?/],
  ["pod-security: restricted", /Did you mean "podSecurity"/],
  ["colour: true", /"colour" is not a setting\. Use one of: .*target/],
  ["profile: regualted", /:1: profile: "regualted" is not allowed\. Did you mean "regulated"\?/],
  ["profile:", /profile: Use one of: default, regulated/],
  ["target: 1.29", /target: "1\.29" is not a Kubernetes version.*1\.30 to 1\.38/],
  ["cluster:\n  featureGates: [A]", /:2: cluster\.featureGates: It must be a map/],
  ["version: 2", /Upgrade Plimsoll/],
  ["- target", /It must be a map/],
  [EXCEPTION.replace("host-path", "hostpath"), /:2: exceptions\[0\]\.rule: .*Did you mean "host-path"/],
  [EXCEPTION.replace("{ name: agent }", "{}"), /:3: exceptions\[0\]\.scope: Give at least one/],
  [EXCEPTION.replace("2027-06-30", "30/06/2027"), /:6: exceptions\[0\]\.expires: Give a date as YYYY-MM-DD/],
  [
    EXCEPTION.replace(/ +(owner|reason|expires).*\n/g, ""),
    /owner: It is required\.\n.*reason: It is required\.\n.*expires: It is required/,
  ],
  ["images:\n  signatures:\n    - images: ['*']", /exactly one of key and keyless/],
])("%j is refused, by the JSON Schema too", (text, message) => {
  expect(() => open(text)).toThrow(message);
  expect(matchesSchema(load(text))).toBe(false);
});

test.each([
  ["profile: regulated\ntarget: 1.37\nprofile: default", /:3: this key is given twice/],
  ["target: 1.37\n---\nprofile: regulated", /:3: a second YAML document/],
  ["target: [", /not valid YAML/],
])("%j is refused", (text, message) => {
  expect(() => open(text)).toThrow(message);
});

test("the nearest file is used, but none from outside the repository", () => {
  const folder = folderWith({
    "plimsoll.yaml": "target: 1.35",
    "a/plimsoll.yml": "target: 1.36",
    "a/b/.keep": "",
    "c/.keep": "",
    "other/.git/HEAD": "",
  });
  expect(["a/b", "c", "other"].map((start) => openProject(join(folder, start)).target)).toEqual([36, 35, undefined]);
});
