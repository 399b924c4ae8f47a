import { kubeProxyMode } from "../../../../policy-pack/rules/nodes/kube-proxy-mode";
import { DOCUMENTED } from "../../../../policy-pack/rules";
import { checkout } from "../../../../tools/checkout";
import { plimsoll } from "../support";

test("prints a rule's entry", async () => {
  const text = (await plimsoll(checkout, ["explain", "kube-proxy-mode"])).stdout.replace(/\s+/g, " ");
  for (const part of Object.values(kubeProxyMode.docs)) expect(text).toContain(part);
});

test("lists the rules", async () => {
  const lines = (await plimsoll(checkout, ["explain"])).stdout.trimEnd().split("\n");
  expect(lines.map((line) => line.split(" ")[0])).toEqual(DOCUMENTED.map(({ id }) => id));
});

test("suggests the rule that was meant", async () => {
  expect(await plimsoll(checkout, ["explain", "hostpath"])).toMatchObject({
    exitCode: 2,
    stderr: expect.stringContaining('Did you mean "host-path"?'),
  });
});
