import { z } from "zod";
import { configSchema } from "../../policy-pack/config/schema";
import { referencePages } from "./reference";
import { rulesPage } from "./rules-page";
import { forOtherLanguages, inferSchema } from "./schema";

const json = (value: object) => `${JSON.stringify(value, null, 2)}\n`;

/** The committed files that are made from the source, by path. A test fails when one is out of date. */
export async function generatedFiles(): Promise<Record<string, string>> {
  const schema = await inferSchema();
  const reference = Object.entries(referencePages(schema)).map(
    ([name, text]) => [`docs/reference/${name}`, text] as const,
  );
  return {
    "docs/rules.md": rulesPage(),
    "plimsoll.schema.json": json({ ...z.toJSONSchema(configSchema, { io: "input" }), title: "plimsoll.yaml" }),
    "plugin/schema.json": json(forOtherLanguages(schema)),
    ...Object.fromEntries(reference),
  };
}
