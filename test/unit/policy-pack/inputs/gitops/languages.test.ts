import { execFileSync } from "node:child_process";
import { glob } from "../../../../../lib/util/glob";
import { envsubst } from "../../../../../policy-pack/inputs/gitops/flux/envsubst";
import { addressOf } from "../../../../../policy-pack/inputs/gitops/repositories";
import { renderGoTemplate } from "../../../../../policy-pack/inputs/gitops/argo/go-template";

describe("Flux's variables", () => {
  const env = { A: "ab.cd/ab.Ef", B: "ABC", EMPTY: "" };
  const substitute = (text) => envsubst(text, (name) => (name === "SECRET" ? undefined : (env[name] ?? "")));

  test("give what Bash gives, where the two have the same syntax", () => {
    const expressions =
      `\${A} \${#A} \${A^} \${A^^} \${B,} \${B,,} \${A:3} \${A:3:2} \${A#*.} \${A##*.} \${A%.*} \${A%%.*} \${A#x}
      \${A/ab/x} \${A//ab/x} \${A/#ab/x} \${A/%Ef/x} \${A/\\//-} \${A/./} \${EMPTY:-x} \${A:-x} \${NONE:=a-\${B}} \${OTHER=x}`.split(
        /\s+/,
      );
    const script = expressions.map((expression) => `echo "${expression}"`).join("\n");
    const expected = execFileSync("bash", ["--norc", "-c", script], {
      env: { ...env, PATH: process.env.PATH },
      encoding: "utf8",
    });
    expect(expressions.map(substitute)).toEqual(expected.trimEnd().split("\n"));
  });

  test.each([
    ["$B $(B) $${B}", "$B $(B) ${B}"],
    ["${SECRET/./-}-${B}", "${SECRET}-ABC"],
    ["${A/ab/${SECRET}}", "${A}"],
    ["${EMPTY:-${SECRET}}", "${SECRET}"],
  ])("%s gives %s", (text, expected) => expect(substitute(text)).toBe(expected));

  test.each(["${", "${A", "${A B}", "${}", "${A:-".repeat(50)])("%s is refused", (text) => {
    expect(() => substitute(text)).toThrow("Flux cannot substitute");
  });
});

describe("Go templates", () => {
  test.each([
    ["{{ range .a }}{{ range $.a }}{{ range $.a }}{{ end }}{{ end }}{{ end }}"],
    ['{{ $x := "xx" }}{{ range .a }}{{ $x = print $x $x }}{{ end }}'],
  ])("%s meets a limit", (template) => {
    expect(() => renderGoTemplate(template, { a: Array(100).fill(1) })).toThrow(RangeError);
  });

  test.each(["{{ now }}", "{{ if .a }}", "{{ .a .b }}", "{{ $unset }}", "{{ .a", '{{ template "x" }}', "{{ .map }}"])(
    "%s is refused",
    (template) => {
      expect(() => renderGoTemplate(template, { a: 1, map: {} })).toThrow("does not evaluate");
    },
  );
});

test.each([
  ["https://github.com/Acme/Platform.git/", "git@github.com:acme/platform.git"],
  ["https://github.com/acme/platform", "git@github.com/acme/platform"],
  ["https://token@github.com/acme/platform", "ssh://git@ssh.github.com:443/acme/platform"],
  ["https://acme@dev.azure.com/acme/shop/_git/platform", "git@ssh.dev.azure.com:v3/acme/shop/platform"],
  ["https://git.example.com/scm/ops/platform.git", "ssh://git@git.example.com:7999/ops/platform.git"],
])("%s is the repository %s", (a, b) => {
  expect(addressOf(a)).toBe(addressOf(b));
  expect(addressOf(a)).not.toBe(addressOf(b.replace("platform", "platform-old")));
});

test.each([
  ["apps/*", {}, ["apps/a"], ["apps/a/b", "apps"]],
  ["apps/*", { crossesFolders: true }, ["apps/a/b"], ["other/apps/a"]],
  ["{a,b?}.[!x]ml", { hasAlternatives: true }, ["a.yml", "b1.yml"], ["a.xml", "a-yml"]],
  ["{a", { hasAlternatives: true }, [], ["a", "{a"]],
  [`${"*a".repeat(40)}b`, {}, [], ["a".repeat(200)]],
])("the glob %s with %j", (pattern, options, matching, others) => {
  expect([...matching, ...others].filter(glob(pattern, options))).toEqual(matching);
});
