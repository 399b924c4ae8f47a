import { existsSync } from "node:fs";
import { dirname, join } from "node:path";
import { checkout } from "../../../tools/checkout";
import { pageNameOf } from "../../../tools/generate/reference";
import { nameIn } from "../../../tools/generate/schema";
import { lineAt, PAGES, textOf, withoutCodeBlocks } from "./pages";

const proseOf = (page: string) => withoutCodeBlocks(textOf(page));

/** Those that stay in the repository. */
const links = PAGES.flatMap((page) => {
  const text = proseOf(page).replace(/`[^`\n]*`/g, "code");
  return Array.from(text.matchAll(/\]\((?!\w+:)([^)#]*)(?:#([^)]*))?\)/g), ({ index, 1: path, 2: anchor }) => ({
    page,
    line: lineAt(text, index),
    target: path ? join(dirname(page), path) : page,
    anchor,
  }));
});

const targetsOf = (from: string) => links.filter(({ page }) => page === from).map(({ target }) => target);

/** As GitHub and GitLab make them from headings. */
function anchorsOf(page: string): string[] {
  return Array.from(proseOf(page).matchAll(/^#+ (.*)/gm), ([, heading]) =>
    heading
      .toLowerCase()
      .replace(/[^\p{L}\p{N} _-]/gu, "")
      .replaceAll(" ", "-"),
  );
}

test("every link leads to a file, and to its heading", () => {
  const anchors = new Map(PAGES.map((page) => [page, anchorsOf(page)]));
  const broken = links.filter(({ target, anchor }) =>
    anchor === undefined ? !existsSync(join(checkout, target)) : !anchors.get(target)?.includes(anchor),
  );
  expect(broken.map(({ page, line, target, anchor }) => `${page}:${line}: ${target} ${anchor ?? ""}`)).toEqual([]);
});

test("each component has a guide that links to its reference", () => {
  const { resources } = JSON.parse(textOf("plugin/schema.json"));
  const names = Object.keys(resources).map((token) => `${pageNameOf(nameIn(token))}.md`);
  expect(names.filter((name) => !targetsOf(`docs/components/${name}`).includes(`docs/reference/${name}`))).toEqual([]);
});

test("every page can be reached from the README", () => {
  const reached = new Set(["README.md"]);
  for (const page of reached) for (const target of targetsOf(page)) reached.add(target);
  expect(PAGES.filter((page) => !reached.has(page))).toEqual([]);
});
