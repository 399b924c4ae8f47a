import { readFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { stateNamespaceOf } from "../../lib/contracts/trust-domain";
import type { PodCertificateRequest } from "../../services/signer/api/objects";
import { Admin } from "../../test/support/admin";
import { stopServers } from "../../test/support/processes";
import { Replica } from "../../test/support/replica";
import { inParallel, Tenant } from "../../test/e2e/signer/support/tenant";
import { until } from "../../test/support/until";
import { startControlPlane } from "../../test/support/control-plane";
import { files } from "../../test/support/control-plane/options";
import { checkout } from "../checkout";
import { LocalStack } from "../local-stack";
import { toolchain } from "../toolchain";
import { measureAll, describeTarget, type Candidate, type Sample } from "./measure";
import { folderOf, PLAIN_JAVASCRIPT } from "./preview";

const REQUESTS = 1000;
const NODES = 10;
const RUNS = 9;
const DOMAIN = "bench.example.com";
const SIGNER = { name: "identity-signer", namespace: stateNamespaceOf(DOMAIN) };
const GIVE_UP_AFTER = 120_000;

interface Request extends PodCertificateRequest {
  readonly status: { readonly conditions?: readonly unknown[]; readonly certificateChain?: string };
}

/** As when a pool's kubelets restart, and every pod asks at once. */
export async function benchmarkSigner(scratch: string): Promise<void> {
  const controlPlane = await startControlPlane({
    nodeZones: Array<string>(NODES).fill("zone-a"),
    apiServerFlags: ["--delete-collection-workers=8"],
  });
  try {
    await deploy(scratch, join(controlPlane.folder, files.directKubeconfig));
    await measure(new Admin(controlPlane.folder));
  } finally {
    await stopServers();
    await controlPlane.stop();
  }
}

async function measure(admin: Admin): Promise<void> {
  const tenant = await Tenant.create(admin, "bench", DOMAIN);
  const pods = await runningPods(admin, tenant);
  const startReplica = await Replica.prepare(admin, SIGNER);
  const asSigner = { authorization: `Bearer ${await admin.tokenOf(SIGNER.namespace, SIGNER.name)}` };
  let lastAnswer: Request["status"] | undefined;

  let replicas: Replica[] = [];
  const signal = (name: NodeJS.Signals) => replicas.forEach(({ process }) => process.kill(name));

  const answering = (name: string, answer: (pending: Request[]) => Promise<Sample>): Candidate => ({
    name,
    runs: RUNS,
    async run() {
      await admin.delete(tenant.requests);
      // The replicas are paused, so that every request is pending when the clock starts.
      signal("SIGSTOP");
      const sample = await answer(await inParallel<unknown, Request>(pods, (pod) => tenant.request(pod)));
      const { items } = await admin.get<{ items: Request[] }>(tenant.requests);
      const issued = items.filter(({ status }) => status.certificateChain);
      if (issued.length !== REQUESTS) throw new Error(`With ${name}, only ${issued.length} requests were issued.`);
      lastAnswer = issued[0]?.status;
      return sample;
    },
  });

  const { starting, signer, bare } = await measureAll({
    starting: answering("two replicas, from their start", () =>
      drain(() => (replicas = [startReplica(), startReplica()])),
    ),
    signer: answering("two replicas that were running", async () => {
      const sample = await drain(() => {
        signal("SIGCONT");
        return replicas;
      });
      await stopServers();
      replicas = [];
      return sample;
    }),
    // The requests share a key, so the API server takes one certificate as the answer to them all.
    bare: answering("bare status writes, signed beforehand", async (pending) => {
      const started = performance.now();
      await inParallel(pending, (request) =>
        admin.call(
          "PUT",
          `${tenant.requests}/${request.metadata.name}/status`,
          { ...request, status: lastAnswer },
          asSigner,
        ),
      );
      return { seconds: (performance.now() - started) / 1000 };
    }),
  });
  const rateOf = ({ seconds }: Sample) => (REQUESTS / seconds).toFixed(0);
  console.log(`  ${rateOf(signer)} certificates a second, beside ${rateOf(bare)} bare writes`);
  describeTarget(`time for ${REQUESTS} requests`, starting.seconds, 30, " s");
  describeTarget("a replica's memory", signer.megabytes ?? NaN, 200, " MB");
  describeTarget("time against bare writes", signer.seconds / bare.seconds, 2);
}

/** From setting the replicas going until they know of no pending request. */
async function drain(setGoing: () => Replica[]): Promise<Sample> {
  const started = performance.now();
  const replicas = setGoing();
  let signed = 0;
  const count = (text: string) => (signed += text.split("certificate-signed").length - 1);
  for (const { process } of replicas) process.stdout.on("data", count);
  // Scraping costs the signer time, so that waits until the logs are long enough.
  const isDone = async () => signed >= REQUESTS && (await replicas[0]?.metric("oldest_pending_seconds")) === 0;
  while (!(await isDone()) && performance.now() - started < GIVE_UP_AFTER) await sleep(20);
  const seconds = (performance.now() - started) / 1000;
  for (const { process } of replicas) process.stdout.off("data", count);
  return { seconds, megabytes: Math.max(...replicas.map(peakMegabytesOf)) };
}

function peakMegabytesOf({ process }: Replica): number {
  const status = readFileSync(`/proc/${String(process.pid)}/status`, "utf8");
  return Number(/^VmHWM:\s*(\d+) kB/m.exec(status)?.[1]) / 1024;
}

/** Returns once they have started, so that the control plane is otherwise idle. */
async function runningPods(admin: Admin, tenant: Tenant): Promise<unknown[]> {
  const labels = { app: "api" };
  await tenant.service("api", { selector: labels });
  const nodes = Array.from({ length: REQUESTS }, (_, index) => `node-${(index % NODES) + 1}`);
  const pods = await inParallel(nodes, (nodeName): Promise<unknown> => tenant.pod({ labels }, { nodeName }));
  await until(async () => {
    const waiting = `/api/v1/namespaces/${tenant.namespace}/pods?fieldSelector=status.phase!=Running&limit=1`;
    if ((await admin.get<{ items: unknown[] }>(waiting)).items.length > 0) throw new Error("Not all pods started.");
  });
  return pods;
}

async function deploy(scratch: string, kubeconfig: string): Promise<void> {
  const stack = await LocalStack.open({
    project: folderOf(scratch, "trust-domain", {
      "Pulumi.yaml": `name: bench\n${PLAIN_JAVASCRIPT}`,
      "index.js": `new (require(${JSON.stringify(checkout)}).TrustDomain)("identity", { domain: "${DOMAIN}" });`,
    }),
    home: join(scratch, "trust-domain-home"),
    bin: await toolchain(["pulumi", "pulumi-language-nodejs", "pulumi-resource-kubernetes"]),
    stack: "bench",
    destination: { kubeconfig },
    passphrase: "bench",
  });
  const { exitCode, output } = await stack.operate(["up", "--yes", "--skip-preview", "--non-interactive"]);
  if (exitCode !== 0) throw new Error(`The TrustDomain did not go up:\n${output}`);
}
