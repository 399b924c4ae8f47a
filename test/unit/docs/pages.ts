import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { checkout } from "../../../tools/checkout";

export interface CodeBlock {
  readonly page: string;
  readonly language: string;
  /** Of its first line of code. */
  readonly line: number;
  readonly code: string;
}

const FENCED = /^( *)```(\w*)\n([^]*?)^\1```$/gm;

const underDocs = readdirSync(join(checkout, "docs"), { recursive: true, encoding: "utf8" });

/** By their paths from the checkout. */
export const PAGES = ["README.md", ...underDocs.filter((name) => name.endsWith(".md")).map((name) => `docs/${name}`)];

export const textOf = (page: string) => readFileSync(join(checkout, page), "utf8");

export const lineAt = (text: string, index: number) => text.slice(0, index).split("\n").length;

export function codeBlocksIn(page: string, text = textOf(page)): CodeBlock[] {
  return Array.from(text.matchAll(FENCED), ({ index, 2: language, 3: code }) => ({
    page,
    language,
    code,
    line: lineAt(text, index) + 1,
  }));
}

/** Every other line keeps its number. */
export const withoutCodeBlocks = (text: string) => text.replace(FENCED, (block) => block.replace(/.+/g, ""));
