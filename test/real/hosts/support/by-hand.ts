import { chmodSync, mkdirSync, symlinkSync } from "node:fs";
import { delimiter, dirname, join } from "node:path";
import { pathToFileURL } from "node:url";
import { checkout } from "../../../../tools/checkout";
import { writeFiles } from "../../../support/scratch";
import { entering } from "../../nodes/support/namespaces";
import { ADMIN_KUBECONFIG } from "./control-plane";
import { CONTROL_PLANE_HOST } from "./control-plane-host";

const PROGRAM = `import { lab, guest } from "./lab";

export const endpoint = lab.endpoint;
`;

const FACTS = `export const lab = require("../lab.json");
export const guest = (name: string) => require(\`../guests/\${name}/facts.json\`);
`;

const quoted = (word: string) => `'${word.replaceAll("'", "'\\''")}'`;

/** Gives a kept lab an `enter` script and a Pulumi project, and returns commands that use them. */
export function setUpForManualUse(folder: string, bin: string): string[] {
  const project = join(folder, "project");
  writeFiles(project, {
    "Pulumi.yaml": "name: lab\nruntime: nodejs\n",
    "package.json": JSON.stringify({ name: "lab" }),
    "tsconfig.json": JSON.stringify({ compilerOptions: { target: "es2023", module: "node20", strict: true } }),
    "index.ts": PROGRAM,
    "lab.ts": FACTS,
  });
  mkdirSync(join(project, "node_modules"));
  symlinkSync(checkout, join(project, "node_modules/plimsoll"));
  symlinkSync(join(checkout, "node_modules/@pulumi"), join(project, "node_modules/@pulumi"));
  mkdirSync(join(folder, "backend"));

  const script = (path: string, line: string) => {
    writeFiles(folder, { [path]: `#!/bin/sh\n${line}\n` });
    chmodSync(join(folder, path), 0o755);
  };
  const variables = Object.entries(environment(folder, bin)).map((entry) => entry.join("="));
  const nsenter = ["nsenter", ...entering(folder), ...variables].map(quoted).join(" ");
  script("enter", `[ $# -gt 0 ] || set -- bash\nexec ${nsenter} env --chdir="$PWD" "$@"`);
  const guest = `node --require ts-node/register/transpile-only ${quoted(require.resolve("./guest-command.ts"))}`;
  script("bin/guest", `cd ${quoted(checkout)} && exec ${guest} "$@"`);

  const enter = join(folder, "enter");
  return [
    `${enter} guest new node-1`,
    `${enter} guest --help`,
    `${enter} kubectl get nodes`,
    `${enter} ssh -F ${join(folder, CONTROL_PLANE_HOST, "ssh_config")} ${CONTROL_PLANE_HOST}`,
    `${enter} pulumi --cwd ${project} stack init lab`,
    `${enter} pulumi --cwd ${project} up    # after editing its index.ts, and \`npm run build\``,
  ];
}

function environment(folder: string, bin: string) {
  return {
    PATH: [join(folder, "bin"), bin, dirname(process.execPath), process.env.PATH].join(delimiter),
    KUBECONFIG: join(folder, ADMIN_KUBECONFIG),
    KUBECACHEDIR: join(folder, "cache"),
    PULUMI_HOME: join(folder, "pulumi-home"),
    PULUMI_BACKEND_URL: pathToFileURL(join(folder, "backend")).href,
    PULUMI_CONFIG_PASSPHRASE: "lab",
    PULUMI_SKIP_UPDATE_CHECK: "true",
    PULUMI_DISABLE_AUTOMATIC_PLUGIN_ACQUISITION: "true",
    PULUMI_NODEJS_TRANSPILE_ONLY: "true",
    PULUMI_DEV: "true",
  };
}
