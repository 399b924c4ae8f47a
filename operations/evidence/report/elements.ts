// The HTML elements from which the sections are built.
import { html, type Content, type Html } from "./html";

export type Tone = "good" | "warning" | "bad" | "plain";

/** Each colour has a symbol, for monochrome printing and for colour-blind readers. */
export const SYMBOLS: Readonly<Record<Tone, string>> = { good: "✓", warning: "!", bad: "✕", plain: "–" };

export const section = (id: string, title: string, ...body: Content[]) =>
  html`<section id="${id}">
    <h2>${title}</h2>
    ${body}
  </section>`;

export const subsection = (title: string, body: Content) =>
  body &&
  html`<h3>${title}</h3>
    ${body}`;

export const badge = (tone: Tone, text: string) =>
  html`<span class="badge ${tone}"><span aria-hidden="true">${SYMBOLS[tone]}</span> ${text}</span>`;

export const code = (text: string) => html`<code>${text}</code>`;

export const note = (text: Content) => html`<p class="note">${text}</p>`;

/** A secondary line in a table cell. */
export const aside = (text: Content) => text && html`<div class="aside">${text}</div>`;

/** Text that a person typed. Its line breaks are kept. */
export const quoted = (text: string) => html`<span class="quoted">${text}</span>`;

/** Plimsoll's own messages are recorded in English. */
export const english = (text: string) => html`<span lang="en">${text}</span>`;

/** Returns undefined if there are no rows. `layout` is the CSS class that sets the column widths. */
export function table(
  layout: string,
  heading: readonly string[],
  rows: readonly (readonly Content[])[],
): Html | undefined {
  if (rows.length === 0) return undefined;
  const body = rows.map(
    (row) =>
      html`<tr>
        ${row.map((cell) => html`<td>${cell}</td>`)}
      </tr>`,
  );
  const head = heading.map((title) => html`<th scope="col">${title}</th>`);
  return html`<div class="scroll">
    <table class="${layout}">
      <thead>
        <tr>
          ${head}
        </tr>
      </thead>
      <tbody>
        ${body}
      </tbody>
    </table>
  </div>`;
}

/** A definition list. Pairs with no value are omitted. */
export function definitionList(pairs: readonly (readonly [string, Content])[]): Html {
  return html`<dl>
    ${pairs.map(
      ([name, value]) =>
        value &&
        html`<dt>${name}</dt>
          <dd>${value}</dd>`,
    )}
  </dl>`;
}
