import { selectMembers } from "../../../../operations/nodes/select";
import { formatText } from "../../../../cli/formatters/nodes";
import { summariseAudit } from "../../../../operations/nodes/report";
import { folderWith } from "../../support/folder";
import { plimsoll } from "../support";

const members = ["cpu/a", "cpu/b", "gpu/c"].map((path) => ({ pool: path.split("/")[0], name: path.split("/")[1] }));
const chosen = (names, pools, from = members) => selectMembers(from, names, pools, "prod").map(({ name }) => name);

test("pools and names narrow the audit together", () => {
  expect(chosen([], [])).toEqual(["a", "b", "c"]);
  expect(chosen([], ["cpu"])).toEqual(["a", "b"]);
  expect(chosen(["b", "c"], ["cpu", "gpu"])).toEqual(["b", "c"]);
});

test.each([
  [[], ["cpu", "gpus"], members, 'The cluster "prod" has no pool "gpus". It has: cpu, gpu.'],
  [["a", "z"], [], members, 'There is no node "z" in any pool.'],
  [["c"], ["cpu"], members, 'There is no node "c" in the pool cpu.'],
  [[], [], [], 'No node of the cluster "prod" belongs to a pool.'],
])("asking for %j in %j is an error, not an empty report", (names, pools, from, message) => {
  expect(() => chosen(names, pools, from)).toThrow(message);
});

test("a host with long output cannot flood the report, and a node with no record has another fix", () => {
  const drift = Array(1000).fill({ part: "host", message: "x".repeat(10_000) });
  const node = { name: "a", pool: "cpu", status: "failed", hasRecord: false, drift, notInspected: [], cis: [] };
  const text = [...formatText(summariseAudit("prod", [node]))].join("");
  expect(text.length).toBeLessThan(40_000);
  expect(text).toContain("and 940 more");
  expect(text).toMatch(/Fix: Replace a node that has no record.*\n$/);
});

test.each([
  ["--ssh-identity=missing", "no such file"],
  ["--timeout=0", "whole number of seconds"],
  ["--format=sarif", "Allowed choices are text, json"],
])("%s is refused before any cluster is asked", async (flag, message) => {
  const result = await plimsoll(folderWith({}), ["nodes", "audit", flag]);
  expect(result).toMatchObject({ exitCode: 2, stderr: expect.stringContaining(message) });
});
