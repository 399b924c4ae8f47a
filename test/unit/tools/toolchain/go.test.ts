import { mkdirSync, readFileSync } from "node:fs";
import { goBuild, type GoBuild, type Patch } from "../../../../tools/toolchain/go";
import { useSandbox } from "../sandbox";

const sandbox = useSandbox();
const patch: Patch = {
  module: "example.com/lib@v1.0.0",
  sum: "h1:pinned",
  copyTo: "lib",
  edits: [{ file: "pkg/lib.go", from: "v4", to: "v6" }],
  copies: [{ from: "pkg/lib.go", to: "pkg/copy.go" }],
};

beforeEach(() => {
  sandbox.write("module/go.mod", "module example\n\ngo 1.26.0\n");
  sandbox.write("module/go.sum", "");
  sandbox.write("module/tool/main.go", "package main");
  sandbox.write("module-cache/pkg/lib.go", "import v4\n");
});

function tool(overrides: Partial<GoBuild> = {}, modulePatch?: Patch) {
  const module = { folder: sandbox.path("module"), patch: modulePatch };
  return goBuild({ name: "tool", module, main: "./tool", minutes: 1, ...overrides });
}

/** A `go` whose "build" is the patched copy's text, so that a test can see what would have been compiled. */
function installGo({
  version = "1.26.8",
  sum = patch.sum,
  build = 'read -r line < lib/pkg/copy.go; echo "$line" > "$2"',
}) {
  sandbox.script(
    "bin/go",
    `case $1 in
      env) echo go${version} ;;
      mod) echo '${JSON.stringify({ Dir: sandbox.path("module-cache"), Sum: sum })}' ;;
      list) printf 'first\\nsecond\\n' ;;
      build) while [ "$1" != -o ]; do shift; done; printf 'first\\n' >&2; ${build} ;;
    esac`,
  );
}

async function build(modulePatch?: Patch, progress = jest.fn()): Promise<string> {
  mkdirSync(sandbox.path("entry"));
  await tool({}, modulePatch).fill(sandbox.path("entry"), progress);
  return readFileSync(sandbox.path("entry/tool"), "utf8");
}

it("says which Go to install when there is none", async () => {
  await expect(build()).rejects.toThrow("there is no `go` on PATH. Install Go 1.26.0 or newer (https://go.dev/dl/)");
});

it("says so when Go is too old", async () => {
  installGo({ version: "1.9.7" });
  await expect(build()).rejects.toThrow("Go 1.9.7 is too old. Install Go 1.26.0 or newer");
});

it("builds from a patched copy, leaves the module cache alone, and counts packages", async () => {
  installGo({});
  const progress = jest.fn();
  expect(await build(patch, progress)).toBe("import v6\n");
  expect(readFileSync(sandbox.path("module-cache/pkg/lib.go"), "utf8")).toBe("import v4\n");
  expect(progress).toHaveBeenCalledWith("compiling, 1 of 2 packages");
});

it("refuses to patch a module whose hash is not the pinned one", async () => {
  installGo({ sum: "h1:other" });
  await expect(build(patch)).rejects.toThrow("has the hash h1:other, not the pinned h1:pinned");
});

it("refuses a patch that no longer applies", async () => {
  installGo({});
  sandbox.write("module-cache/pkg/lib.go", "import v5\n");
  await expect(build(patch)).rejects.toThrow("Expected `v4` once in pkg/lib.go");
});

it("shows the compiler's error without the list of packages", async () => {
  installGo({ build: "echo 'main.go:1: syntax error' >&2; exit 1" });
  await expect(build()).rejects.toThrow("go build failed:\nmain.go:1: syntax error");
});

describe("the recipe changes", () => {
  it.each(["go.mod", "go.sum", "tool/main.go"])("with %s", (file) => {
    const before = tool().recipe();
    sandbox.write(`module/${file}`, "changed");
    expect(tool().recipe()).not.toEqual(before);
  });

  it("with a linker variable or the patch", () => {
    expect(tool({ variables: { "main.version": "2" } }).recipe()).not.toEqual(tool().recipe());
    expect(tool({}, { ...patch, edits: [] }).recipe()).not.toEqual(tool({}, patch).recipe());
  });
});
