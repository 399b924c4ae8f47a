import { releaseSubjects } from "../../../../policy-pack/crossguard/release-subjects";
import { RULES } from "../../../../policy-pack/rules";
import { assess } from "../support/rule-table";

test("a release that cannot be rendered is not inspected, and still tells its add-on", async () => {
  const props = { chart: "cilium", version: "1.20.1", postrender: "./patch" };
  const subjects = await releaseSubjects({ name: "network", urn: "urn:a::b::c::network", props }, {}, "");
  const { findings } = await assess(
    RULES,
    subjects.map((subject) => ({ $subject: () => subject })),
    { target: 37 },
  );
  expect(findings).toMatchObject([
    { rule: "coverage", verdict: "not-inspected" },
    { rule: "add-on-support", path: "chart", message: expect.stringContaining("cilium 1.20 is untested") },
  ]);
});
