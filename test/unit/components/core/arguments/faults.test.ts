import * as pulumi from "@pulumi/pulumi";
import { ArgumentError } from "../../../../../index";
import { valueOf } from "../../support/mocks";

test("an error made inside an Output keeps the program's frames and drops Pulumi's, which Node.js cannot colour", async () => {
  const stacksIn = () => [new Error().stack, new ArgumentError("Thing", []).stack];
  const [plain, ours] = await valueOf(pulumi.output(1).apply(stacksIn));
  expect(plain).toContain("@pulumi");
  expect(ours).not.toContain("@pulumi");
  expect(ours).toContain("faults.test.ts");
});
