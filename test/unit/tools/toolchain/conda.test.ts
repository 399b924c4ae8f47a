import { linkSync, mkdirSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { mustRun } from "../../../../tools/run";
import { cacheEntry, fillOnce } from "../../../../tools/toolchain/cache";
import { condaForge, condaForgeWithLibraries } from "../../../../tools/toolchain/conda";
import { Unavailable } from "../../../../tools/toolchain/source";
import { useSandbox } from "../sandbox";

const { path, script } = useSandbox();

function fill() {
  mkdirSync(path("entry"));
  return condaForge({ name: "helm", packageName: "kubernetes-helm", version: "4.2.0" }).fill(path("entry"), () => {});
}

it("keeps only the program, from conda-forge alone and at the pinned version", async () => {
  script(
    "bin/micromamba",
    `all="$*"; while [ "$1" != --prefix ]; do shift; done; /bin/mkdir -p "$2/bin"; echo "$all" > "$2/bin/helm"`,
  );
  await fill();
  expect(readdirSync(path("entry"))).toEqual(["helm"]);
  expect(readFileSync(path("entry/helm"), "utf8")).toMatch(
    /--override-channels --channel conda-forge .* kubernetes-helm==4\.2\.0$/m,
  );
});

it("says that micromamba is missing", async () => {
  await expect(fill()).rejects.toEqual(new Unavailable("conda-forge's build takes micromamba, which is not on PATH"));
});

it("passes on why micromamba failed", async () => {
  script("bin/micromamba", "echo 'no such package' >&2; exit 1");
  await expect(fill()).rejects.toThrow("could not get kubernetes-helm==4.2.0: no such package");
});

it("starts a program with libraries from the cache, wherever its script is linked", async () => {
  script(
    "bin/micromamba",
    `all="$*"; while [ "$1" != --prefix ]; do shift; done; /bin/mkdir -p "$2"; echo "$all" > "$2/asked"`,
  );
  const source = condaForgeWithLibraries({
    name: "nginx",
    version: "1.31.1",
    libraries: ["openssl"],
    command: '/bin/cat "$prefix/asked"',
  });
  const entry = cacheEntry(source.name, source.recipe());
  await fillOnce(entry, (folder) => source.fill(folder, () => {}));
  linkSync(join(entry, "nginx"), path("bin/nginx"));
  expect(await mustRun(path("bin/nginx"), [])).toMatch(/--channel conda-forge .* nginx==1\.31\.1 openssl$/m);
});
