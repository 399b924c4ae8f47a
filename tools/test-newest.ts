// The lock file pins the last Pulumi SDK that runs on Node.js 20. This tries the newest instead, in a copy.
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { copyCheckout } from "./checkout";
import { command } from "./command";

const SDKS = ["@pulumi/pulumi", "@pulumi/kubernetes", "@pulumi/command"];

command(async () => {
  const copy = mkdtempSync(join(tmpdir(), "plimsoll-newest-"));
  const npm = (...args: string[]) => {
    console.log(`\n==> npm ${args.join(" ")}`);
    execFileSync("npm", args, { cwd: copy, stdio: "inherit" });
  };
  try {
    await copyCheckout(copy);
    // On a Node.js that the newest SDK has dropped, --engine-strict stops here and names the one it needs.
    npm("install", "--save-dev", "--engine-strict", "--ignore-scripts", ...SDKS.map((name) => `${name}@latest`));
    npm("run", "build");
    npm("run", "typecheck");
    npm("test");
    npm("start");
    npm("ls", "--depth=0", ...SDKS);
    console.log(`Passed on Node.js ${process.version}.`);
  } finally {
    rmSync(copy, { recursive: true, force: true });
  }
});
