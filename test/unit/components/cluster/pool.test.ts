import * as pulumi from "@pulumi/pulumi";
import { createGroupContext } from "../../../../components/cluster/node-group/context";
import { inspect } from "../../../../components/cluster/node-group/inspection";
import { parseArguments } from "../../../../components/core/arguments/parse";
import { nodePoolArgs } from "../../../../components/cluster/pool/args";
import { adminTarget } from "../../../../components/cluster/steps/step";
import { NodePool } from "../../../../index";
import { findings, printedBy } from "../support/host-answers";
import { deploy, valueOf, type Json } from "../support/mocks";
import { fullPool, hostKey, hostsNamed, minimalPool } from "../support/node-examples";
import { valueIn } from "../support/payloads";

const pool = (args: Json, options = {}) =>
  deploy((opts) => new NodePool("pool", { ...minimalPool, ...args }, opts), options);
const printing = (answers: Record<string, string>) => ({ stdout: (name: string) => answers[name] ?? printedBy(name) });

describe("the order of steps", () => {
  const names = ["a", "b-new", "c", "d", "e-new", "f"];
  const joined = ["a", "c", "d", "f"];
  const runs: Json[] = [];
  beforeAll(async () => {
    const hosts = hostsNamed(...names.toReversed());
    for (const maxUnavailable of [1, 2]) runs[maxUnavailable] = await pool({ hosts, maxUnavailable });
  });

  test("nothing changes before the cluster and every host have been inspected", () => {
    const inspections = ["pool-cluster", ...names.map((name) => `pool:${name}:preflight`)];
    for (const step of runs[2].children.map((child: string) => child.replace("Command ", ""))) {
      expect(runs[2].before(step)).toEqual(inspections.includes(step) ? [] : expect.arrayContaining(inspections));
    }
  });

  test("a host is changed, given a token as late as can be, admitted and then measured", () => {
    const steps = ["preflight", "start", "resume", "invite", "finish", "admit", "report"].map(
      (step) => `pool:b-new:${step}`,
    );
    steps.slice(1).forEach((step, index) => expect(runs[1].before(step)).toContain(steps[index]));
    expect(runs[1].before("pool:b-new:admit")).toContain("pool-approver");
  });

  test.each([1, 2])("%i nodes can be out of service at once, and no more", (maxUnavailable) => {
    const waits = (later: string, earlier: string) =>
      runs[maxUnavailable].before(`pool:${later}:start`).includes(`pool:${earlier}:report`);
    let together: string[][] = [[]];
    for (const node of joined) {
      together = together.flatMap((set) =>
        set.some((earlier) => waits(node, earlier)) ? [set] : [set, [...set, node]],
      );
    }
    expect(Math.max(...together.map((set) => set.length))).toBe(maxUnavailable);
  });

  test("a host that is not a node yet waits for no other", () => {
    expect(runs[1].before("pool:e-new:start").filter((step: string) => step.endsWith(":start"))).toEqual([]);
  });

  test("nodes are removed last, and the pool's name and user data wait for that", async () => {
    const run = runs[2];
    expect(run.before("pool-roster")).toHaveLength(run.children.length - 1);
    expect(await run.labels(run.result.poolName)).toContain("Command pool-roster");
    expect(await run.labels(run.result.userData)).toContain("Command pool-roster");
  });
});

describe("a second update", () => {
  let first: Json;
  beforeAll(async () => (first = await pool({})));
  async function changedBy(args: Json, options = {}) {
    const run = await pool(args, options);
    const differs = (child: string) => JSON.stringify(run.inputsOf(child)) !== JSON.stringify(first.inputsOf(child));
    return {
      run,
      steps: first.children.filter(differs).map((child: string) => child.replace(/^Command pool(?::a)?./, "")),
    };
  }

  // Otherwise a host that was new when it was last inspected would be drained out of turn.
  const { labels, taints, maxUnavailable, maxRemovals, keepRemovedNodes, autoscaled, ...others } = fullPool;
  const { commonLabels, commonAnnotations, ...ofHosts } = others;
  const changes = {
    ...ofHosts,
    version: "1.37.3",
    auditd: false,
    hosts: { a: { ...minimalPool.hosts.a, nodeIp: "10.0.0.1" } },
  };
  test.each(Object.entries(changes))("inspects a host again before it applies a new %s", async (key, value) => {
    expect((await changedBy({ [key]: value })).steps).toContain("preflight");
  });

  test("puts common labels and annotations on the pool's ConfigMaps, and changes no host", async () => {
    const { run, steps } = await changedBy({ commonLabels: pulumi.output(commonLabels), commonAnnotations });
    expect(steps).toEqual(["roster", "admit"]);
    for (const json of [valueIn(run, "pool-roster", "roster.json"), valueIn(run, "pool:a:admit", "record.json")]) {
      expect(JSON.parse(json).metadata).toMatchObject({ labels: commonLabels, annotations: commonAnnotations });
    }
  });

  test("starts no change on a host for labels, taints, limits or other hosts", async () => {
    const hosts = hostsNamed("a", "b");
    const { steps } = await changedBy({
      hosts,
      labels,
      taints,
      maxUnavailable,
      maxRemovals,
      keepRemovedNodes,
      autoscaled: { ...autoscaled, zabbixKeyCommand: undefined },
    });
    expect(steps).toEqual(["roster", "admit", "finish"]);
  });

  test("runs every step of a host that was inspected again", async () => {
    const { steps } = await changedBy({}, printing({ "pool:a:preflight": findings("a").replace("run 1", "run 2") }));
    expect(steps).toEqual(["admit", "finish", "invite", "report", "resume", "start"]);
  });

  test("keeps a host's baseline for a new login, address or revision", async () => {
    const { run } = await changedBy({ ssh: fullPool.ssh, revision: "2", hosts: { a: { address: "other", hostKey } } });
    expect(valueIn(run, "pool:a:start", "baseline")).toBe(valueIn(first, "pool:a:start", "baseline"));
  });
});

test("a Node gets the pool's labels, its host's over those, and what preflight found", async () => {
  const warn = jest.spyOn(jest.requireActual("@pulumi/pulumi/log"), "warn").mockResolvedValue(undefined);
  const run = await pool(
    { labels: { tier: "gold", rack: "none" }, hosts: { a: { ...minimalPool.hosts.a, labels: { rack: "r1" } } } },
    printing({ "pool:a:preflight": findings("ip-10-20-1-1", { userNamespaces: false }) }),
  );
  expect(valueIn(run, "pool:a:admit", "labels")).toBe(
    "plimsoll/kubelet-version=1.37\nplimsoll/pool=pool\nplimsoll/user-namespaces=false\nrack=r1\ntier=gold\n",
  );
  expect(warn.mock.calls.map(([message]) => message)).toEqual([
    expect.stringContaining("Linux 6.3, and cannot start on a."),
  ]);
  warn.mockRestore();
  expect(await valueOf(run.result.nodes)).toEqual({
    a: {
      name: "ip-10-20-1-1",
      facts: { kernel: "6.12.0", cgroupVersion: 2, kubeletVersion: "1.37.2" },
      cis: expect.arrayContaining([expect.objectContaining({ id: "4.2.4", status: "pass" })]),
    },
  });
});

test("two hosts with one host name do not pass inspection", async () => {
  const inspectTwins = () => {
    const args = parseArguments("NodePool", "pool", nodePoolArgs, { ...minimalPool, hosts: hostsNamed("a", "b") });
    const parent = new pulumi.ComponentResource("test:index:Pool", "pool");
    const group = createGroupContext({
      name: "pool",
      args,
      admin: adminTarget(args.controlPlane, args.ssh),
      isControlPlane: false,
      parent,
    });
    return valueOf(inspect(group, {}).passed).catch(String);
  };
  const run = await deploy(inspectTwins, printing({ "pool:b:preflight": findings("a") }));
  expect(await run.result).toContain('The hosts a and b of "pool" would be one Node, a, so none was changed.');
});
