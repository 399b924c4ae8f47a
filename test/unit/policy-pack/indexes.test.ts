// Each index is compared with the plain search over all pairs that it stands for.
import fc from "fast-check";
import { matches } from "../../../lib/kubernetes/label-selector";
import { BudgetSelections } from "../../../policy-pack/rules/upgrade/drain-blocker/budget-selection";
import { PatternIndex } from "../../../policy-pack/engine/pattern-index";
import { ApprovedPermissions, permissionsOf } from "../../../policy-pack/rules/tenancy/namespace-privilege/permissions";
import { wildcard } from "../../../lib/util/wildcard";

const RUNS = { seed: 1876, numRuns: 1000 };
const some = (...words) => fc.subarray(words);

test("budgets overlap, and count pods, as a comparison of all pairs says", () => {
  const labels = fc.dictionary(fc.constantFrom("app", "tier"), fc.constantFrom("a", "b", "c"));
  const workloads = fc
    .array(fc.record({ labels, replicas: fc.constantFrom(0, 1, 2, undefined) }), { maxLength: 6 })
    .map((list) => list.map((workload, id) => ({ ...workload, id: String(id) })));
  const requirement = fc.record({
    key: fc.constantFrom("app", "tier"),
    operator: fc.constantFrom("In", "In", "NotIn", "Exists", "DoesNotExist"),
    values: some("a", "b", "c"),
  });
  const budgets = fc.array(
    fc.record({ name: fc.constantFrom(..."wxyz"), selector: fc.array(requirement, { maxLength: 2 }) }),
    { maxLength: 5 },
  );
  fc.assert(
    fc.property(workloads, budgets, (workloads, budgets) => {
      const selections = new BudgetSelections(workloads, budgets);
      for (const budget of budgets) {
        const selected = workloads.filter(({ labels }) => matches(budget.selector, labels));
        const running = selected.filter(({ replicas }) => replicas !== 0);
        const overlaps = budgets.some(
          ({ name, selector }) => name !== budget.name && running.some(({ labels }) => matches(selector, labels)),
        );
        expect(selections.of(budget)).toMatchObject({
          hasRunning: running.length > 0,
          hasScaledToZero: running.length < selected.length,
          overlaps,
          ...(!overlaps && { pods: running.reduce((sum, { replicas = NaN }) => sum + replicas, 0) }),
        });
      }
    }),
    RUNS,
  );
});

test("the index of patterns misses no match", () => {
  const word = (...letters) => fc.array(fc.constantFrom(...letters), { maxLength: 3 }).map((list) => list.join(""));
  const pattern = word("a", "b", "*", "*", "\\*");
  const text = word("a", "b", "*");
  fc.assert(
    fc.property(fc.array(fc.tuple(pattern, pattern), { maxLength: 20 }), fc.tuple(text, text), (rows, texts) => {
      const index = new PatternIndex();
      for (const row of rows) index.add(row, row);
      const isMatch = (row) => row.every((one, column) => wildcard(one)(texts[column]));
      expect(index.candidates(texts).filter(isMatch).sort()).toEqual(rows.filter(isMatch).sort());
    }),
    RUNS,
  );
});

test("a rule is approved if each of its permissions is, in whichever form they were recorded", () => {
  const rule = fc.record({
    verbs: some("get", "list", "*"),
    groups: some("", "apps", "*"),
    resources: some("pods", "pods/log", "*"),
    names: fc.oneof(fc.constant([]), some("tls", "*", "a b")),
    urls: fc.oneof(fc.constant([]), some("/metrics", "*")),
  });
  const has = (list, word) => list.includes(word) || list.includes("*");
  const isApproved = (approved, asked) =>
    asked.verbs.every((verb) => {
      const withVerb = approved.filter(({ verbs }) => has(verbs, verb));
      const allows = (group, resource, name) =>
        withVerb.some(
          ({ groups, resources, names }) =>
            has(groups, group) && has(resources, resource) && (names.length === 0 || names.includes(name)),
        );
      const names = asked.names.length > 0 ? asked.names : [undefined];
      return (
        asked.urls.every((url) => withVerb.some(({ urls }) => has(urls, url))) &&
        asked.groups.every((group) => asked.resources.every((one) => names.every((name) => allows(group, one, name))))
      );
    });
  const whole = ({ verbs, groups, resources, names, urls }) => ({
    verbs,
    apiGroups: groups,
    resources,
    resourceNames: names,
    nonResourceURLs: urls,
  });
  fc.assert(
    fc.property(fc.array(rule, { maxLength: 5 }), rule, (approved, asked) => {
      for (const recorded of [approved.flatMap(permissionsOf), approved.map(whole)])
        expect(new ApprovedPermissions(recorded).include(asked)).toBe(isApproved(approved, asked));
    }),
    RUNS,
  );
});
