import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { checkout } from "../../../tools/checkout";
import { generatedFiles } from "../../../tools/generate/files";
import { forOtherLanguages } from "../../../tools/generate/schema";

test("the committed files are what `npm run generate` writes", async () => {
  const files = await generatedFiles();
  const isStale = (path: string) => readFileSync(join(checkout, path), "utf8") !== files[path];
  expect(Object.keys(files).filter(isStale)).toEqual([]);
  const pages = readdirSync(join(checkout, "docs/reference")).map((name) => `docs/reference/${name}`);
  expect(pages.filter((page) => !(page in files))).toEqual([]);
}, 120_000);

test("two types that other languages would call alike are refused", () => {
  const types = { "plimsoll:index:Rollout": {}, "plimsoll:index:RolloutArgs": {} };
  expect(() => forOtherLanguages({ resources: {}, types })).toThrow("two types named Rollout");
});
