import { cluster, plimsollCommand, run } from "../../support";

// KWOK reports no container's resources, so the test plays that part of the kubelet. test/real/nodes has a real one.

const NAMESPACE = "--namespace=resizing";
const SIZE = { requests: { cpu: "1", memory: "1Gi" }, limits: { cpu: "2", memory: "2Gi" } };

const resize = (...args) =>
  run(process.execPath, [plimsollCommand, "resize", NAMESPACE, `--kubeconfig=${cluster.kubeconfig}`, ...args]);

const podsOf = async (workload) => (await cluster.get("pods", NAMESPACE, `--selector=name=${workload}`)).items;

const sizesOf = async (workload) => (await podsOf(workload)).map(({ spec }) => spec.containers[0].resources);

async function report(pod, status) {
  const patch = `--patch=${JSON.stringify({ status })}`;
  expect(
    await cluster.kubectl(["patch", "pod", pod.metadata.name, NAMESPACE, "--subresource=status", patch]),
  ).toSucceed();
}

const enforcing = ({ spec, status }) => ({
  containerStatuses: [{ ...status.containerStatuses[0], resources: spec.containers[0].resources }],
});

async function deploy(name, replicas, selector = { name }) {
  const template = {
    metadata: { labels: { ...selector, name, "plimsoll/workload": name } },
    spec: { containers: [{ name: "app", image: "registry.example.com/api:1", resources: SIZE }] },
  };
  const spec = { replicas, selector: { matchLabels: selector }, template };
  await cluster.apply({ apiVersion: "apps/v1", kind: "Deployment", metadata: { name }, spec }, NAMESPACE);
  expect(await cluster.kubectl(["rollout", "status", `deployment/${name}`, NAMESPACE])).toSucceed();
  for (const pod of await podsOf(name)) await report(pod, enforcing(pod));
}

/** Runs the command, and reports the new size of each pod once it has been asked to change. */
async function withKubelet(workload, ...args) {
  const unanswered = new Map((await podsOf(workload)).map(({ metadata }) => [metadata.name, metadata.generation]));
  let result;
  void resize(`deployment/${workload}`, ...args).then((ended) => (result = ended));
  while (!result) {
    for (const pod of await podsOf(workload)) {
      const { name, generation } = pod.metadata;
      if (generation > Number(unanswered.get(name)) && unanswered.delete(name)) await report(pod, enforcing(pod));
    }
  }
  return result;
}

beforeAll(async () => {
  await cluster.kubectl(["create", "namespace", "resizing"]);
  await Promise.all([deploy("api", 2, { team: "risk" }), deploy("batch", 1, { team: "risk" }), deploy("fixed", 2)]);
});

test("it resizes the workload's own pods in place, and says what to write in the program", async () => {
  const uids = async () => (await podsOf("api")).map(({ metadata }) => metadata.uid);
  const before = await uids();
  const result = await withKubelet("api", "--cpu-request=1.5", "--cpu-limit=3");

  expect(result).toSucceed();
  expect(result.stdout).toContain("cpu request 1 → 1.5, cpu limit 2 → 3");
  expect(result.stdout.match(/resized, with no restart/g)).toHaveLength(2);
  expect(result.stdout).toContain("`container` of the HardenedWorkload api");
  expect(result.stdout).toContain('requests: { cpu: "1.5", memory: "1Gi" }, limits: { cpu: "3", memory: "2Gi" }');
  const resized = { requests: { cpu: "1500m", memory: "1Gi" }, limits: { cpu: "3", memory: "2Gi" } };
  expect(await sizesOf("api")).toEqual([resized, resized]);
  expect(await uids()).toEqual(before);
  expect(await sizesOf("batch")).toEqual([SIZE]);
});

test.each([
  [["--cpu-request=2", "--memory-request=2Gi"], 1, "keeps its quality-of-service class"],
  [["--cpu-request=3"], 1, "give a new limit too"],
  [["--cpu-request=100", "--cpu-limit=100"], 1, "larger node"],
  [["--cpu-limit=4", "--dry-run"], 0, "would allow it for 2 pods"],
])("%j changes nothing, and says why", async (args, exitCode, words) => {
  const result = await resize("deploy/fixed", ...args);
  expect(result).toMatchObject({ exitCode, stdout: expect.stringContaining(words) });
  expect(result.stdout).toContain("Nothing was changed");
  expect(await sizesOf("fixed")).toEqual([SIZE, SIZE]);
});

test("when a node has no room it stops, and gives that pod its old size back", async () => {
  // The status is set before the request, so that it cannot race a short timeout.
  for (const pod of await podsOf("fixed")) {
    const observedGeneration = pod.metadata.generation + 1;
    const deferred = { type: "PodResizePending", status: "True", reason: "Deferred", message: "Too full." };
    await report(pod, { conditions: [{ ...deferred, observedGeneration }] });
  }
  const result = await resize("deployment/fixed", "--cpu-request=2", "--timeout=1");
  expect(result).toMatchObject({ exitCode: 1, stdout: expect.stringContaining("no room for it now: Too full.") });
  expect(result.stdout).toContain("0 of 2 pods resized");
  expect(await sizesOf("fixed")).toEqual([SIZE, SIZE]);
});

test.each([
  [["deployment/nothing"], 'deployments.apps "nothing" not found'],
  [["deployment/api", "--container=ap"], 'Did you mean "app"?'],
])("%j is an error of usage", async (args, words) => {
  expect(await resize(...args, "--cpu-limit=4")).toMatchObject({ exitCode: 2, stderr: expect.stringContaining(words) });
});
