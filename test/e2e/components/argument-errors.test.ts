import { minimalContainer } from "../../unit/components/support/examples";
import { pulumiProject } from "../../support";
import { output } from "./helpers";

async function refusal(args: string): Promise<string> {
  const source = `
    import * as pulumi from "@pulumi/pulumi";
    import { HardenedWorkload } from "plimsoll";
    const container = ${JSON.stringify(minimalContainer)};
    new HardenedWorkload("api", { namespace: "payments", container, ${args} });
  `;
  const project = await pulumiProject({
    files: { "index.ts": source },
    config: { "plimsoll:cluster": { version: "1.32" } },
  });
  const up = await project.up("--skip-preview");
  expect(up.exitCode).not.toBe(0);
  expect(project.rendered()).toEqual([]);
  expect(output(up)).not.toMatch(/^\s+at |serializing|leaked/m);
  expect(
    output(up)
      .split("Diagnostics:")[1]
      .match(/HardenedWorkload "api" has/g),
  ).toHaveLength(1);
  return output(up);
}

test("a feature that the configured cluster would drop is refused, once and with no stack trace", async () => {
  const printed = await refusal(
    `container: { ...container, resizePolicy: { cpu: "NotRequired" } }, trustDomain: "example.com"`,
  );
  expect(printed).toContain("trustDomain needs the pod certificates of Kubernetes 1.37, and 1.32 would silently drop");
  expect(printed).toContain("container.resizePolicy would be silently dropped by Kubernetes 1.32");
});

test("faults in Outputs are reported together, before any child is created, and quote no secret", async () => {
  const printed = await refusal(`replicas: pulumi.output(-1), priorityClassName: pulumi.secret("HUNTER 2")`);
  expect(printed).toContain("replicas must be at least 0 (got -1)");
  expect(printed).toMatch(/priorityClassName must be .* \(got a secret\)/);
  expect(printed).not.toContain("HUNTER");
});
