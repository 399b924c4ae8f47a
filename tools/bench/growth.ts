import { generateKeyPairSync } from "node:crypto";
import { readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { dump, load } from "js-yaml";
import { checkout, plimsollCommand } from "../checkout";
import { nestedBodies } from "./gateway/nested-bodies";
import { timed, describeGrowthTarget, type Candidate } from "./measure";
import { folderOf } from "./preview";

/** An input whose objects refer to each other, so that a quadratic algorithm would show in its time. */
interface Input {
  readonly name: string;
  /** The smaller of the two sizes that are timed. */
  readonly size: number;
  readonly files: (size: number) => Record<string, string>;
  readonly args: readonly string[];
  readonly expected: (size: number) => RegExp;
}

const times = <T>(count: number, make: (index: number) => T) => Array.from({ length: count }, (_, at) => make(at));
const documents = (objects: readonly object[]) => objects.map((object) => dump(object)).join("---\n");

const deployment = (namespace: string, pod = {}) => ({
  apiVersion: "apps/v1",
  kind: "Deployment",
  metadata: { name: "api", namespace },
  spec: {
    replicas: 3,
    selector: { matchLabels: { app: "api" } },
    template: {
      metadata: { labels: { app: "api" } },
      spec: { containers: [{ name: "api", image: "registry.example.com/api:1" }], ...pod },
    },
  },
});

function signer(index: number) {
  const { publicKey } = generateKeyPairSync("ec", { namedCurve: "P-256" });
  return { name: `Approver ${index}`, roles: ["approver"], key: publicKey.export({ type: "spki", format: "pem" }) };
}

const budget = (index: number) => ({
  apiVersion: "policy/v1",
  kind: "PodDisruptionBudget",
  metadata: { name: `budget-${index}`, namespace: "shop" },
  spec: { maxUnavailable: 1, selector: { matchLabels: { app: "api" } } },
});

const exception = (index: number) => ({
  rule: "pod-security",
  scope: { namespace: `team-${index}`, name: "api" },
  owner: "platform",
  reason: "It was there on adoption.",
  expires: "2099-12-31",
});

const claim = (index: number) => ({
  urn: `urn:pulumi:prod::app::kubernetes:core/v1:PersistentVolumeClaim::data-${index}`,
  type: "kubernetes:core/v1:PersistentVolumeClaim",
  custom: true,
  inputs: {
    apiVersion: "v1",
    kind: "PersistentVolumeClaim",
    metadata: { name: `data-${index}`, namespace: `team-${index % 100}` },
    spec: { storageClassName: "fast", resources: { requests: { storage: "10Gi" } } },
  },
});

const wideRole = (size: number) => ({
  apiVersion: "rbac.authorization.k8s.io/v1",
  kind: "ClusterRole",
  metadata: { name: "wide" },
  rules: [
    {
      apiGroups: times(size, (index) => `group${index}.example.com`),
      resources: times(size, (index) => `things${index}`),
      verbs: ["get", "list", "watch", "create", "update", "patch", "delete"],
    },
  ],
});

/** A record to verify, with the signers who signed it. */
const SAMPLE = join(checkout, "test/unit/operations/evidence/format-1");

function signersFile(size: number): string {
  const { signers } = load(readFileSync(join(SAMPLE, "signers.yaml"), "utf8")) as { signers: object[] };
  return dump({ signers: [...times(size - signers.length, signer), ...signers] });
}

const CHECK = ["check", "input.yaml", "--format=json"];

const INPUTS: readonly Input[] = [
  {
    name: "keys in a signers file",
    size: 400,
    files: (size) => ({ "signers.yaml": signersFile(size) }),
    args: ["evidence", "verify", "--signers=signers.yaml", `--record=${SAMPLE}/record`, "--format=json"],
    expected: () => /"intact": ?true/,
  },
  {
    name: "budgets on the same pods",
    size: 4000,
    files: (size) => ({ "input.yaml": documents([deployment("shop"), ...times(size, budget)]) }),
    args: CHECK,
    expected: (size) => new RegExp(`"rule":"drain-blocker"[^]*"objects":${size + 1},`),
  },
  {
    name: "exceptions with one name",
    size: 4000,
    files: (size) => ({
      "input.yaml": documents(times(size, (index) => deployment(`team-${index}`, { hostPID: true }))),
      "plimsoll.yaml": dump({ exceptions: times(size, exception) }),
    }),
    args: CHECK,
    expected: (size) => new RegExp(`"objects":${size},.*"blocking":0`),
  },
  {
    name: "claims in an exit plan",
    size: 10_000,
    files: (size) => ({ "state.json": JSON.stringify({ version: 3, deployment: { resources: times(size, claim) } }) }),
    args: ["exit-plan", "state.json", "--format=json"],
    expected: (size) => new RegExp(`data-${size - 1}"`),
  },
  {
    name: "groups and resources in a role",
    size: 150,
    files: (size) => ({ "input.yaml": documents([wideRole(size)]) }),
    args: ["baseline", "input.yaml"],
    expected: () => /^Wrote .* 1 role\./,
  },
];

export async function benchmarkGrowth(scratch: string): Promise<void> {
  for (const [index, input] of INPUTS.entries()) {
    const atSize = (size: number): Candidate => {
      const folder = folderOf(scratch, `growth-${index}-${size}`, input.files(size));
      function run() {
        rmSync(join(folder, "plimsoll.baseline.yaml"), { force: true });
        return timed(folder, [process.execPath, plimsollCommand, ...input.args], input.expected(size));
      }
      return { name: `${size.toLocaleString("en")} ${input.name}`, runs: 3, run };
    };
    await describeGrowthTarget(atSize, input.size);
  }
  await nestedBodies(scratch);
}
