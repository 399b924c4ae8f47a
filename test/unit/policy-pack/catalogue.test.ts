import { readdirSync } from "node:fs";
import { join } from "node:path";
import { FAMILIES, RULES } from "../../../policy-pack/rules";
import { checkout } from "../../../tools/checkout";

test("the rule ids, which are API, are these", () => {
  const ids = Object.entries(FAMILIES).map(([family, rules]) => `${family}: ${rules.map(({ id }) => id).join(" ")}`);
  expect(ids).toEqual([
    "upgrade: removed-api deprecated-api unavailable-feature invalid-object removed-volume-type deprecated-field retired-addon add-on-support selinux-volume-conflict drain-blocker",
    "nodes: static-pod-api-reference kube-proxy-mode cgroup-v1 feature-gate removed-flag version-skew container-runtime kubelet-hardening",
    "workloads: pod-security host-path resource-requests native-sidecar resize-policy user-namespace",
    "supply-chain: image-digest image-registry image-signature",
    "tenancy: namespace-privilege rbac-escalation network-policy ownership",
    "identity: pod-certificate trust-bundle",
    "gpu: gpu-access device-selector",
    "ai: inference-exposure inference-settings vector-store",
  ]);
});

test.each(Object.entries(FAMILIES))(
  "each rule of the family %s has its own file or folder, and one table",
  (family, rules) => {
    const named = (suffix) => rules.map(({ id }) => id + suffix).sort();
    const entries = readdirSync(join(checkout, "policy-pack/rules", family)).filter((entry) => entry !== "shared");
    expect(entries.map((entry) => entry.replace(/\.ts$/, "")).sort()).toEqual(named(""));
    expect(readdirSync(join(__dirname, "rules", family)).sort()).toEqual(named(".test.ts"));
  },
);

test.each(RULES.map(({ id, docs }) => [id, docs]))(
  "%s says why, at which level, how to fix it and for which article",
  (_id, docs) => {
    expect(docs).toEqual({
      summary: expect.stringMatching(/\.$/),
      why: expect.stringMatching(/mandatory|good practice/i),
      fix: expect.stringMatching(/\.$/),
      dora: expect.stringMatching(/^Art\. \d/),
    });
  },
);
