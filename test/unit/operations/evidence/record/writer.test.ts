// Real processes write to one record, and are killed as they do.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { checkout } from "../../../../../tools/checkout";
import { newRecord, plan, requester } from "../support";

/** It prints the digest of each entry once that has been added. */
function startWriter(folder: string, entries: number) {
  const script = `
    const { createPrivateKey, createPublicKey } = require("node:crypto");
    const [{ EvidenceWriter }, { Signers }, { Store }] = ["writer", "signers", "store"].map((name) => require(${JSON.stringify(join(checkout, "dist/operations/evidence/record/"))} + name));
    const key = createPrivateKey(process.env.KEY);
    const signers = new Signers([{ name: "Requester", key: createPublicKey(key), roles: ["requester"] }]);
    const writer = new EvidenceWriter(new Store(${JSON.stringify(folder)}), signers, key);
    const plan = { ...${JSON.stringify(plan())}, purpose: "long ".repeat(5000) };
    for (let count = 0; count < ${entries}; count++) require("node:fs").writeSync(1, writer.append(plan).digest + "\\n");`;
  const child = spawn(process.execPath, ["--eval", script], {
    env: { KEY: requester.privatePem },
    stdio: ["ignore", "pipe", "inherit"],
  });
  let printed = "";
  child.stdout.on("data", (text) => (printed += text));
  return {
    child,
    ended: once(child, "close").then(([code]) => ({ code, digests: printed.split("\n").filter(Boolean) })),
  };
}

test("four writers at once lose nothing, and leave one chain", async () => {
  const record = newRecord();
  const results = await Promise.all(Array.from({ length: 4 }, () => startWriter(record.folder, 8).ended));
  expect(results.map(({ code }) => code)).toEqual([0, 0, 0, 0]);
  const { faults, entries } = record.read();
  expect(faults).toEqual([]);
  expect(entries.map(({ digest }) => digest).sort()).toEqual(results.flatMap(({ digests }) => digests).sort());
  expect(entries).toHaveLength(32);
});

test("a writer that is killed leaves a record that verifies, and blocks no other writer", async () => {
  for (const delay of [0, 1, 2, 3, 5, 8]) {
    const record = newRecord();
    const { child, ended } = startWriter(record.folder, 1000);
    await once(child.stdout, "data");
    await sleep(delay);
    child.kill("SIGKILL");
    const { digests } = await ended;
    record.request();
    expect(record.read(digests.at(-1)).faults).toEqual([]);
  }
});
