import { mkdirSync, readdirSync, readFileSync } from "node:fs";
import { debianPackage } from "../../../../tools/toolchain/debian";
import { Unavailable } from "../../../../tools/toolchain/source";
import { useSandbox } from "../sandbox";

const { path, script } = useSandbox();

function fill() {
  mkdirSync(path("entry"));
  return debianPackage({ name: "busybox" }).fill(path("entry"), () => {});
}

it.each(["bin", "usr/bin"])("keeps only the program, which the package has in /%s", async (bin) => {
  script("bin/apt-get", `case "$*" in *"download busybox") : > busybox_1.deb ;; esac`);
  script("bin/dpkg-deb", `/bin/mkdir -p "$3/${bin}"; echo "from $2" > "$3/${bin}/busybox"`);
  await fill();
  expect(readdirSync(path("entry"))).toEqual(["busybox"]);
  expect(readFileSync(path("entry/busybox"), "utf8")).toBe("from busybox_1.deb\n");
});

it("says that apt is missing", async () => {
  await expect(fill()).rejects.toEqual(new Unavailable("Debian's build takes apt-get, which is not on PATH"));
});

it("passes on why apt failed", async () => {
  script("bin/apt-get", "echo 'no such package' >&2; exit 100");
  await expect(fill()).rejects.toThrow("apt-get could not get busybox: no such package");
});
