import { cpSync, readdirSync, statSync } from "node:fs";
import { dirname } from "node:path";
import * as pulumi from "@pulumi/pulumi";
import { load } from "js-yaml";
import { configureApiServers, preflight, snapshotEtcd } from "../../../components/cluster/control-plane/steps";
import { encryptionValues } from "../../../components/cluster/control-plane/values";
import { runStep } from "../../../components/cluster/steps/step";
import { until } from "../../support/until";
import type { Json } from "../../support";
import { controlPlaneOf, newKey } from "../../unit/components/support/control-plane-examples";
import { Engine, Sandbox } from "./support";
import { KubeadmCluster, mustRun, SYSTEMD_RUN } from "./support/kubeadm-cluster";

// The tests run in order: two API servers that were given a key by hand are adopted, rotated, misconfigured and restored.

const HOSTS = ["a", "b"];
const MANIFEST = "/etc/kubernetes/manifests/kube-apiserver.yaml";
const SETTINGS = "/etc/kubernetes/plimsoll-apiserver";
const [legacy, next] = [newKey("legacy"), newKey("2027-01")];
const resources = ["secrets", "configmaps"];
const rotating = { audit: {}, encryption: { keys: [next, { name: "legacy" }], resources, readUnencrypted: true } };
const rotated = { audit: {}, encryption: { keys: [next], resources } };

const handMade = `
apiVersion: apiserver.config.k8s.io/v1
kind: EncryptionConfiguration
resources:
  - resources: [secrets]
    providers:
      - aescbc:
          keys:
            - name: legacy
              secret: ${legacy.secret}
      - identity: {}
`;

const cluster = new KubeadmCluster();
const engine = new Engine(cluster.hosts);
let printed = "";
let snapshot: string;

async function up<T>(program: () => T, stack = new Engine(engine.hosts)) {
  const update = await stack.up(program);
  printed += update.steps.map(({ output }) => output).join("");
  return update;
}
const configure = (args: Json) => up(() => configureApiServers("cp", controlPlaneOf(HOSTS, args), {}), engine);
const restarts = () => HOSTS.map((host) => cluster.apiServers[host].revisions - 1);
const kubeadmConfig = () =>
  cluster.kubectl("get cm kubeadm-config -n kube-system -o jsonpath={.data.ClusterConfiguration}");

/** Runs one phase on the first host out of turn, as if Pulumi wrongly remembered the earlier ones as done. */
const outOfTurn = (phase: string, args: Json) =>
  up(() => {
    const { hosts, ssh, encryption } = controlPlaneOf(HOSTS, args);
    const values = { ...encryptionValues(encryption!), timeout: 120 };
    runStep(phase, { on: { host: hosts.a, ssh }, script: `control-plane/${phase}.sh`, values }, {});
  });

async function withKubeadmConfig<T>(edit: (config: Json) => void, action: () => Promise<T>): Promise<T> {
  const put = (text: string) => {
    const patch = JSON.stringify({ data: { ClusterConfiguration: text } });
    cluster.first.write({ "/tmp/patch.json": patch });
    return cluster.kubectl("patch cm kubeadm-config -n kube-system --patch-file=/tmp/patch.json");
  };
  const original = await kubeadmConfig();
  const edited = load(original);
  edit(edited);
  await put(JSON.stringify(edited));
  return action().finally(() => put(original));
}

beforeAll(async () => {
  await cluster.start({
    hosts: HOSTS,
    files: { "/srv/keys/config.yaml": handMade },
    apiServer: {
      extraArgs: [
        { name: "encryption-provider-config", value: "/etc/kubernetes/enc/config.yaml" },
        { name: "profiling", value: "false" },
      ],
      extraVolumes: [{ name: "enc", hostPath: "/srv/keys", mountPath: "/etc/kubernetes/enc", readOnly: true }],
    },
  });
  for (const name of ["one", "two"]) await cluster.kubectl(`create secret generic ${name} --from-literal=is=${name}`);
});
afterAll(() => cluster.stop());

describe("preflight", () => {
  const check = (hosts: string[], versions: string[]) => up(() => preflight("cp", controlPlaneOf(hosts), versions, {}));

  it("finds each host's Node, and skips versions that the cluster is past", async () => {
    const update = await check(HOSTS, ["1.35.4", "1.36.3", "1.37.0", "1.38.0"]);
    expect(update).toSucceed();
    expect(update.steps.map(({ stdout }) => stdout.split(" ")[0])).toEqual(["b", "a"]);
  });

  it("names every obstacle at once", async () => {
    cluster.first.standIn("df", "echo Avail; echo 5");
    const { output } = await withKubeadmConfig(
      (config) => delete config.apiServer,
      () => check(["a"], ["1.39.1"]),
    );
    cluster.first.standIn("df", 'exec /usr/bin/df "$@"');
    expect(output.split("\n").filter((line) => line.startsWith("  - "))).toEqual([
      expect.stringMatching(/cannot go from 1\.37\.\d+ to 1\.39\.1/),
      expect.stringContaining("leaves out the control-plane Node b"),
      expect.stringContaining("would drop --encryption-provider-config=/etc/kubernetes/enc/config.yaml"),
      expect.stringContaining("mount of /srv/keys at /etc/kubernetes/enc"),
      expect.stringContaining("where 5 MiB are free"),
    ]);
  });

  it("refuses a lower version, and one machine under two names", async () => {
    engine.hosts.twin = cluster.hosts.b;
    expect((await check([...HOSTS, "twin"], [])).output).toContain("hosts.twin and hosts.b are the same machine");
    delete engine.hosts.twin;
    expect((await check(["a"], ["1.36.3"])).output).toContain("cannot go back to 1.36.3");
  });

  it("refuses a host that is no control plane", async () => {
    const plain = await Sandbox.start();
    const { output } = await new Engine({ plain }).up(() => preflight("cp", controlPlaneOf(["plain"]), [], {}));
    await plain.stop();
    expect(output).toContain(`not a kubeadm control-plane host: it has no ${MANIFEST}`);
    expect(output).toContain("It has no kubeadm");
  });
});

describe("the snapshot before an upgrade", () => {
  const take = (version: string, args = {}) =>
    up(() => snapshotEtcd("snapshot", controlPlaneOf(HOSTS, args), version, {}));

  it("is not taken if the cluster is there already", async () => {
    expect((await take("1.37.0")).steps).toMatchObject([{ exitCode: 0, output: "" }]);
    expect(cluster.first.has("/var/backups")).toBe(false);
  });

  it("is refused for an external etcd, unless the user takes it", async () => {
    const [refused, allowed] = await withKubeadmConfig(
      (config) => (config.etcd = { external: { endpoints: ["https://etcd.example.com:2379"] } }),
      async () => [await take("1.38.0"), await take("1.38.0", { etcdSnapshots: { takenElsewhere: true } })],
    );
    expect(refused).toMatchObject({ exitCode: 1, output: expect.stringContaining("set etcdSnapshots.takenElsewhere") });
    expect(allowed.steps).toMatchObject([{ exitCode: 0, output: "" }]);
  });

  it("is root's alone, has a checksum, and holds no key", async () => {
    const update = await take("1.38.0");
    expect(update).toSucceed();
    expect(update.steps[0].stdout).toMatch(/^\/var\/backups\/etcd\/\d{8}T\d{6}Z-v1\.37\.\d+\/snapshot\.db\n$/);
    snapshot = dirname(update.steps[0].stdout);
    expect(statSync(cluster.first.path(snapshot)).mode & 0o777).toBe(0o700);
    expect(await mustRun(cluster.first, `cd ${snapshot} && sha256sum --check SHA256SUMS`)).toContain("snapshot.db: OK");
    expect((await cluster.first.run(`grep -rlFf - ${snapshot}`, legacy.secret)).exitCode).toBe(1);
  });
});

describe("a rotation", () => {
  // Writes a Secret through each server in turn, and reads every Secret through the other.
  const probe = () => {
    const [a, b] = HOSTS.map((host) => cluster.endpoints[host]);
    return cluster.first.run(`
      on() { /programs/kubectl --kubeconfig=/etc/kubernetes/super-admin.conf --server=https://$1 "\${@:2}"; }
      until [[ -e /tmp/enough ]]; do
        for pair in "${a} ${b}" "${b} ${a}"; do
          on \${pair% *} annotate --overwrite secret one at=$RANDOM >/dev/null
          on \${pair#* } get secrets one two --output=jsonpath="\${pair#* } {.items[*].data.is}{'\\n'}"
          /bin/sleep 1
        done
      done`);
  };
  let probing: ReturnType<typeof probe>;

  it("is refused, before any restart, if it would lose data", async () => {
    const keys = [next, { ...newKey("legacy"), provider: "aescbc" }, { name: "lost" }];
    const { output } = await configure({ encryption: { keys, resources: ["secret"] } });
    expect(output).toContain('has had a key "legacy" with another secret');
    expect(output).toContain('"lost" is listed without a secret');
    expect(output).toContain("The cluster encrypts secrets, which could no longer be read");
    expect(output).toContain("names secret, which the cluster does not serve");

    expect((await configure(rotated)).output).toContain('The key "legacy" cannot be dropped yet');
    expect(restarts()).toEqual([0, 0]);
  });

  it("lets no server write with the new key until all can read it", async () => {
    probing = probe();
    cluster.hosts.b.standIn("systemd-run", "exit 1");
    const before = await kubeadmConfig();
    expect((await configure(rotating)).steps).toMatchObject([{ exitCode: 0 }, { name: "cp-b-configure", exitCode: 1 }]);

    expect((await outOfTurn("promote-key", rotating)).output).toContain("on b is not seen to read configmaps with");
    expect(restarts()).toEqual([1, 0]);
    expect(await kubeadmConfig()).toBe(before);
  });

  it("drops nothing until all servers write with the new key", async () => {
    cluster.hosts.b.standIn("systemd-run", `[[ ! -e /tmp/once ]] && touch /tmp/once || exit 1\n${SYSTEMD_RUN}`);
    expect((await configure(rotating)).steps.at(-1)).toMatchObject({ name: "cp-b-promote-key", exitCode: 1 });

    expect((await outOfTurn("drop-keys", rotated)).output).toContain("on b is not seen to write configmaps with");
    expect((await configure(rotated)).output).toContain('The key "legacy" cannot be dropped yet');
    expect(restarts()).toEqual([2, 1]);
  });

  it("resumes, and leaves every value in etcd under the new key", async () => {
    cluster.hosts.b.standIn("systemd-run", SYSTEMD_RUN);
    cluster.startControllerManager();
    // The controller waits for a watch event of each resource, which a quiet cluster sends only once a minute.
    const traffic = setInterval(
      () =>
        void cluster.kubectl(`annotate --overwrite cm kubeadm-config -n kube-system at=${Date.now()}`).catch(() => ""),
      1500,
    );
    expect(await configure(rotating).finally(() => clearInterval(traffic))).toSucceed();

    for (const resource of resources) {
      expect(await cluster.ciphersOf(resource)).toEqual(["k8s:enc:secretbox:v1:2027-01"]);
    }
    const migrated = await cluster.kubectl("get storageversionmigrations -o jsonpath={..spec.resource.resource}");
    expect(migrated).toBe("configmaps secrets");
    expect(restarts()).toEqual([2, 2]);
  });

  it("then drops the old key, and keeps it for old snapshots", async () => {
    const update = await configure(rotated);
    expect(update).toSucceed();
    const [, kept] = /No longer in use: legacy\. .* kept in (\S+\.yaml)/.exec(update.output)!;
    for (const host of HOSTS.map((name) => cluster.hosts[name])) {
      expect(host.read(`${SETTINGS}/encryption.yaml`)).not.toMatch(/legacy|identity/);
      expect(host.read(kept)).toContain(legacy.secret);
      expect([kept, `${SETTINGS}/encryption.yaml`].map((path) => statSync(host.path(path)).mode & 0o777)).toEqual([
        0o600, 0o600,
      ]);
    }
  });

  it("never left a Secret unreadable on either server", async () => {
    cluster.first.write({ "/tmp/enough": "" });
    const { stdout, stderr } = await probing;
    const expected = HOSTS.map((host) => `${cluster.endpoints[host]} ${btoa("one")} ${btoa("two")}`);
    expect(stdout.split("\n")).toEqual(expect.arrayContaining(expected));
    // A server that is restarting may not answer. One that cannot decrypt answers with an internal error.
    expect(stderr).not.toMatch(/Internal ?error|no matching|decrypt|transform/i);
    for (const host of HOSTS) {
      const read = `--server=https://${cluster.endpoints[host]} get secrets one two -o jsonpath={..data.is}`;
      expect(await cluster.kubectl(read)).toBe(`${btoa("one")} ${btoa("two")}`);
    }
  });
});

describe("the settings", () => {
  it("are in the manifest that kubeadm writes from its ClusterConfiguration, as in an upgrade", async () => {
    const host = cluster.first;
    const init = host.read("/root/kubeadm.yaml").split("\n")[0];
    host.write({ "/tmp/next.yaml": `${init}\n---\n${await kubeadmConfig()}` });
    const dryRun =
      "KUBEADM_INIT_DRYRUN_DIR=/tmp kubeadm init phase control-plane apiserver --config=/tmp/next.yaml --dry-run";
    await mustRun(host, dryRun);
    const comparablePartsOf = (manifest: string) => {
      const { containers, volumes } = (load(manifest) as Json).spec;
      const mounts = containers[0].volumeMounts.map((mount: Json) => ({ readOnly: false, ...mount }));
      return [containers[0].command, mounts, volumes].map((list) => new Set(list));
    };
    expect(comparablePartsOf(await mustRun(host, "cat $(find /tmp -name kube-apiserver.yaml)"))).toEqual(
      comparablePartsOf(host.read(MANIFEST)),
    );
    expect(host.read(MANIFEST)).toContain("--profiling=false");
  });

  it("put changes on record, and Secrets without their content", async () => {
    await cluster.kubectl("create role audited --verb=get --resource=pods");
    await cluster.kubectl("create secret generic audited --from-literal=is=confidential");
    const log = () => cluster.first.read("/var/log/kubernetes/audit/audit.log");
    await until(() => {
      const events = log()
        .trim()
        .split("\n")
        .map((line) => JSON.parse(line));
      const ours = events.filter(({ objectRef }) => objectRef?.name === "audited");
      expect(ours.map(({ objectRef, level }) => `${objectRef.resource} ${level}`)).toEqual([
        "roles RequestResponse",
        "secrets Metadata",
      ]);
    });
    expect(log()).not.toContain(btoa("confidential"));
  });

  it("restart nothing when every step runs again, or when they are removed", async () => {
    const before = restarts();
    const again = await configure({ ...rotated, revision: "2" });
    expect(again).toMatchObject({ exitCode: 0, output: "" });
    expect(again.steps).toHaveLength(8);
    expect((await configure({})).steps).toEqual([]);
    expect(restarts()).toEqual(before);
  });

  it("are rolled back on the first host if they stop its server, though the session is cut", async () => {
    const { a, b } = cluster.hosts;
    const paths = [MANIFEST, `${SETTINGS}/audit-policy.yaml`, `${SETTINGS}/encryption.yaml`];
    const state = async () => [
      await kubeadmConfig(),
      ...[a, b].flatMap((host) => paths.map((path) => host.read(path))),
    ];
    const [before, [, restartsOfB]] = [await state(), restarts()];
    const policy = "{ apiVersion: audit.k8s.io/v1, kind: Policy, rules: [{ level: Everything }] }";
    const broken = { audit: { policy, maxBackups: 3 }, encryption: { keys: [next, newKey("spare")], resources } };

    a.standIn("systemd-run", `kill -KILL $PPID\n${SYSTEMD_RUN}`);
    expect((await configure(broken)).steps).toMatchObject([{ host: "a", exitCode: 137 }]);
    await until(() => expect(a.read("/var/lib/plimsoll/apiserver-change/outcome")).toBe("rolled-back\n"));
    expect(await state()).toEqual(before);

    a.standIn("systemd-run", SYSTEMD_RUN);
    const { steps, output } = await configure(broken);
    expect(steps).toMatchObject([{ host: "a", exitCode: 1 }]);
    expect(output).toMatch(/keeps crashing[^]*Unsupported value[^]*back on its earlier settings and ready/);
    expect(await state()).toEqual(before);
    expect(restarts()[1]).toBe(restartsOfB);
  });
});

it("shows no key in any log, error, ConfigMap, command line or plain state", async () => {
  expect(await configure(rotated)).toSucceed();
  const unwrapped = (_: string, value: Json) => (pulumi.runtime.isRpcSecret(value) ? undefined : value);
  const hosts = HOSTS.map((name) => cluster.hosts[name]);
  const everything = [
    printed,
    JSON.stringify([...engine.state], unwrapped),
    await cluster.kubectl("get configmaps,pods,storageversionmigrations --all-namespaces --output=yaml"),
    ...hosts.flatMap((host) => host.calls()),
    ...(await Promise.all(hosts.map((host) => mustRun(host, "find /var/log -type f -exec cat {} +")))),
  ].join("\n");
  expect(everything).toContain("kubectl patch --local");
  expect([legacy, next].filter(({ secret }) => everything.includes(secret))).toEqual([]);
  expect(hosts.flatMap((host) => readdirSync(host.path("/dev/shm")))).toEqual([]);
});

it("restores the snapshot, with the key that has since been dropped", async () => {
  const { a, b } = cluster.hosts;
  cpSync(a.path(snapshot), b.path(snapshot), { recursive: true });
  for (const action of ["prepare", "start"])
    for (const host of [a, b]) await mustRun(host, `${snapshot}/restore.sh ${action}`);

  for (const host of HOSTS) {
    await cluster.untilReady(host);
    const read = `--server=https://${cluster.endpoints[host]} get secrets -o jsonpath={..data.is}`;
    expect(await cluster.kubectl(read)).toBe(`${btoa("one")} ${btoa("two")}`);
  }
  expect(await cluster.ciphersOf("secrets")).toEqual(["k8s:enc:aescbc:v1:legacy"]);
});
