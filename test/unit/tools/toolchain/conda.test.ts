import { mkdirSync, readdirSync, readFileSync } from "node:fs";
import { condaForge } from "../../../../tools/toolchain/conda";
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
