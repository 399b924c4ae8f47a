import { missingPrerequisitesOn } from "../../../../tools/nodes/prerequisites";

const suitable = { platform: "linux/x64", isRoot: true, hasTun: true, has: () => true };

it("finds nothing wrong with a suitable host", () => {
  expect(missingPrerequisitesOn(suitable)).toEqual([]);
});

it("names every obstacle at once, each with its fix", () => {
  const has = (command) => !["qemu-system-x86_64", "micromamba"].includes(command);
  expect(missingPrerequisitesOn({ ...suitable, isRoot: false, hasTun: false, has })).toEqual([
    expect.stringContaining("Run this as root"),
    expect.stringContaining("modprobe tun"),
    "There is no qemu-system-x86_64 on PATH. Run `apt-get install qemu-system-x86`.",
    expect.stringContaining("no micromamba on PATH"),
  ]);
});

it("suggests no package on a platform where none would help", () => {
  expect(missingPrerequisitesOn({ ...suitable, platform: "darwin/arm64", has: () => false })).toEqual([
    expect.stringContaining("This is darwin/arm64. Use a Linux x64 machine"),
  ]);
});
