import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { readDocuments } from "../../../lib/util/yaml/documents";
import { subjectOf } from "../../../policy-pack/inputs/object-subject";
import { invalidObject } from "../../../policy-pack/rules/upgrade/invalid-object";
import { checkout } from "../../../tools/checkout";
import { assess } from "../policy-pack/support/rule-table";

const FOLDER = join(checkout, "test/golden/components");

const withoutSecretMarks = (inputs) => JSON.parse(JSON.stringify(inputs), (_key, value) => value?.$secret ?? value);

test("no component creates an invalid object", async () => {
  const subjects = readdirSync(FOLDER).flatMap((file) =>
    [...readDocuments(readFileSync(join(FOLDER, file), "utf8"))].flatMap(({ value: { resource, inputs } }) => {
      const origin = { file, urn: resource, partial: /Patch /.test(resource) };
      return resource?.startsWith("kubernetes:") && inputs.kind
        ? { $subject: () => subjectOf(withoutSecretMarks(inputs), origin) }
        : [];
    }),
  );
  const { summary, findings } = await assess([invalidObject], subjects);
  expect(summary.objects).toBeGreaterThan(300);
  expect(findings.filter(({ rule }) => rule === invalidObject.id)).toEqual([]);
});
