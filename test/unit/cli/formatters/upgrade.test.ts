import { readFileSync } from "node:fs";
import { join } from "node:path";
import { Secrets } from "../../../../operations/upgrade/stack/secrets";
import { Field } from "../../../../lib/util/field";
import { approver, newRecord, pipeline, plan, requester, wholeChange } from "../../operations/evidence/support";
import { folderWith } from "../../support/folder";
import { plimsoll } from "../support";

function workspaceOf(record) {
  const cwd = folderWith({
    "signers.yaml": { signers: [requester, approver, pipeline].map(({ listing }) => listing) },
  });
  const run = (...args) =>
    plimsoll(cwd, args, { env: { PLIMSOLL_RECORD: record.folder, PLIMSOLL_SIGNERS: "signers.yaml" } });
  async function page(...flags) {
    await run("evidence", "report", "--output=page.html", ...flags);
    return readFileSync(join(cwd, "page.html"), "utf8");
  }
  return { run, page };
}

test("what users typed stays text in every view of the record", async () => {
  const text = "a##[error]b\u202Ec\u2028d\x1b[2J";
  const urn = `urn:pulumi:prod::app::kubernetes:core/v1:Pod::${text}`;
  const record = newRecord();
  const change = record.request({
    ...{ title: text, purpose: `::error::${text}`, ticket: text, project: text, stack: text },
    rollback: { owner: text, procedure: text, criteria: { workloads: { tolerate: 0, waived: text } } },
    steps: [{ operation: "update", urn, paths: [text] }],
    risks: [{ kind: "tests", subject: text, detail: text }],
  });
  change.approve(approver, { comment: text });
  change.start(pipeline, text);
  change.end(false, pipeline, { failed: [urn] });

  const { run, page } = workspaceOf(record);
  const commands = [
    ["upgrade", "show", change.id],
    ["evidence", "verify"],
  ].flatMap((args) => [args, [...args, "--format=json"]]);
  const outputs = await Promise.all(commands.map(async (args) => (await run(...args)).output));
  for (const output of [...outputs, await page()]) {
    expect(output).toContain("error]b");
    for (const unsafe of ["##[", "\u202E", "\u2028", "\x1b"]) expect(output).not.toContain(unsafe);
  }
  expect(JSON.parse(outputs[1]).content.title).toBe(text);
});

test("a plan and its report name the source of each setting", async () => {
  const overrides = { value: "regulated", source: "file", name: "plimsoll.yaml" };
  const sources = [
    { setting: "profile", value: "default", source: "stack-config", name: "plimsoll:profile", overrides },
  ];
  const { record, change } = wholeChange({ assessment: { ...plan().assessment, sources } });
  const { run, page } = workspaceOf(record);
  expect((await run("upgrade", "show", change.id)).stdout).toContain(
    "profile default, from stack config plimsoll:profile (overrides regulated, from plimsoll.yaml)",
  );
  expect(await page()).toMatch(/Stack config plimsoll:profile.*Overrides regulated \(File plimsoll\.yaml\)/s);
  expect(await page("--language=fr")).toContain("Remplace regulated (Fichier plimsoll.yaml)");
});

test("a short secret is hidden in what is copied from the program", () => {
  const config = { "app:pin": { value: "4711", secret: true }, "app:count": { value: "1", secret: true } };
  const urnOf = (name: string) => `urn:pulumi:prod::app::kubernetes:core/v1:Pod::${name}`;
  const runWith = (pin: string) => ({
    succeeded: false,
    steps: [{ operation: "update", urn: urnOf(`card-${pin}`), paths: [`data["${pin}"]`, "ports[1]", "a47110"] }],
    failed: [urnOf(pin)],
    providers: [urnOf(pin)],
    assessment: {
      findings: [{ name: pin, namespace: pin, urn: urnOf(pin), path: pin, message: `1.37 refuses ${pin}.`, fix: pin }],
    },
  });
  expect(new Secrets(config, Field.root({})).redactResult(runWith("4711"))).toEqual(runWith("[secret]"));
});
