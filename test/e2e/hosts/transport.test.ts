import { readdirSync } from "node:fs";
import * as fc from "fast-check";
import { load } from "js-yaml";
import { filesFor, payloadOf } from "../../../components/cluster/steps/payload";
import { NodePool } from "../../../index";
import { deploy, valueOf, type Json } from "../../unit/components/support/mocks";
import { fullPool } from "../../unit/components/support/node-examples";
import { filesIn } from "../../unit/components/support/payloads";
import { Sandbox } from "./support";
import { debianFiles, unameWith } from "./support/plain-host";

const INJECTIONS = [
  "$(touch /ran)",
  "`touch /ran`",
  "'; touch /ran; '",
  '"; touch /ran; "',
  "${PATH}",
  "%s%n",
  "*",
  "&",
  "!!",
];
const SYNTAX = [
  "'",
  '"',
  "\\",
  "\\n",
  "\\c",
  "\\0101",
  "\\x41",
  "\\u00e9",
  "\n",
  "\r",
  "\t",
  " ",
  "end",
  "\nend\n",
  "-n",
];
const KEEP = { "scripts/keep.sh": "rm -rf /kept; cp -r values /kept" };

let host: Sandbox;
beforeAll(async () => {
  host = await Sandbox.start({
    files: debianFiles,
    standIns: { uname: unameWith("6.12.0"), systemctl: "[[ $2 != is-active ]]" },
  });
});
afterAll(() => host.stop());
afterEach(() => expect([host.has("/ran"), readdirSync(host.path("/dev/shm"))]).toEqual([false, []]));

async function received(values: Record<string, string>) {
  const payload = payloadOf({ ...filesFor("lib.sh", values), ...KEEP });
  expect(await host.run("bash -s keep.sh", payload)).toMatchObject({ exitCode: 0, output: "" });
  return Object.fromEntries(readdirSync(host.path("/kept")).map((name) => [name, host.read(`/kept/${name}`)]));
}

it("carries any text byte for byte", async () => {
  const character = fc.string({ unit: "binary", maxLength: 3 }).map((text) => text.replaceAll("\0", ""));
  const text = fc.string({ unit: fc.oneof(fc.constantFrom(...INJECTIONS, ...SYNTAX), character) });
  await fc.assert(
    fc.asyncProperty(fc.array(text, { minLength: 1, maxLength: 100, size: "max" }), async (texts) => {
      const values = Object.fromEntries(texts.entries());
      expect(await received(values)).toEqual(values);
    }),
    { numRuns: 25, examples: [[[...INJECTIONS, ...SYNTAX, ""]]] },
  );
});

it("carries a line that is longer than a command line may be", async () => {
  const long = "é\\'$x".repeat(200_000);
  expect((await received({ long })).long === long).toBe(true);
});

it("runs nothing of a payload that is cut short", async () => {
  const payload = payloadOf({ "scripts/touch.sh": "touch /ran", "values/text": "a\nend\nb" });
  const dataFrom = payload.indexOf("scripts/touch.sh");
  const lineEnds = Array.from(payload.slice(0, dataFrom - 1).matchAll(/\n/g), ({ index }) => index);
  for (const length of lineEnds) await host.run("bash -s touch.sh", payload.slice(0, length));
  for (let length = dataFrom; length < payload.length - 1; length++) {
    const result = await host.run("bash -s touch.sh", payload.slice(0, length));
    expect(result).toMatchObject({ exitCode: 1, stderr: expect.stringContaining("nothing was run") });
  }
});

it("gives a script a folder that only root can enter, and hands back its streams and exit code", async () => {
  const script = 'stat --format=%a .; cat; echo "$1" >&2; exit 7';
  const result = await host.run("bash -s a.sh update", payloadOf({ "scripts/a.sh": script }));
  expect(result).toMatchObject({ exitCode: 7, stdout: "700\n", stderr: "update\n" });
});

describe("a pool with hostile text in every argument that takes free text", () => {
  const hostile = `${INJECTIONS.join(" ")} \\n\\`;
  const name = hostile.slice(0, 100).trim();
  const args = {
    ...fullPool,
    hosts: { new: fullPool.hosts.new },
    controlPlane: { ...fullPool.controlPlane, kubeconfig: `/${hostile}` },
    kubeletConfig: JSON.stringify({ providerID: `${hostile}\nend\n` }),
    sysctls: { "kernel.core_pattern": hostile },
    auditRules: [`-w /${hostile}`],
    zabbix: { ...fullPool.zabbix, pskIdentity: name },
    kubeadm: { patchesFolder: `/${hostile}` },
    revision: `${hostile}\nend\n`,
    autoscaled: {
      ...fullPool.autoscaled,
      joinTokenCommand: ["echo", hostile],
      zabbixKeyCommand: ["cat", "/root/a key"],
    },
  };
  const deployed = () => deploy(() => new NodePool("pool", args));
  const STAGED = "/var/lib/plimsoll/node/wanted/values";

  it("has it in no command line, and a script quotes it as it was given", async () => {
    const run = await deployed();
    expect(run.all("Command").filter(({ create }) => !/^[\w /.-]+$/.test(create))).toEqual([]);
    host.standIn("kubectl", "");
    for (const step of ["pool-cluster", "pool-roster"]) {
      const { create, stdin } = run.inputsOf(`Command ${step}`);
      expect((await host.run(create, stdin.$secret)).stderr).toContain(`This host has no /${hostile}. `);
    }
  });

  it("gets it to a host's disk as text, through user data too", async () => {
    const { result } = await deployed();
    const { write_files, runcmd } = load(await valueOf(result.userData)) as Json;
    host.write({ [write_files[0].path]: write_files[0].content });
    host.standIn("modprobe", "");
    expect(await host.run(`sh -e`, runcmd.join("\n"))).toSucceed();

    const staged = (file: string) => host.read(`${STAGED}/${file}`);
    expect(JSON.parse(staged("kubelet.json")).providerID).toBe(`${hostile}\nend\n`);
    expect(JSON.parse(staged("upgrade.json")).node.patches.directory).toBe(`/${hostile}`);
    expect(staged("sysctls")).toContain(`kernel.core_pattern = ${hostile}\n`);
    expect(staged("audit.rules")).toContain(`\n-w /${hostile}\n`);
    expect(staged("zabbix.conf")).toContain(`\nTLSPSKIdentity=${name}\n`);
    for (const [path, text] of Object.entries(filesIn(write_files[0].content))) {
      expect(host.read(`${STAGED}/../${path}`)).toBe(text);
    }
    const fetchToken = "source scripts/lib.sh; source scripts/host/join.sh; mkdir $JOIN; fetch_token; cat $JOIN/token";
    expect((await host.run(`cd ${STAGED}/..; ${fetchToken}`)).output).toBe(hostile);
  });

  it("has a machine fetch its Zabbix key, and fails on a command that prints none", async () => {
    const { write_files } = load(await valueOf((await deployed()).result.userData)) as Json;
    const files = { ...filesIn(write_files[0].content), "values/timeout": "0" };
    host.write(Object.fromEntries(Object.entries(files).map(([path, text]) => [`/root/change/${path}`, text])));
    const fetchKey = `bash -c 'cd /root/change; source scripts/lib.sh; source scripts/host/parts/zabbix.sh; fetch_zabbix_key'`;

    host.write({ "/root/a key": "Access denied\n" });
    const refused = await host.run(fetchKey);
    expect(refused).toMatchObject({ exitCode: 1, stderr: expect.stringContaining("zabbixKeyCommand did not print") });

    host.write({ "/root/a key": `${"ab".repeat(32)}\n` });
    expect(await host.run(fetchKey)).toMatchObject({ exitCode: 0, output: "" });
    const stored = await host.run("cd /root/change/values; stat --format=%a zabbix.psk; cat zabbix.psk");
    expect(stored.output).toBe(`600\n${"ab".repeat(32)}\n`);
  });

  it("has scripts in its user data that bash reads as it reads the originals", async () => {
    const { write_files } = load(await valueOf((await deployed()).result.userData)) as Json;
    const shortened = filesIn(write_files[0].content);
    const scripts = Object.keys(shortened).filter((path) => /^scripts\/.*\.sh$/.test(path));
    // Bash prints a function in a form of its own, without comments.
    const asParsed = (files: Record<string, string>) =>
      host.run("bash", scripts.map((path) => `parsed() {\n${files[path]}\n}\ndeclare -f parsed\n`).join(""));
    const original = await asParsed(filesFor("host/first-boot.sh", {}));
    expect(original).toMatchObject({ stdout: expect.stringContaining("begin_change"), stderr: "" });
    const unindented = (text: string) => text.replace(/^ +/gm, "");
    expect(unindented((await asParsed(shortened)).output)).toBe(unindented(original.stdout));
  });
});
