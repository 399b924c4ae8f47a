import { readdirSync } from "node:fs";
import { join } from "node:path";
import { filesFor, payloadOf } from "../../../../components/cluster/steps/payload";

const valuesOf = (values) => Object.entries(filesFor("lib.sh", values)).filter(([path]) => path.startsWith("values/"));

test("a script travels with those that it needs, however indirectly, and no others", () => {
  expect(Object.keys(filesFor("cluster/invite.sh", {})).sort()).toEqual(
    ["cluster/admin", "cluster/invite", "cluster/node", "cluster/token", "lib"].map((name) => `scripts/${name}.sh`),
  );
});

test("every file that a script mentions exists", () => {
  const folder = join(__dirname, "../../../../components/cluster/scripts");
  const scripts = readdirSync(folder, { recursive: true, encoding: "utf8" }).filter((path) => path.endsWith(".sh"));
  expect(scripts).toContain("host/start.sh");
  for (const script of scripts) expect(() => filesFor(script, {})).not.toThrow();
});

test("a value becomes a file, unless it is false or left out", () => {
  expect(valuesOf({ text: "", zero: 0, on: true, off: false, absent: undefined, list: ["a", ""], none: [] })).toEqual([
    ["values/text", ""],
    ["values/zero", "0"],
    ["values/on", "true"],
    ["values/list", "a\n\n"],
    ["values/none", ""],
  ]);
});

test.each(["../lib.sh", "a/../../b", "/etc/passwd", "a b", "a\nend", "-rf", ""])("%j cannot name a value", (name) => {
  expect(() => valuesOf({ [name]: "text" })).toThrow("cannot name a value");
});

test("what a shell would change is refused, and not quoted", () => {
  expect(() => valuesOf({ key: "se\0cret" })).toThrow(
    /^The value key holds a NUL character, which a shell cannot carry.$/,
  );
  expect(() => valuesOf({ keys: ["se\ncret"] })).toThrow(/^An item of keys holds a line break.$/);
});

test("the order of values does not change the payload, which would run the step again", () => {
  expect(payloadOf(filesFor("lib.sh", { a: 1, b: 2 }))).toBe(payloadOf(filesFor("lib.sh", { b: 2, a: 1 })));
});
