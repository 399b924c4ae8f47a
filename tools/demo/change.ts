import { generateKeyPairSync } from "node:crypto";
import { existsSync, mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { dump } from "js-yaml";
import { connect } from "../../lib/client/kubeconfig";
import { versionOf } from "../../lib/client/discovery";
import { DEFAULT_MINOR, formatMinor } from "../../lib/kubernetes/version";
import type { LocalStack } from "../local-stack";
import type { Result } from "../run";
import type { ChosenCluster } from "./kubeconfig";
import { typed } from "./narrate";
import { reportFile, STACK } from "./workspace";

const ROLES = { requester: ["requester", "operator"], approver: ["approver"] };
const NOT_THE_NODES = { waived: "This change does not touch the nodes." };

/** Takes the stack through a plan, an approval, the update and, given a cluster, a verification. Then writes the report. */
export async function recordedChange(stack: LocalStack, home: string, cluster?: ChosenCluster): Promise<void> {
  const env = {
    PLIMSOLL_RECORD: join(home, "evidence"),
    PLIMSOLL_PLANS: join(home, "plans"),
    PLIMSOLL_SIGNERS: makeSigners(home),
  };
  const settings = `--config-file=${stack.settingsFile}`;
  const where = cluster ? `--kubeconfig=${cluster.kubeconfig}` : "--no-cluster";
  async function step(who: keyof typeof ROLES, shown: string, args: string[], onOutput?: (text: string) => void) {
    typed(`plimsoll ${shown}`);
    return stack.plimsoll([...shown.split(" ").slice(0, 2), ...args], {
      env: { ...env, PLIMSOLL_KEY: join(home, `${who}.key`) },
      onOutput,
    });
  }
  function shown({ exitCode, stdout, stderr }: Result, worst = 0): string {
    if (exitCode > worst) throw new Error(`The reference stack did not go up.\n${stderr}`);
    console.log(stdout.replace(/^(?:.*record's head|An approver reads).*\n/gm, "").trimEnd(), "\n");
    return stdout;
  }

  const changeFile = await describeChange(stack, home, cluster);
  const planned = shown(
    await step("requester", "upgrade plan change.yaml", [changeFile, `--stack=${STACK}`, settings, where]),
  );
  const wholeId = /\b[0-9a-f]{64}\b/.exec(planned)?.[0] ?? "";
  const id = wholeId.slice(0, 12);
  shown(await step("approver", `upgrade approve ${wholeId}`, [wholeId]));
  const applied = await step("requester", `upgrade apply ${id}`, [id, settings], fromTheUpdateOn());
  shown({ ...applied, stdout: "" });
  // The report shows the result of the verification.
  if (cluster) shown(await step("requester", `upgrade verify ${id}`, [id, where, "--wait=60"]), 1);
  shown(await step("requester", "evidence report", [`--output=${reportFile}`]));
}

/** The preview before it would only say everything twice. */
function fromTheUpdateOn(): (text: string) => void {
  let hasBegun = false;
  return (text) => {
    const start = hasBegun ? 0 : text.indexOf("Updating (");
    if ((hasBegun = start >= 0)) process.stdout.write(text.slice(start));
  };
}

/** Two keys that stand for two people. Returns the signers file. */
function makeSigners(home: string): string {
  const file = join(home, "signers.yaml");
  if (existsSync(file)) return file;
  mkdirSync(home, { recursive: true });
  const signers = Object.entries(ROLES).map(([who, roles]) => {
    const { publicKey, privateKey } = generateKeyPairSync("ec", { namedCurve: "P-256" });
    writeFileSync(join(home, `${who}.key`), privateKey.export({ type: "pkcs8", format: "pem" }), { mode: 0o600 });
    return { name: `Demo ${who}`, roles, key: publicKey.export({ type: "spki", format: "pem" }) };
  });
  writeFileSync(file, dump({ signers }));
  return file;
}

/** The cluster keeps its version. */
async function describeChange(stack: LocalStack, home: string, cluster?: ChosenCluster): Promise<string> {
  const minor = cluster ? await versionOf(await connect(cluster)) : DEFAULT_MINOR;
  if (minor > DEFAULT_MINOR) await stack.setConfig({ "plimsoll:target": formatMinor(minor) });
  const change = {
    title: cluster ? "Deploy the reference platform" : "Render the reference platform",
    purpose:
      "Shows what a change leaves behind. Both of its keys were made by the demo, so its approval is no real one.",
    version: formatMinor(minor),
    rollback: {
      owner: "Whoever ran the demo",
      procedure: cluster ? "Run npm start with the same kubeconfig and --destroy." : "Delete .plimsoll/rendered.",
      criteria: Object.fromEntries(
        ["kubelet-versions", "cgroup-v2", "proxy-mode", "metrics-api"].map((check) => [check, NOT_THE_NODES]),
      ),
    },
  };
  writeFileSync(join(home, "change.yaml"), dump(change, { noRefs: true }));
  return join(home, "change.yaml");
}
